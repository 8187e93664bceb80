"""A missing tree or blob costs only what it alone could tell, and is named. The counts are worked out by hand."""

import re
import shlex
import zlib

import pytest

from coresample.inputs.git.program import Git
from tests.helpers.cli import invoke
from tests.helpers.code import function
from tests.helpers.unpacking import everything_in, found


def loose(repo, revision):
    name = repo.git("rev-parse", revision)
    return repo.path / ".git/objects" / name[:2] / name[2:]


def figures(answers, node):
    """Returns the lines added by each commit, oldest first."""
    return [row["added"] for row in answers("history.list", id=node, window="lifetime")["rows"]][::-1]


def reason(answers):
    (only,) = answers.completeness()["history"]["reasons"]
    return only


def follow_advice(clone, message):
    clone.git(*shlex.split(re.findall("`(.*?)`", message)[-1])[1:])


@pytest.fixture
def project(repo):
    """A function of n branches has 2n + 2 lines, so each commit after the first adds two lines to each file."""
    for branches in range(10, 14):
        repo.commit(files={"a.py": function("f", branches), "b.py": function("g", branches, tag="b")})
    repo.git("config", "uploadpack.allowFilter", "true")
    return repo


DAMAGE = {
    "deleted": lambda file: None,
    "empty": lambda file: file.write_bytes(b""),
    "cut short": lambda file: file.write_bytes(zlib.compress(b"blob 9000\0" + bytes(range(250)) * 36)[:200]),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_one_blob_costs_two_changes_until_it_is_back(project, tmp_path, damage):
    whole = project.export(store=tmp_path / "whole").path.read_bytes()
    file = loose(project, "HEAD~2:a.py")
    file.rename(tmp_path / "kept")
    DAMAGE[damage](file)

    answers = project.export()

    assert figures(answers, "a.py") == [22, None, None, 2]
    assert figures(answers, "a.py#f") == [22, 2]
    assert "line counts are too low" in answers.warnings[0]
    assert figures(answers, "b.py") == figures(answers, "b.py#g") == [22, 2, 2, 2]
    assert (reason(answers)["code"], reason(answers)["count"]) == ("missing_objects", 2)
    assert "2 changes to a.py," in reason(answers)["message"]
    (tmp_path / "kept").replace(file)
    assert project.export().path.read_bytes() == whole


def test_a_rename_is_found_beside_a_missing_blob_and_across_one(project):
    moved = {"c.py": function("f", 14), "d.py": function("g", 14, tag="b")}
    project.commit(files={"a.py": None, "b.py": None, **moved})
    loose(project, "HEAD~1:a.py").unlink()
    answers = project.export()
    assert figures(answers, "c.py") == [22, 2, 2, None, None]
    assert figures(answers, "d.py") == [22, 2, 2, 2, 2]


def test_no_source_covers_each_file_that_an_undetectable_rename_may_have_made(repo, tmp_path):
    def module(word, branches):
        return f"text = '{word}'\n" + function("f", branches, tag=word.lower()[:3])

    files = {"keys/k.py": module("CANARY", 8), "same.py": module("UNEDITED", 3), "open.py": module("PUBLIC", 5)}
    repo.commit(files={**files, "coresample.toml": 'no_source = ["keys/"]\n'})
    repo.commit(files={"keys/k.py": None, "y.py": module("CANARY", 9), "same.py": None, "lib/x.py": files["same.py"]})
    repo.commit(files={"y.py": None, "z.py": module("CANARY", 10)})
    repo.commit(files={"open.py": None, "renamed.py": module("PUBLIC", 6)})
    repo.git("config", "uploadpack.allowFilter", "true")
    clone = repo.clone(tmp_path / "clone", "--filter=blob:none")

    for checkout in (repo, clone):
        content = everything_in(checkout.export(source="full").path)
        assert found({"CANARY", "UNEDITED", "PUBLIC"}, content) == {"UNEDITED", "PUBLIC"}


def test_an_unrelated_file_does_not_inherit_from_a_missing_blob(project):
    project.commit(files={"a.py": None, "docs/a.py": "TITLE = 'Something else'\n"})
    loose(project, "HEAD~1:a.py").unlink()
    assert figures(project.export(), "docs/a.py") == [1]


def test_a_blob_that_goes_after_its_commit_was_cached_costs_only_its_functions(project):
    assert invoke("check", cwd=project.path).returncode == 0
    loose(project, "HEAD~2:a.py").unlink()
    answers = project.export()
    assert figures(answers, "a.py") == figures(answers, "b.py#g") == [22, 2, 2, 2]


def test_one_missing_tree_costs_the_two_commits_around_it(project):
    for number in range(4):
        project.commit(files={"sub/c.txt": "line\n" * (number + 1)})
    loose(project, "HEAD~2:sub").unlink()
    answers = project.export()
    assert (figures(answers, "sub/c.txt"), figures(answers, "a.py")) == ([1, 1], [22, 2, 2, 2])
    assert "trees of 2 commits" in answers.warnings[0]


def test_a_blobless_clone_has_every_commit_of_each_file(repo, tmp_path, monkeypatch):
    repo.import_commits({"a.py": function("f", 1) + f"A = {n}\n", "b.py": function("g", n + 1)} for n in range(60))
    repo.move("a.py", "renamed.py")
    repo.commit(files={"b.py": None, "lib/b.py": function("g", 61)})
    repo.commit(files={"renamed.py": function("f", 2)})
    repo.git("config", "uploadpack.allowFilter", "true")
    clone = repo.clone(tmp_path / "clone", "--filter=blob:none", "--origin=up")
    objects = sorted((clone.path / ".git/objects").rglob("*"))
    started, start = [], Git.start
    monkeypatch.setattr(Git, "start", lambda *words, **named: started.append(words) or start(*words, **named))

    answers = clone.export()

    assert len(started) < 40
    assert sorted((clone.path / ".git/objects").rglob("*")) == objects
    for path in ("renamed.py", "lib/b.py"):
        in_git = len(repo.git("log", "--follow", "--format=%H", "--", path).split())
        assert answers.value(path, "churn_lifetime_commits") == in_git
        assert answers.value(path, "churn_lifetime") is None
    assert answers.value("lib/", "churn_lifetime") is None
    assert answers("history.list", id="lib/b.py#g")["grain"] == "file"
    follow_advice(clone, reason(answers)["message"])
    assert clone.export().path.read_bytes() == repo.export().path.read_bytes()


def test_a_blobless_clone_does_not_rank_the_one_file_that_was_never_edited(project, tmp_path):
    for branches in (1, 2):
        project.commit(
            files={"c.py": function("c", branches), "d.py": function("d", branches), "e.py": function("e", 1)}
        )
    answers = project.clone(tmp_path / "clone", "--filter=blob:none").export()
    assert answers.value("e.py", "churn_30d") == 4
    assert answers("hotspots.list")["rows"] == []


@pytest.mark.parametrize(
    ("option", "cause"),
    [("--filter=tree:0", "trees are missing"), ("--filter=blob:none", "lacks the content"), ("--depth=1", "shallow")],
)
def test_an_empty_list_gives_its_cause_and_advice_that_works(project, tmp_path, option, cause):
    clone = project.clone(tmp_path / "clone", option)

    summary = invoke("export", "--no-engine", "-o", tmp_path / "r.html", cwd=clone.path).stdout
    listed = invoke("hotspots", cwd=clone.path)

    # Without blobs, a file's commits are still known. Without trees or parents, nothing is.
    assert ("its score is an estimate" if "blob" in option else "as there is no history of changes") in summary
    assert cause in summary and cause in listed.stderr
    assert "history could not be read in full" in listed.stdout
    assert re.search(f'<p class="notice notice-warning">[^<]*{cause}', (tmp_path / "r.html").read_text())
    clone.git(*shlex.split(re.search("`(git fetch.*?)`", summary)[1])[1:])
    assert "a.py" in invoke("hotspots", cwd=clone.path).stdout


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.py": "A = 1\n"}, "No code with branches changed in the last 365 days"),
        ({"tests/test_a.py": function("f", 3)}, "outside tests"),
        ({"a.cob": "STOP RUN.\n"}, "No file in a supported language"),
    ],
)
def test_an_empty_list_with_whole_history_does_not_blame_it(repo, files, expected):
    repo.commit(files=files)
    assert expected in invoke("hotspots", cwd=repo.path).stdout
