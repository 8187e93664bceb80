"""The site folder, and `render`."""

import base64
import os
import random
import re
import shutil
import warnings

import pytest

import coresample
from query_core.dataset.file import dataset_file, read_dataset_file
from tests.helpers.cli import invoke, run
from tests.helpers.code import function
from tests.helpers.repository import Answers, Repository


def files_in(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def linked(site):
    return set(re.findall(r'data-src="([^"]+)"', (site / "index.html").read_text()))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("project") / "repo")
    repo.commit(files={"a.py": function("f", 30)})
    repo.git("tag", "release")
    repo.commit(files={"a.py": function("f", 31)})
    return repo


@pytest.fixture(scope="module")
def dataset(project):
    return project.export(base="release").path


@pytest.fixture(scope="module")
def written(project):
    return coresample.export(project.path, project.path.with_name("site"), base="release")


@pytest.fixture
def site(written, tmp_path):
    return shutil.copytree(written, tmp_path / "site")


def test_a_site_is_a_small_page_and_the_chunks_that_it_links_to(written):
    files = files_in(written)
    assert files.keys() == {"index.html", ".nojekyll", *linked(written)}
    assert len(files["index.html"]) < 500_000
    for path in linked(written):
        assert re.fullmatch(r"[a-z][a-z-]*/[0-9a-f]+\.js", path)


def test_a_site_answers_as_its_dataset_does(site, dataset):
    for origin in (site, site / "index.html"):
        for command, args in (("overview.get", {"baseline": "base"}), ("source.get", {"id": "a.py"})):
            assert Answers(origin)(command, **args) == Answers(dataset)(command, **args)
    assert '"a.py#f"' in run("query", "findings.list", "--from", site).stdout


def test_verify_takes_a_site(project, site):
    done = run("verify", site, cwd=project.path)
    assert (done.returncode, done.stdout[:20]) == (0, "matched: 2 snapshots")


def test_check_writes_a_site(project, tmp_path):
    done = run("check", project.path, "--base", "release", "--output", f"html={tmp_path / 'pr-1'}")
    assert done.returncode == 0, done.stderr
    assert Answers(tmp_path / "pr-1").findings(baseline="base")[0]["status"] == "worsened"


@pytest.mark.parametrize(
    ("harm", "message"), [(os.unlink, "lacks"), (lambda file: os.truncate(file, 90), "is damaged")], ids=["gone", "cut"]
)
def test_a_missing_or_damaged_chunk_is_named(site, harm, message):
    path = re.search(r'data-chunk="manifest" data-src="([^"]+)"', (site / "index.html").read_text())[1]
    harm(site / path)
    failure = Answers(site).failure("overview.get")
    assert failure["reason"] == "corrupt_index"
    assert path in failure["error"]
    assert message in failure["error"]


def test_writing_again_deletes_the_previous_chunks_and_keeps_the_files_of_others(repo, tmp_path):
    site = Repository(tmp_path / "site", init=False)
    others = {"CNAME": b"example.test", ".nojekyll": b"", f"coresample-chunks/{'0' * 32}.js": b"mine()", "a/b.js": b""}
    site.write(others)
    exports = []
    for branches in (30, 31):
        repo.commit(files={"a.py": function("f", branches)})
        exports.append(linked(coresample.export(repo.path, site.path)))
    assert exports[0] - exports[1]
    files = files_in(site.path)
    assert files.keys() == {"index.html", *others, *exports[1]}
    assert others.items() <= files.items()


def test_a_damaged_chunk_is_written_anew(site, written, dataset):
    os.truncate(site / min(linked(site)), 30)
    coresample.render(dataset, site)
    assert files_in(site) == files_in(written)


def test_a_failure_among_the_chunks_leaves_the_earlier_site_whole(project, site, monkeypatch):
    earlier, synced = files_in(site), []

    def disk_that_fills(descriptor):
        synced.append(descriptor)
        if len(synced) > 1:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_that_fills)
    with pytest.raises(coresample.Error, match="No space left"):
        coresample.export(project.path, site, rev="release")
    assert files_in(site) == earlier


@pytest.mark.parametrize(
    ("name", "message"), [("out/index.html", "was not written by coresample"), ("out", "a site needs a folder")]
)
def test_anothers_file_is_refused_before_the_analysis(project, tmp_path, name, message):
    Repository(tmp_path, init=False).write({name: "<h1>Mine</h1>"})
    with pytest.raises(coresample.Error, match=message):
        coresample.export(project.path, tmp_path / "out", store=tmp_path / "store")
    assert files_in(tmp_path) == {name: b"<h1>Mine</h1>"}


@pytest.mark.parametrize("folder", ["docs/report", "."])
def test_a_site_in_the_working_tree_is_not_analysed(repo, folder):
    repo.commit(files={"a.py": function("f", 30)})
    site = repo.path / folder
    first = (coresample.export(repo.path, site) / "index.html").read_bytes()
    assert (coresample.export(repo.path, site) / "index.html").read_bytes() == first
    assert Answers(repo.path)("snapshot.freshness")["fresh"]


def test_a_committed_site_whose_chunks_we_deleted_leaves_the_tree_clean(repo):
    repo.commit(files={"a.py": function("f", 30)})
    site = coresample.export(repo.path, repo.path / "docs")
    repo.commit("Publish")
    pages = {(coresample.export(repo.path, site) / "index.html").read_bytes() for _ in range(3)}
    assert repo.git("ls-files", "--deleted")
    assert len(pages) == 1
    assert list(Answers(site).files()) == ["a.py"]


