"""Compares `diff.list` and `diff.get` with git, for committed and uncommitted changes, stored and exported."""

import random

import pytest

from coresample.enrich.diff import reader
from tests.helpers.patches import applied, git_changes, listed_changes
from tests.helpers.repository import Answers, Repository

PROSE = "".join(f"Line {number} of a text that is long enough to be followed.\n" for number in range(30))
BEFORE = {
    "run.sh": "echo one\n",
    "old name.txt": PROSE,
    "same/a#b%.txt": PROSE.upper(),
    "becomes-link": "a\nb\n",
    "becomes-folder": "x\n",
    "picture.png": b"\x89PNG\0one",
    "uv.lock": "a\nb\n",
    "made.py": "# @generated\nA = 1\n",
    "hand.py": "A = 1\n",
    "skipped/notes.txt": "one\n",
    "gone.txt": "bye\n",
    "tab\tand é.md": "# One\n",
    "coresample.toml": 'exclude = ["skipped/"]\n',
}
AFTER = {
    "old name.txt": None,
    "new name.txt": PROSE.replace("Line 7 ", "Row 7 "),
    "same/a#b%.txt": None,
    "moved/a#b%.txt": PROSE.upper(),
    "becomes-link": None,
    "becomes-folder": None,
    "becomes-folder/inside": "y\n",
    "picture.png": b"\x89PNG\0two",
    "uv.lock": "a\nc\nd\n",
    "made.py": "# @generated\nA = 2\n",
    "hand.py": "# @generated\nA = 2\n",
    "skipped/notes.txt": "two\n",
    "gone.txt": None,
    "tab\tand é.md": "# Two\n",
    "empty.txt": "",
}
LINES = ["", " ", "}", "+plus", "-minus", "@@ -1 +1 @@", "diff --git a/0 b/0", "\\ No newline", "é\f\u2028", "a\rb"]


def random_versions(rng):
    old = [rng.choice([*LINES, *[f"line {rng.random()}"] * 10]) for _ in range(rng.choice([0, 1, 2, 8, 40]))]
    new = list(old)
    for _ in range(rng.randint(1, 4)):
        start = rng.randint(0, len(new))
        new[start : start + rng.randint(0, 3)] = rng.choices(LINES, k=rng.randint(0, 3))
    style = [rng.choice(["", "\ufeff"]), rng.choice(["\n", "\r\n"]), rng.random() < 0.7]
    texts = []
    for lines in (old, new):
        texts.append(style[0] + style[1].join(lines) + style[1] * (style[2] and bool(lines)))
        style[1] = style[1] if rng.random() < 0.9 else "\r\n"
        style[2] ^= rng.random() < 0.2
        style[0] = style[0] if rng.random() < 0.9 else ""
    return texts


VERSIONS = {f"random/{seed}.txt": random_versions(random.Random(seed)) for seed in range(100)}


@pytest.fixture(scope="module", params=["committed", "uncommitted"])
def change(request, tmp_path_factory):
    repo = Repository(tmp_path_factory.mktemp("diff") / "repo")
    repo.write(BEFORE | {path: old for path, (old, _) in VERSIONS.items()})
    (repo.path / "link").symlink_to("run.sh")
    (repo.path / "module").mkdir()
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},module")
    base = repo.commit()
    repo.write(AFTER | {path: new for path, (_, new) in VERSIONS.items()})
    (repo.path / "run.sh").chmod(0o755)
    (repo.path / "link").unlink()
    (repo.path / "link").symlink_to("./nowhere/")
    (repo.path / "becomes-link").symlink_to("b")
    repo.git("update-index", "--cacheinfo", f"160000,{'2' * 40},module")
    if request.param == "committed":
        repo.commit()
    else:
        repo.git("add", "--intent-to-add", ".")
    exported = repo.export(base=base)
    return repo, base, exported, Answers(repo.path)


def diff_of(answers, file_id):
    return answers("diff.get", id=file_id, baseline="base")


def test_the_list_is_that_of_git(change):
    repo, base, exported, _ = change
    listed = exported("diff.list", baseline="base")

    assert listed_changes(listed["rows"]) == git_changes(repo.path, base)
    assert {file["change"] for file in listed["rows"]} == {"added", "deleted", "modified", "renamed", "type-changed"}


def test_the_hunks_turn_the_base_into_the_head(change):
    for path, (old, new) in VERSIONS.items():
        assert applied(old, diff_of(change[2], path)) == new, path


def test_the_store_answers_as_the_export_does(change):
    _, _, exported, stored = change
    files = exported("diff.list", baseline="base")["rows"]

    assert stored("diff.list", baseline="base")["rows"] == files
    for file in files[::10]:
        ids = {"snapshotId": 0, "baselineSnapshotId": 0}
        assert diff_of(stored, file["id"]) | ids == diff_of(exported, file["id"]) | ids


