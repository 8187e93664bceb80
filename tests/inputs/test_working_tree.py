"""Which files a snapshot has, in every kind of checkout."""

import os
import subprocess

import pytest

import coresample
from tests.helpers.code import function
from tests.helpers.repository import Answers, Repository, export_of

CODE = {"a.py": function("f", 2), "docs/notes.md": "one\n\ntwo\n"}


def same_bytes(first, second):
    return first.path.read_bytes() == second.path.read_bytes()


def newest(answers):
    return answers("api.describe")["newest"]


def test_a_clean_tree_is_its_commit(repo):
    commit = repo.commit(files=CODE)
    tree = repo.export()
    assert same_bytes(tree, repo.export(rev="HEAD"))
    assert (newest(tree)["commit"], newest(tree)["dirty"]) == (commit, False)
    assert newest(tree)["takenAt"] == "2020-01-01T12:00:00Z"


def test_a_clean_tree_is_its_commit_when_the_checkout_has_crlf(repo, tmp_path):
    repo.commit(files=CODE)
    clone = repo.clone(tmp_path / "windows", "--config", "core.autocrlf=true")
    assert b"\r\n" in (clone.path / "a.py").read_bytes()
    os.utime(clone.path / "a.py", (0, 0))
    assert same_bytes(clone.export(), repo.export(rev="HEAD"))


def test_the_working_tree_has_edits_and_untracked_files_but_not_ignored_or_deleted_ones(repo):
    repo.commit(files={**CODE, "gone.py": "x = 1\n", "unstaged.py": "y = 1\n", ".gitignore": "ignored*\n"})
    repo.git("rm", "--cached", "--quiet", "unstaged.py")
    repo.write({"a.py": function("f", 5), "new.py": "z = 1\n", "ignored.py": "z = 2\n", "gone.py": None})
    tree, commit = repo.export(), repo.export(rev="HEAD")
    assert set(tree.files()) == {".gitignore", "a.py", "docs/notes.md", "new.py", "unstaged.py"}
    assert (tree.value("a.py", "cognitive_max"), commit.value("a.py", "cognitive_max")) == (5, 2)
    assert (newest(tree)["dirty"], newest(commit)["dirty"]) == (True, False)
    assert newest(tree)["digest"] != newest(commit)["digest"]


def test_a_revert_gives_the_old_digest(repo):
    repo.commit(files=CODE)
    first = newest(repo.export())
    repo.commit(files={"a.py": "pass\n"})
    repo.commit(files=CODE)
    again = newest(repo.export())
    assert again["digest"] == first["digest"]
    assert again["commit"] != first["commit"]


@pytest.mark.parametrize(
    ("name", "node_id", "path"),
    [
        ("é ü.py", "é ü.py", "é ü.py"),
        ('say "hi".py', 'say "hi".py', 'say "hi".py'),
        ("tab\there.py", "tab\there.py", "tab\there.py"),
        ("line\nbreak.py", "line\nbreak.py", "line\nbreak.py"),
        ("c#/a|b%23.py", "c%23/a%7Cb%2523.py", "c#/a|b%23.py"),
        (":(top)*.py", ":(top)*.py", ":(top)*.py"),
        (os.fsdecode(b"latin\xe9.py"), "latin%E9.py", "latin%E9.py"),
    ],
)
def test_odd_paths_keep_their_names_history_and_source(repo, name, node_id, path):
    repo.commit(files={name: function("f", 1), ".gitattributes": "*.bin binary\n"})
    repo.commit(files={name: function("f", 2)})
    for answers in (repo.export(), Answers(repo.path)):
        assert answers.files()[node_id]["path"] == path
        assert answers.value(node_id, "churn_30d_commits") == 2
        assert answers("source.get", id=f"{node_id}#f")["windows"][0]["text"] == function("f", 2).rstrip()


def test_symbolic_links_and_submodules_are_never_read(repo, tmp_path):
    other = Repository(tmp_path / "other")
    other.commit(files={"secret.py": "SECRET = 1\n"})
    (repo.path / "outside.py").symlink_to(other.path / "secret.py")
    (repo.path / "dangling.py").symlink_to("nowhere.py")
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "--quiet", other.path, "module")
    repo.commit(files={**CODE, "swapped/secret.py": "x = 1\n"})
    (repo.path / "untracked.py").symlink_to(other.path / "secret.py")
    repo.write({"swapped/secret.py": None})
    (repo.path / "swapped").rmdir()
    (repo.path / "swapped").symlink_to(other.path)
    assert set(repo.export().files()) == {".gitmodules", *CODE}
    repo.git("rm", "--quiet", "--force", "module")
    repo.commit()
    assert set(repo.export().files()) == {".gitmodules", *CODE}


def test_a_linked_worktree_a_bare_clone_a_detached_head_and_a_sub_folder_give_the_same_report(repo, tmp_path):
    repo.commit(files={**CODE, "coresample.toml": 'name = "sample"\n'})
    expected = repo.export()
    repo.git("worktree", "add", "--quiet", "--detach", tmp_path / "linked")
    bare = repo.clone(tmp_path / "bare.git", "--bare")
    with pytest.warns(UserWarning, match="all of that repository"):
        coresample.export(repo.path / "docs", tmp_path / "below.coresample")
    for answers in (export_of(tmp_path / "linked"), bare.export(rev="main"), Answers(tmp_path / "below.coresample")):
        assert same_bytes(answers, expected)


