"""Reads which lines differ between two versions of a file."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from coresample.inputs.git.changes import DIFF_TREE, PLAIN_DIFF, FileChange
from coresample.inputs.git.decoded import changes_notebook, decoded_patches, notebook_patches
from coresample.inputs.git.excerpts import excerpts
from coresample.inputs.git.missing import missing_objects
from coresample.inputs.git.program import Git, GitError
from coresample.inputs.git.repository import Repository
from coresample.support.paths import decode_path
from query_core.comparison.sketches import line_hashes

Blobs = tuple[str, str]

_PATCH = ("--patch", "--unified=0", "--inter-hunk-context=0", "--full-index", "--text", "--no-color")
# On Windows a command line holds 32,767 UTF-16 units, and a character may take two.
_LONGEST_PATH_LIST = 15_000
_INDEX = re.compile(rb"^index ([0-9a-f]+)\.\.([0-9a-f]+)", re.MULTILINE)
_HUNK = re.compile(rb"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
_REMOVED = re.compile(rb"^-(.*)", re.MULTILINE)


class Lines(NamedTuple):
    """A range of lines, counted from 0. `end` is exclusive."""

    start: int
    end: int


class Diff(Struct, array_like=True):
    blobs: Blobs
    hunks: list[tuple[Lines, Lines]] = []
    """For each hunk, the lines that were removed and the lines that replaced them."""
    removed: frozenset[int] = frozenset()
    """The hashes of the removed lines, computed as they are for a symbol's sketch."""


def read_diffs(repository: Repository, changes: Sequence[tuple[str, FileChange]]) -> dict[Blobs, Diff]:
    """Return the diff of each pair of a commit and a change, except where a blob is missing.

    The results are keyed by blob ids, so that no path in git's output has to be unquoted.
    """
    wanted = {change.blobs: Diff(change.blobs) for _, change in changes if change.blobs}
    notebooks = {change.blobs for _, change in changes if change.blobs and changes_notebook(change)}
    try:
        patches = _patches(repository.objects, [each for each in changes if each[1].blobs not in notebooks])
    except GitError:
        # Another file of one of these commits may be what is missing, so each change gets a commit of its own.
        missing = missing_objects(repository, {blob for blobs in wanted for blob in blobs if blob})
        wanted = {blobs: diff for blobs, diff in wanted.items() if missing.isdisjoint(blobs)}
        alone = [FileChange(b"f" if old else None, b"f" if new else None, blobs=(old, new)) for old, new in wanted]
        with excerpts(repository, [[change] for change in alone]) as (git, commits):
            patches = _patches(git, list(zip(commits, alone, strict=True)))
    by_blobs = {(_blob(index[1]), _blob(index[2])): patch for patch in patches if (index := _INDEX.search(patch))}
    # git splits UTF-16 into lines at the wrong bytes, so those files are decoded and compared again.
    by_blobs |= decoded_patches(repository, [blobs for blobs in wanted if b"\0" in by_blobs.get(blobs, b"")])
    by_blobs |= dict.fromkeys(notebooks, b"") | notebook_patches(repository, notebooks)
    for blobs, patch in by_blobs.items():
        if diff := wanted.get(blobs):
            diff.hunks = _hunks(patch)
            diff.removed = frozenset(line_hashes(_REMOVED.findall(patch.partition(b"\n@@")[2])))
    return wanted


def _hunks(patch: bytes) -> list[tuple[Lines, Lines]]:
    return [(_lines(old, old_count), _lines(new, new_count)) for old, old_count, new, new_count in _HUNK.findall(patch)]


def _patches(git: Git, changes: Sequence[tuple[str, FileChange]]) -> list[bytes]:
    in_place, patches = [], []
    for commit, change in changes:
        if change.before and change.after and change.before != change.after:
            if change.blobs and len(set(change.blobs)) == 2:
                patches.append(git.run("diff", *PLAIN_DIFF, *_PATCH, *change.blobs, "--"))
        else:
            in_place.append((commit, change.path))
    return patches + (_patches_in_place(git, in_place) if in_place else [])


def _patches_in_place(git: Git, changes: list[tuple[str, bytes]]) -> list[bytes]:
    """Return the patches for pairs of a commit and a path that the commit did not rename."""
    paths = sorted({f":(literal){decode_path(path)}" for _, path in changes})
    if len(paths) > 1 and len(" ".join(paths)) > _LONGEST_PATH_LIST:
        half = len(changes) // 2
        return _patches_in_place(git, changes[:half]) + _patches_in_place(git, changes[half:])
    commits = "".join(dict.fromkeys(f"{commit}\n" for commit, _ in changes)).encode()
    options = (*DIFF_TREE, *_PATCH, "--no-renames", "--no-commit-id")
    return git.run(*options, "--", *paths, stdin=commits).split(b"\ndiff --git ")


def _blob(written: bytes) -> str:
    return written.decode() if written.strip(b"0") else ""


def _lines(start: bytes, count: bytes) -> Lines:
    """Parse one range of a hunk header. git identifies an empty range by the line before it."""
    length = int(count or 1)
    first = int(start) - 1 if length else int(start)
    return Lines(first, first + length)