@pytest.mark.parametrize(
    ("file_id", "lines"),
    [
        ("becomes-link", ["-a", "-b", "+b"]),
        ("link", ["-run.sh", "+./nowhere/"]),
        ("module", [f"-Subproject commit {'1' * 40}", f"+Subproject commit {'2' * 40}"]),
        ("gone.txt", ["-bye"]),
        ("hand.py", ["-A = 1", "+# @generated", "+A = 2"]),
        ("run.sh", []),
        ("empty.txt", []),
        ("moved/a%23b%25.txt", []),
        ("coresample.toml", []),
    ],
)
def test_the_lines_of_unusual_changes(change, file_id, lines):
    diff = diff_of(change[2], file_id)

    assert ([line for hunk in diff["hunks"] for line in hunk["lines"]], diff.get("missing")) == (lines, None)


def test_a_renamed_file_is_found_by_either_name(change):
    diff = diff_of(change[2], "old name.txt")

    assert diff == diff_of(change[2], "new name.txt")
    assert (diff["oldPath"], applied(PROSE, diff)) == ("old name.txt", AFTER["new name.txt"])


def test_files_that_are_only_counted_say_why(change):
    files = change[2]("diff.list", baseline="base")["rows"]

    assert {file["id"]: file["missing"] for file in files if "missing" in file} == {
        "picture.png": "binary",
        "uv.lock": "lock-file",
        "made.py": "generated",
        "skipped/notes.txt": "excluded",
    }
    assert diff_of(change[2], "uv.lock")["hunks"] == []


def test_what_is_no_file_has_no_diff(change):
    assert change[2].failure("diff.get", id="random/", baseline="base")["reason"] == "invalid_input"
    assert change[2].failure("diff.get", id="absent.txt", baseline="base")["reason"] == "not_found"


def test_an_export_holds_one_diff_and_the_store_has_any(change):
    _, _, exported, stored = change
    backwards = {"snapshot": "base", "baseline": "head"}
    listed, diff = exported("diff.list", **backwards), exported("diff.get", id="gone.txt", **backwards)

    assert (listed["missing"], listed["added"]) == ("not-in-export", None)
    assert (diff["change"], diff["missing"], diff["added"], diff["hunks"]) == ("added", "not-in-export", None, [])
    assert stored("diff.get", id="gone.txt", **backwards)["hunks"][0]["lines"] == ["+bye"]


def test_other_encodings_and_a_checkout_with_crlf(repo):
    cookie = "# coding: koi8-r\n"
    texts = {"wide.txt": ("utf-16", "é\n"), "west.txt": ("latin-1", "é\n"), "east.py": ("koi8-r", f"{cookie}ж\n")}
    repo.commit(files={path: text.encode(encoding) for path, (encoding, text) in texts.items()} | {"lf.txt": "a\nb\n"})
    repo.write({path: f"{text}new\n".encode(encoding) for path, (encoding, text) in texts.items()})
    repo.git("config", "core.autocrlf", "true")
    repo.write({"lf.txt": "a\r\nb\r\nnew\r\n"})
    exported = repo.export(base="HEAD")

    for path, (_, text) in (texts | {"lf.txt": ("", "a\nb\n")}).items():
        diff = diff_of(exported, path)
        assert (applied(text, diff), diff["added"], diff["deleted"]) == (f"{text}new\n", 1, 0)

    repo.write({"lf.txt": "edited again\n"})
    lost = diff_of(Answers(repo.path), "lf.txt")
    assert (lost["missing"], lost["added"], lost["hunks"]) == ("changed-since-snapshot", None, [])


def test_past_the_limits_the_largest_files_are_only_counted(repo, monkeypatch):
    monkeypatch.setattr(reader, "LARGEST_DIFF", 2000)
    repo.commit(files={"a.txt": "a\n"})
    repo.commit(files={"b.txt": PROSE * 2, "c.txt": PROSE, "d.txt": ("x" * 999 + "\n") * 5001})
    files = repo.export(base="HEAD~")("diff.list", baseline="base")["rows"]

    assert {file["id"]: (file["added"], file.get("missing")) for file in files} == {
        "b.txt": (60, "over-limit"),
        "c.txt": (30, None),
        "d.txt": (5001, "too-large"),
    }


@pytest.mark.parametrize(("damage", "reasons"), [("lost", ["unreadable", None]), ("cut", ["damaged-objects"] * 2)])
def test_an_object_that_git_cannot_read_is_owned_up_to(repo, damage, reasons):
    base = repo.commit(files={"a.txt": "".join(map(str, range(3000))), "b.txt": "one\n"})
    repo.commit(files={"a.txt": "new\n", "b.txt": "two\n"})
    blob = repo.git("rev-parse", f"{base}:a.txt")
    file = repo.path / ".git/objects" / blob[:2] / blob[2:]
    start = file.read_bytes()[:1000]
    file.unlink()
    if damage == "cut":
        file.write_bytes(start)
    exported = repo.export(base=base)

    assert [diff_of(exported, path).get("missing") for path in ("a.txt", "b.txt")] == reasons
