"""No git setting, environment variable or file in `.git/info` changes a byte of an export."""

import pytest

from tests.helpers.code import function
from tests.helpers.repository import BOB, Repository, export_of

SETTINGS = {
    "attr.tree": "HEAD",
    "color.diff": "always",
    "color.ui": "always",
    "column.ui": "always",
    "core.abbrev": "4",
    "core.bigFileThreshold": "1",
    "core.disambiguate": "blob",
    "core.quotePath": "true",
    "core.useReplaceRefs": "true",
    "diff.algorithm": "patience",
    "diff.colorMoved": "zebra",
    "diff.context": "9",
    "diff.default.binary": "true",
    "diff.default.xfuncname": "(",
    "diff.dstPrefix": "\nindex 1..2",
    "diff.ignoreSubmodules": "none",
    "diff.indentHeuristic": "false",
    "diff.interHunkContext": "50",
    "diff.mnemonicPrefix": "true",
    "diff.noprefix": "true",
    "diff.orderFile": "no-such-file",
    "diff.python.binary": "true",
    "diff.relative": "true",
    "diff.renameLimit": "1",
    "diff.renames": "copies",
    "diff.suppressBlankEmpty": "true",
    "format.pretty": "oneline",
    "i18n.commitEncoding": "UTF-16",
    "i18n.logOutputEncoding": "UTF-16",
    "log.date": "relative",
    "log.diffMerges": "first-parent",
    "log.follow": "true",
    "log.mailmap": "true",
    "log.showRoot": "false",
    "mailmap.blob": "HEAD:other-mailmap",
    "mailmap.file": "other-mailmap",
    "notes.displayRef": "refs/notes/*",
    "safe.bareRepository": "explicit",
    "trace2.eventTarget": "/dev/stdout",
    "trace2.normalTarget": "/dev/stdout",
    "trace2.perfTarget": "/dev/stdout",
}
VARIABLES = {
    "GIT_ALLOC_LIMIT": "1",
    "GIT_ATTR_SOURCE": "nowhere",
    "GIT_DIFF_OPTS": "-u9",
    "GIT_ICASE_PATHSPECS": "1",
    "GIT_INDEX_FILE": "nowhere",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_NAMESPACE": "other",
    "GIT_NOGLOB_PATHSPECS": "1",
    "GIT_OBJECT_DIRECTORY": "nowhere",
    "GIT_PRINT_SHA1_ELLIPSIS": "yes",
    "GIT_SHALLOW_FILE": "other-mailmap",
    "GIT_TRACE": "/dev/stdout",
}


def exported(path, store, **options):
    return export_of(path, base="HEAD~2", store=store, **options).path.read_bytes()


@pytest.fixture
def project(repo):
    """It has a rename with an edit, an accented author, a mailmap, and a staged change."""
    mailmaps = {".mailmap": "Robert <bob@example.test>\n", "other-mailmap": "Nobody <zoe@example.test>\n"}
    repo.commit(files={"a.py": function("f", 9), ".gitattributes": "*.py diff=python\n", **mailmaps})
    repo.commit("Café", {"a.py": function("f", 10), "é.py": function("g", 2)}, author="Zoé <zoe@example.test>")
    repo.commit(files={"a.py": None, "b.py": function("f", 11)}, author=BOB)
    repo.write({"é.py": function("g", 3)})
    repo.git("add", "--all")
    return repo


@pytest.mark.parametrize("scope", ["repository", "user", "environment"])
def test_settings_change_nothing(project, tmp_path, monkeypatch, scope):
    expected = exported(project.path, tmp_path / "plain")
    project.git("replace", "--graft", "HEAD", "HEAD~2")
    project.write({".git/info/attributes": "* -diff\n"})
    for key, value in SETTINGS.items():
        project.git("config", "--file", tmp_path / "hostile", key, value)
    if scope == "repository":
        project.git("config", "include.path", tmp_path / "hostile")
    elif scope == "user":
        monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "hostile"))
    else:
        for name, value in (VARIABLES | {"GIT_CONFIG_PARAMETERS": f"'include.path={tmp_path / 'hostile'}'"}).items():
            monkeypatch.setenv(name, value)

    assert exported(project.path, tmp_path / "cold") == expected


def test_a_bare_repository_is_read_where_git_wants_it_named(project, tmp_path, monkeypatch):
    bare = project.clone(tmp_path / "bare", "--bare")
    monkeypatch.setenv("GIT_CONFIG_PARAMETERS", "'safe.bareRepository=explicit'")
    assert bare.export().value("b.py", "churn_lifetime_commits") == 3


def test_a_repository_with_sha256_hashes_is_read(tmp_path):
    Repository(tmp_path, init=False).git("init", "--quiet", "--object-format=sha256", "repo")
    repo = Repository(tmp_path / "repo", init=False)
    for text in ("1\n", "1\n2\n3\n"):
        repo.commit(files={"a.txt": text})
    assert repo.export().value("a.txt", "churn_lifetime") == 3


def test_objects_that_a_pre_receive_hook_holds_in_quarantine_are_read(project, tmp_path, monkeypatch):
    (tmp_path / "incoming").mkdir()
    monkeypatch.setenv("GIT_OBJECT_DIRECTORY", str(tmp_path / "incoming"))
    monkeypatch.setenv("GIT_ALTERNATE_OBJECT_DIRECTORIES", str(project.path / ".git/objects"))
    pushed = project.git("commit-tree", "-p", "HEAD", "-m", "Pushed", project.git("write-tree"))
    assert project.export(rev=pushed).value("é.py", "churn_lifetime_commits") == 2