def test_a_repository_with_no_commits_has_files_and_no_history(repo):
    repo.write(CODE)
    answers = repo.export()
    assert set(answers.files()) == set(CODE)
    assert (newest(answers)["commit"], newest(answers)["takenAt"]) == (None, None)
    assert answers.completeness()["history"]["reasons"][0]["code"] == "no_commits"


def test_an_empty_repository_says_that_no_code_was_analysed(repo):
    overview = repo.export()("overview.get", combined=True)
    assert overview["completeness"]["source"]["state"] == "unable"
    assert (overview["totals"]["files"], overview["combined"]) == (0, None)


def test_a_plain_folder_honours_gitignore_and_is_not_written_to(tmp_path):
    folder = Repository(tmp_path / "plain", init=False)
    skipped = {"x.log": "", "docs/draft.md": "", "env/pyvenv.cfg": "", "env/lib.py": "", "node_modules/m/i.js": ""}
    folder.write(
        {**CODE, **skipped, ".gitignore": "*.log\n!\n", "docs/.gitignore": "draft.md\r\n!k.log\r\n", "docs/k.log": ""}
    )
    before = sorted(folder.path.rglob("*"))
    answers = folder.export(as_of="2024-05-06")
    assert set(answers.files()) == {*CODE, ".gitignore", "docs/.gitignore", "docs/k.log"}
    assert newest(answers)["takenAt"] == "2024-05-06T23:59:59Z"
    assert answers.metric("a.py", "churn_30d")["missing"] == "not-in-snapshot"
    assert Answers(folder.path)("source.get", id="docs/notes.md")["complete"]
    assert sorted(folder.path.rglob("*")) == before


def test_a_folder_that_its_repository_ignores_is_a_plain_folder(repo):
    repo.commit(files={**CODE, ".gitignore": "downloads/\n", "downloads/lib/b.py": "x = 1\n"})
    assert set(export_of(repo.path / "downloads" / "lib").files()) == {"b.py"}


@pytest.mark.parametrize("name", ["coresample.html", "out/data.coresample"])
def test_an_earlier_export_in_the_tree_changes_nothing(repo, name):
    repo.commit(files=CODE)
    first = coresample.export(repo.path, repo.path / name, store=repo.path / "store").read_bytes()
    assert coresample.export(repo.path, repo.path / name, store=repo.path / "store").read_bytes() == first
    repo.git("add", name)
    repo.git("commit", "--quiet", "-m", "Publish the report")
    assert set(repo.export(rev="HEAD").files()) == set(CODE)


def test_the_users_git_settings_change_nothing(repo):
    repo.commit(files={"old.py": function("f", 9), "é.py": "x = 1\n"})
    repo.move("old.py", "new.py")
    repo.commit("Zoë's move", files={"new.py": function("f", 10)})
    repo.write({"untracked.py": "x = 1\n"})
    expected = repo.export(store=repo.path.parent / "first")
    settings = {
        "log.showSignature": "true", "color.ui": "always", "diff.renames": "false", "diff.noprefix": "true",
        "diff.renameLimit": "1", "diff.algorithm": "patience", "diff.context": "9", "diff.interHunkContext": "9",
        "core.quotePath": "false", "core.abbrev": "4", "i18n.logOutputEncoding": "latin1",
        "status.showUntrackedFiles": "no", "status.branch": "true", "diff.mnemonicPrefix": "true",
    }  # fmt: skip
    for key, value in settings.items():
        repo.git("config", key, value)
    assert same_bytes(repo.export(store=repo.path.parent / "second"), expected)


def test_a_warning_from_git_does_not_stop_the_export(repo):
    repo.commit(files={**CODE, "wrong.inc": "é\n"})
    repo.write({".gitattributes": "wrong.inc working-tree-encoding=no-such-encoding\n"})
    os.utime(repo.path / "wrong.inc", (0, 0))
    status = subprocess.run(["git", "--no-optional-locks", "status"], cwd=repo.path, capture_output=True)
    assert (status.returncode, b"failed to encode" in status.stderr) == (0, True)
    assert "wrong.inc" in repo.export().files()


def test_a_hooks_environment_does_not_redirect_the_export(repo, tmp_path, monkeypatch):
    other = Repository(tmp_path / "other")
    other.commit(files={"other.py": "x = 1\n"})
    repo.commit(files=CODE)
    monkeypatch.setenv("GIT_DIR", str(other.path / ".git"))
    assert set(repo.export().files()) == set(CODE)


def test_a_repository_that_hashes_with_sha256_works(tmp_path):
    repo = Repository(tmp_path / "modern", init=False)
    repo.write(CODE)
    repo.git("init", "--quiet", "--object-format=sha256")
    repo.commit()
    assert repo.export().value("a.py", "churn_30d") == 6