def test_a_site_without_the_engine_is_one_page_with_no_script(project, tmp_path):
    files = files_in(coresample.export(project.path, tmp_path / "site", engine=False))
    assert files.keys() == {"index.html", ".nojekyll"}
    assert b"<script" not in files["index.html"]
    assert "first screen only" in Answers(tmp_path / "site").failure("overview.get")["error"]


@pytest.fixture(scope="module")
def stricter(project):
    """A site without source, written into a new folder. Writing it over another site must give the same files."""
    return coresample.export(project.path, project.path.with_name("stricter"), source="none")


@pytest.mark.parametrize(
    "arguments",
    [
        "export --source=none --output=",
        "export --no-engine --output=",
        "check --base=release --source=none --output=html=",
    ],
)
def test_writing_over_a_site_gives_the_files_of_writing_into_a_new_folder(project, site, tmp_path, arguments):
    for folder in (site, tmp_path / "new"):
        *command, output = arguments.split()
        done = invoke(*command, f"{output}{folder}", cwd=project.path)
        assert (done.returncode, "warning" in done.stderr) == (0, False), done.stderr
    assert files_in(site) == files_in(tmp_path / "new")
    assert {file.name for file in site.iterdir()} == {file.name for file in (tmp_path / "new").iterdir()}


def overwrite_start(file):
    file.write_bytes(b"x" * 100 + file.read_bytes()[100:])


def leave_files_of_a_killed_export(site):
    chunk = site / min(linked(site))
    shutil.copy(site / "index.html", site / ".coresample-0123abcd.tmp")
    shutil.copy(chunk, chunk.with_name(".coresample-4567abcd.tmp"))
    shutil.copy(chunk, chunk.with_stem("f" * 32))
    chunk.with_name(".coresample-89abcdef.tmp").touch()


DAMAGE = {
    "page deleted": lambda site: (site / "index.html").unlink(),
    "page cut short": lambda site: os.truncate(site / "index.html", 2000),
    "page cut within its signature": lambda site: os.truncate(site / "index.html", 25),
    "page empty": lambda site: os.truncate(site / "index.html", 0),
    "page zeroed": lambda site: (site / "index.html").write_bytes(bytes(4096)),
    "page without its start": lambda site: overwrite_start(site / "index.html"),
    "chunks without their start": lambda site: [overwrite_start(site / path) for path in linked(site)],
    "export killed": leave_files_of_a_killed_export,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_nothing_of_a_damaged_site_outlasts_the_next_render(site, stricter, damage):
    own = {"notes.tmp": b"mine", ".coresample-notes.tmp": b"mine", "coresample-chunks/extra.js": b"mine()"}
    Repository(site, init=False).write(own)
    DAMAGE[damage](site)
    coresample.render(stricter, site)
    assert files_in(site) == files_in(stricter) | own


def test_a_users_page_is_refused_beside_our_chunks_and_an_empty_one_without_them(site, stricter):
    (site / "index.html").write_text("<h1>Mine</h1>")
    with pytest.raises(coresample.Error, match="was not written by coresample"):
        coresample.render(stricter, site)
    shutil.rmtree(site / "coresample-chunks")
    (site / "index.html").write_text("")
    with pytest.raises(coresample.Error, match="was not written by coresample"):
        coresample.render(stricter, site)


@pytest.mark.parametrize(("name", "engine"), [("a.html", True), ("a.html", False), ("site", True)])
def test_render_gives_the_bytes_of_export(project, dataset, tmp_path, name, engine):
    coresample.export(project.path, tmp_path / "exported" / name, base="release", engine=engine)
    done = run("render", dataset, "-o", tmp_path / "rendered" / name, *([] if engine else ["--no-engine"]))
    assert done.returncode == 0, done.stderr
    assert files_in(tmp_path / "rendered") == files_in(tmp_path / "exported")


def test_render_turns_a_site_back_into_its_dataset(site, dataset, tmp_path):
    assert coresample.render(site, tmp_path / "a.coresample").read_bytes() == dataset.read_bytes()


def test_render_refuses_what_is_missing_or_damaged(dataset, tmp_path):
    with pytest.raises(coresample.Error, match="no report, site or dataset"):
        coresample.render(tmp_path, tmp_path / "a.html")
    chunks = read_dataset_file(dataset.read_bytes())
    for name in chunks:
        (tmp_path / "cut.coresample").write_bytes(dataset_file({**chunks, name: chunks[name][:-9]}))
        with pytest.raises(coresample.Error, match="cut short"):
            coresample.render(tmp_path / "cut.coresample", tmp_path / "a.html")
    assert not (tmp_path / "a.html").exists()


def test_a_file_over_the_attachment_limit_names_the_flags_that_shrink_it(repo, tmp_path):
    noise = random.Random(0)
    repo.commit(files={f"{number}.txt": base64.encodebytes(noise.randbytes(3_500_000)) for number in range(4)})
    with pytest.warns(UserWarning, match="25 MB limit.*--source none.*--no-engine"):
        report = coresample.export(repo.path, tmp_path / "a.html", source="full")
    assert report.stat().st_size > 25_000_000
    with warnings.catch_warnings(action="error"):
        coresample.render(report, tmp_path / "site")
        assert coresample.export(repo.path, report, source="none").stat().st_size < 25_000_000
