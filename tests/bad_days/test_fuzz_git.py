"""Gives real git odd file names, messages and lines, and checks that we parse the same data from its output."""

import pytest
from msgspec.structs import astuple

from coresample.inputs.git.changes import read_changes
from coresample.inputs.git.commits import read_commits
from coresample.inputs.git.hunks import read_diffs
from coresample.inputs.git.objects import Blobs, list_tree
from coresample.inputs.git.repository import Repository as GitRepository
from coresample.inputs.git.scratch import attributes, mapped_identities
from coresample.inputs.git.status import read_status
from coresample.support.paths import decode_path
from tests.bad_days.fuzzing import note_input_on_failure, rounds
from tests.helpers.repository import Repository

# Each fragment either resembles git's own output or is quoted in it.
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


def name_of(rng):
    parts = (b"".join(rng.choices(IN_NAMES, k=rng.randint(1, 3))) for _ in range(rng.randint(1, 2)))
    return b".d/".join(parts) + b".f"


def history_of(rng):
    """Yield the author, the subject and all the files of each commit in a random history."""
    files = {}
    for _ in range(10):
        files = dict(files)
        for _ in range(rng.randint(0, 3)):
            path = rng.choice(sorted(files)) if files and rng.random() < 0.6 else name_of(rng)
            lines = files.pop(path, b"").split(b"\n")
            lines[rng.randint(0, len(lines)) : rng.randint(0, len(lines))] = rng.choices(LINES, k=3)
            if rng.random() < 0.85:
                files[path if rng.random() < 0.7 else name_of(rng)] = b"\n".join(lines)
        yield (
            " ".join(["A", *rng.choices(WORDS, k=2), "z"]),
            " ".join(["S", *rng.choices(WORDS, k=3), "z"]),
            files,
        )


def import_history(repo, history):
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
def random_histories(tmp_path):
    def made(count):
        for number, rng in enumerate(rounds(count)):
            repo, history = Repository(tmp_path / str(number)), list(history_of(rng))
            yield repo, GitRepository(repo.path / ".git", repo.path), history, import_history(repo, history)

    return made


def test_fuzz_commits_changes_and_hunks(random_histories):
    for _, git, history, hashes in random_histories(6):
        commits, changes = read_commits(git, hashes[-1]), read_changes(git.objects, hashes, lines=True)
        diffs = read_diffs(git, [(commit, change) for commit in hashes for change in changes[commit]])
        before, parents = {}, []
        for time, (commit, (author, subject, files)) in enumerate(zip(hashes, history, strict=True)):
            with note_input_on_failure((before, files)):
                assert astuple(commits[commit]) == (parents, time, time, author, "a@example.test", subject, ())
                assert_changes_lead_from(before, files, changes[commit], diffs)
            before, parents = files, [commit]


def test_fuzz_trees_status_attributes_and_identities(random_histories):
    for repo, git, history, hashes in random_histories(4):
        files = {decode_path(path): content for path, content in history[-1][2].items()}
        with note_input_on_failure(history), Blobs(git) as blobs:
            listed = list_tree(git, hashes[-1], *files).blobs
            assert {path: b"".join(blobs.pieces(blob)) for path, blob in listed.items()} == files
            assert read_status(git) == (set(), set(files), set())
            repo.git("update-ref", "-d", "refs/heads/main")
            repo.write(files)
            assert read_status(git) == (set(files), set(), set(files))
            assert attributes({".gitattributes": "*.f mark=1"}, files, ["mark"]) == {"mark": dict.fromkeys(files, "1")}
            people = [(author, f"{number}@example.test") for number, (author, _, _) in enumerate(history)]
            assert mapped_identities("B <0@example.test>", people) == [("B", "0@example.test"), *people[1:]]
