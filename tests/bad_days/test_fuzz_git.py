"""Real git is given odd names, messages and lines, and what we read from its output is what went in."""

import pytest
from msgspec.structs import astuple

from exporter.git.changes import read_changes
from exporter.git.commits import read_commits
from exporter.git.hunks import read_diffs
from exporter.git.objects import Blobs, list_tree
from exporter.git.repository import Repository as GitRepository
from exporter.git.scratch import attributes, mapped_identities
from exporter.git.status import read_status
from exporter.paths import decode_path
from tests.bad_days.fuzzing import rounds, showing
from tests.support.repository import Repository

# Each looks like a part of git's own output, or is quoted in it.
IN_NAMES = [
    b"a",
    b" ",
    b"\t",
    b"\n",
    b"\r",
    b'"',
    b"\\",
    b":",
    b"-",
    b"*",
    b"=>",
    b"1\t2\t",
    b"\xc3\xa9",
    b"\xff",
    b"0" * 40,
]
LINES = [
    b"same",
    b"",
    b"\r",
    b"--- a",
    b"+++ b",
    b"@@ -1 +1 @@",
    b"diff --git a b",
    b"index 12..34",
    b"\\ No newline",
    b"\xff",
]
WORDS = ["fix", "commit 12", "%x00", "é", "\u2028", "\x1b[m", "\x0c", "a@b.c", "'x", "#1"]


def name_of(chance):
    parts = (b"".join(chance.choices(IN_NAMES, k=chance.randint(1, 3))) for _ in range(chance.randint(1, 2)))
    return b".d/".join(parts) + b".f"


def history_of(chance):
    """For each commit: its author, its subject, and all its files."""
    files = {}
    for _ in range(10):
        files = dict(files)
        for _ in range(chance.randint(0, 3)):
            path = chance.choice(sorted(files)) if files and chance.random() < 0.6 else name_of(chance)
            lines = files.pop(path, b"").split(b"\n")
            lines[chance.randint(0, len(lines)) : chance.randint(0, len(lines))] = chance.choices(LINES, k=3)
            if chance.random() < 0.85:
                files[path if chance.random() < 0.7 else name_of(chance)] = b"\n".join(lines)
        yield (
            " ".join(["A", *chance.choices(WORDS, k=2), "z"]),
            " ".join(["S", *chance.choices(WORDS, k=3), "z"]),
            files,
        )


def imported(repo, history):
    stream = []
    for time, (author, subject, files) in enumerate(history):
        message = f"{subject}\n\ncommit body".encode()
        stream.append(f"commit refs/heads/main\ncommitter {author} <a@example.test> {time} +0000\n".encode())
        stream.append(b"data %d\n%s\ndeleteall\n" % (len(message), message))
        for path, content in files.items():
            quoted = b"".join(b"\\%03o" % byte for byte in path)
            stream.append(b'M 100644 inline "%s"\ndata %d\n%s\n' % (quoted, len(content), content))
    repo.git("fast-import", "--quiet", stdin=b"".join(stream))
    return repo.git("rev-list", "--reverse", "main").split()


def lines_of(content):
    *ended, last = content.split(b"\n")
    return [line + b"\n" for line in ended] + [last] * bool(last)


def assert_changes_lead_from(before, after, changes, diffs):
    gone, came = ({getattr(change, side) for change in changes} - {None} for side in ("before", "after"))
    assert gone == {path for path in before if before[path] != after.get(path)}
    assert came == {path for path in after if after[path] != before.get(path)}
    for change in changes:
        old, new = lines_of(before.get(change.before, b"")), lines_of(after.get(change.after, b""))
        assert change.added - change.deleted == len(new) - len(old)
        for went, added in reversed(diffs[change.blobs].hunks):
            old[went.start : went.end] = new[added.start : added.end]
        assert old == new


@pytest.fixture
def histories(tmp_path):
    def made(count):
        for number, chance in enumerate(rounds(count)):
            repo, history = Repository(tmp_path / str(number)), list(history_of(chance))
            yield repo, GitRepository(repo.path / ".git", repo.path), history, imported(repo, history)

    return made


def test_fuzz_commits_changes_and_hunks(histories):
    for _, git, history, hashes in histories(6):
        commits, changes = read_commits(git, hashes[-1]), read_changes(git, hashes, lines=True)
        diffs = read_diffs(git, [(commit, change) for commit in hashes for change in changes[commit]])
        before, parents = {}, []
        for time, (commit, (author, subject, files)) in enumerate(zip(hashes, history, strict=True)):
            with showing((before, files)):
                assert astuple(commits[commit]) == (parents, time, author, "a@example.test", subject)
                assert_changes_lead_from(before, files, changes[commit], diffs)
            before, parents = files, [commit]


def test_fuzz_trees_status_attributes_and_identities(histories):
    for repo, git, history, hashes in histories(4):
        files = {decode_path(path): content for path, content in history[-1][2].items()}
        with showing(history), Blobs(git) as blobs:
            listed = list_tree(git, hashes[-1], *files).blobs
            assert {path: b"".join(blobs.pieces(blob)) for path, blob in listed.items()} == files
            assert read_status(git) == (set(), set(files))
            repo.git("update-ref", "-d", "refs/heads/main")
            repo.write(files)
            assert read_status(git) == (set(files), set())
            assert attributes({".gitattributes": "*.f mark=1"}, files, ["mark"]) == {"mark": dict.fromkeys(files, "1")}
            people = [(author, f"{number}@example.test") for number, (author, _, _) in enumerate(history)]
            assert mapped_identities("B <0@example.test>", people) == [("B", "0@example.test"), *people[1:]]
