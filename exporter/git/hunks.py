"""Which lines differ between two versions of a file."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from exporter.git.changes import DIFF_TREE, PLAIN_DIFF, FileChange
from exporter.git.repository import Repository
from exporter.paths import decode_path
from query_core.comparison.sketches import line_hashes

Blobs = tuple[str, str]

_PATCH = ("--patch", "--unified=0", "--inter-hunk-context=0", "--full-index", "--text", "--no-color")
# On Windows a command line holds 32,767 UTF-16 units, and a character may take two.
_LONGEST_PATH_LIST = 15_000
_INDEX = re.compile(rb"^index ([0-9a-f]+)\.\.([0-9a-f]+)", re.MULTILINE)
_HUNK = re.compile(rb"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
_REMOVED = re.compile(rb"^-(.*)", re.MULTILINE)


class Lines(NamedTuple):
    """Counted from 0, without `end`."""

    start: int
    end: int


class Diff(Struct, array_like=True):
    blobs: Blobs
    hunks: list[tuple[Lines, Lines]] = []
    """The lines that went, and those that came in their place."""
    removed: frozenset[int] = frozenset()
    """The hashes of the lines that went, as a sketch has them."""


def read_diffs(repository: Repository, changes: Sequence[tuple[str, FileChange]]) -> dict[Blobs, Diff]:
    """For each commit and change. The results go by blob ids, so no quoted path needs reading."""
    wanted = {change.blobs: Diff(change.blobs) for _, change in changes if change.blobs}
    in_place, patches = [], []
    for commit, change in changes:
        if change.before and change.after and change.before != change.after:
            if change.blobs and len(set(change.blobs)) == 2:
                patches.append(repository.objects.run("diff", *PLAIN_DIFF, *_PATCH, *change.blobs, "--"))
        else:
            in_place.append((commit, change.before or change.after or b""))
    patches += _patches_in_place(repository, in_place) if in_place else []
    for patch in patches:
        if (index := _INDEX.search(patch)) and (diff := wanted.get((_blob(index[1]), _blob(index[2])))):
            diff.hunks = [(_lines(old, went), _lines(new, came)) for old, went, new, came in _HUNK.findall(patch)]
            diff.removed = frozenset(line_hashes(_REMOVED.findall(patch.partition(b"\n@@")[2])))
    return wanted


def _patches_in_place(repository: Repository, changes: list[tuple[str, bytes]]) -> list[bytes]:
    """For each commit and path."""
    paths = sorted({f":(literal){decode_path(path)}" for _, path in changes})
    if len(paths) > 1 and len(" ".join(paths)) > _LONGEST_PATH_LIST:
        half = len(changes) // 2
        return _patches_in_place(repository, changes[:half]) + _patches_in_place(repository, changes[half:])
    commits = "".join(dict.fromkeys(f"{commit}\n" for commit, _ in changes)).encode()
    options = (*DIFF_TREE, *_PATCH, "--no-renames", "--no-commit-id")
    return repository.objects.run(*options, "--", *paths, stdin=commits).split(b"\ndiff --git ")


def _blob(written: bytes) -> str:
    return written.decode() if written.strip(b"0") else ""


def _lines(start: bytes, count: bytes) -> Lines:
    """git names an empty range by the line before it."""
    length = int(count or 1)
    first = int(start) - 1 if length else int(start)
    return Lines(first, first + length)
