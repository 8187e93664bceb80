"""Decodes all that an export holds, and looks in it for what it promises to leave out.

Each secret is a word that stands in one kind of place, and the first test shows that the search finds them.
"""

import re
from pathlib import Path

import msgspec
import pytest

import coresample
from tests.helpers.cli import run
from tests.helpers.code import function
from tests.helpers.repository import Answers, Repository
from tests.helpers.unpacking import everything_in, found

AUTHOR = "Wilhelmina <wilhelmina@mail.test>"
SOURCE = {"PUBLICBODY", "PUBLICDEFAULT", "PUBLICDOC", "PUBLICPURPOSE", "FORMERBODY"}
PEOPLE = {"Wilhelmina", "COMMITSUBJECT"}
NEVER = {"mail.test", "REMOTEUSER", "REMOTETOKEN", "UNTRACKEDNOTE"}
PRIVATE = {
    f"{file}{part}"
    for file in ("VAULT", "OLDVAULT", "MOVEDIN", "MOVEDOUT", "LONGAGO", "UNCOMMITTED", "DELETED")
    for part in ("BODY", "DEFAULT", "DOC", "PURPOSE")
} | {"PASSEDSTRING", "INNERSTRING", "KEYFILE"}
CONFIG = 'no_source = ["private/", "*.pem", "!released.py"]\n'


def module(word, branches=26):
    """With a finding, so that its source is wanted."""
    header = f'def work(x, key="{word}DEFAULT"):\n    """{word}DOC."""'
    return f'"""{word}PURPOSE."""\n' + function("work", branches, tag=f"{word}BODY").replace("def work(x):", header)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("privacy") / "repo")
    repo.git("remote", "add", "origin", "https://REMOTEUSER:REMOTETOKEN@github.com/org/repo.git?key=REMOTETOKEN")
    files = {
        "public.py": module("FORMER"),
        "empty/__init__.py": "",
        "moved_in.py": module("MOVEDIN"),
        "private/__init__.py": "",
        "private/vault.py": module("OLDVAULT"),
        "private/db.js": 'connect("PASSEDSTRING", () => {\n  function inner() {}\n  ask("INNERSTRING", inner);\n});\n',
        "deploy.pem": "KEYFILE\n",
        **{f"private/{word.lower()}.py": module(word) for word in ("MOVEDOUT", "LONGAGO", "UNCOMMITTED", "DELETED")},
        "private/released.py": module("RELEASED"),
    }
    repo.commit("COMMITSUBJECT, with thanks to helper@mail.test", files, author=AUTHOR)
    repo.move("private/longago.py", "long_ago.py")
    repo.move("private/released.py", "released.py")
    repo.commit(author="nameless@mail.test <nameless@mail.test>")
    repo.git("tag", "release")
    repo.move("moved_in.py", "private/moved_in.py")
    repo.move("private/movedout.py", "moved_out.py")
    files = {
        "public.py": module("PUBLIC", 27),
        "empty/__init__.py": "FILLED = 1\n",
        "private/vault.py": module("VAULT", 28),
        "copy.py": module("VAULT", 28),
        "private/moved_in.py": module("MOVEDIN", 27),
        "moved_out.py": module("MOVEDOUT", 27),
        "private/deleted.py": None,
    }
    repo.commit(files=files, author=AUTHOR)
    repo.move("private/uncommitted.py", "uncommitted.py")
    repo.write({"uncommitted.py": module("UNCOMMITTED", 27), "notes.env": "UNTRACKEDNOTE\n", "coresample.toml": CONFIG})
    return repo


@pytest.fixture(params=["report.html", "site"])
def exported(request, project, tmp_path):
    def export(**options):
        content = everything_in(coresample.export(project.path, tmp_path / request.param, **options))
        places = {str(project.path.parent), str(tmp_path), str(Path(coresample.__file__).parent)}
        assert found(NEVER | places, content) == set()
        return content

    return export


def test_the_search_finds_all_that_is_not_held_back(project, exported):
    project.write({"coresample.toml": None})
    project.git("add", "uncommitted.py")
    try:
        content = exported(source="full", base="release")
    finally:
        project.git("reset", "--quiet")
        project.write({"coresample.toml": CONFIG})
    assert found(SOURCE | PEOPLE | PRIVATE, content) == SOURCE | PEOPLE | PRIVATE


@pytest.mark.parametrize(
    "options", [{}, {"source": "full", "base": "release", "trend": 2}, {"base": "release"}], ids=str
)
def test_no_source_patterns_hold_through_baselines_renames_and_copies(exported, options):
    content = exported(**options)
    assert found(PRIVATE, content) == set()
    assert found({"PUBLICBODY", "PUBLICDOC", "RELEASEDBODY"}, content) == {"PUBLICBODY", "PUBLICDOC", "RELEASEDBODY"}


def test_source_none_leaves_no_line_signature_or_doc_string(exported):
    assert found(SOURCE | PRIVATE | PEOPLE, exported(source="none", base="release")) == PEOPLE


def test_hidden_authors_leave_no_name_or_subject_and_no_mailmap(project, exported):
    project.commit(files={".mailmap": f"{AUTHOR} <old@mail.test>\n", "notes.env": None})
    try:
        assert found(SOURCE | PEOPLE, exported(authors="hidden", source="full", base="release")) == SOURCE
    finally:
        project.git("reset", "--quiet", "HEAD~")
        project.write({".mailmap": None, "notes.env": "UNTRACKEDNOTE\n"})


def test_the_first_screen_alone_has_no_source(exported):
    assert found(SOURCE | PRIVATE, exported(engine=False, source="full", base="release")) == set()


def test_a_withheld_file_says_why_and_keeps_its_figures(project):
    answers, live = project.export(source="full", base="release"), Answers(project.path)
    for snapshot, file in (("head", "private/vault.py"), ("head", "copy.py"), ("base", "moved_in.py")):
        assert answers("source.get", id=file, snapshot=snapshot)["missing"] == "withheld-by-config"
    assert answers("source.get", id="empty/__init__.py")["complete"]
    # The store numbers its snapshots on from those of the other tests.
    assert [row | {"snapshotId": 0} for row in answers.findings()] == [
        row | {"snapshotId": 0} for row in live.findings()
    ]
    [finding] = answers.findings(scope="private/vault.py")
    report = answers("finding.get", id=finding["id"])
    assert (report["excerpt"], report["excerptMissing"]) == (None, "withheld-by-config")
    assert "VAULTBODY" in live("finding.get", id=finding["id"])["excerpt"]["text"]


def test_a_withheld_callback_is_still_found_under_its_parent(project):
    outline = msgspec.json.encode(
        project.export()("hierarchy.get", root="private/db.js", depth=3, include_symbols=True)
    ).decode()
    outer, inner = sorted(set(re.findall(r'"id":"private/db\.js#([^"]+)"', outline)))
    assert re.fullmatch(r"connect\(…\w{8}\)", outer)
    assert inner == f"{outer}.inner"


@pytest.mark.parametrize("options", [{"source": "full", "base": "release"}, {"source": "none"}], ids=str)
def test_verify_matches_and_says_what_was_withheld(project, options):
    result = coresample.verify(project.export(**options).path, project.path)
    assert (result["verdict"], result["differences"]) == ("matched", [])
    assert any("withholds" in part for part in result["notReplayed"])


@pytest.mark.parametrize("rules_from", ["base", "head"])
def test_a_check_withholds_what_either_side_does(repo, tmp_path, rules_from):
    repo.commit(files={"a.py": module("VAULT"), "coresample.toml": 'no_source = "a.py"'})
    repo.commit(files={"a.py": module("VAULT", 27), "b.py": module("MOVEDIN"), "coresample.toml": 'no_source = "b.py"'})
    site = tmp_path / "site"
    flags = ["--base", "HEAD~", "--rules-from", rules_from, "--format", "json", "--source", "full"]
    done = run("check", repo.path, *flags, "--output", f"html={site}")
    assert "source is withheld" in done.stdout
    assert found(PRIVATE | {"no_source = "}, everything_in(site) + done.stdout.encode()) == {"no_source = "}


def test_an_export_ends_by_counting_the_lines_that_it_embedded(repo, tmp_path):
    repo.commit(files={"a.py": "a = 1\n\nb = 2\n", "b.py": "c = 3\n", "coresample.toml": 'no_source = "b.py"\n'})
    for flags, line in (
        (["--source", "full"], "Source embedded: 4 lines of 2 files, 66% of the code (1 file withheld)"),
        (["--source", "full", "--no-engine"], "Source embedded: 0 lines (1 file withheld)"),
    ):
        assert run("export", repo.path, "-o", tmp_path / "a.html", *flags).stdout.splitlines()[-1] == line


def test_an_export_of_a_plain_folder_says_why_it_lacks_lines(tmp_path):
    (tmp_path / "plain").mkdir()
    (tmp_path / "plain/a.py").write_text("def f():\n    pass\n" + "print(1)\n" * 60)
    done = run("export", tmp_path / "plain", "-o", tmp_path / "a.coresample")
    assert "% of the code. Nothing here is committed" in done.stdout
