"""Defines the diff between two snapshots, as the repository gives it and as an export stores it.

A diff belongs to a pair of snapshots, so it is not a section of either. With the repository at hand, any pair has one.
An export holds that of its base and its head: an index of the changed files, and packs with their lines.
"""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from query_core.dataset.policy import Privacy, Section

# These are git's modes. A file that a side lacks has an empty mode there.
REGULAR, EXECUTABLE, SYMLINK, SUBMODULE = "100644", "100755", "120000", "160000"

# The values of `ChangedFile.missing`, besides the reasons of `Withheld` and of `Source.text`.
BINARY, LOCK_FILE, GENERATED, EXCLUDED = "binary", "lock-file", "generated", "excluded"
TOO_LARGE, OVER_LIMIT, NO_SOURCE = "too-large", "over-limit", "no-source"
DAMAGED_NOTEBOOK = "damaged-notebook"


class Uncommitted(Section):
    """One row for each path at which the working tree differed from its commit. Absent if there was none."""

    name = "uncommitted"
    privacy = Privacy.STORE_ONLY
    not_replayed = ""

    ids: list[str]
    modes: list[str]
    """The mode, which is empty for a deleted file."""
    blobs: list[str]
    """The id that the content would have in git."""


class ChangedFile(Struct, array_like=True):
    old_id: str
    new_id: str
    """The id in the head, which is empty for a deleted file. `old_id` is likewise empty for an added one."""
    old_mode: str
    new_mode: str
    same_content: bool = False
    added: int | None = None
    deleted: int | None = None
    only_whitespace: bool = False
    missing: str = ""
    """Why the file's lines are not available, which is empty if they are."""

    @property
    def id(self) -> str:
        return self.new_id or self.old_id


class Move(Struct, array_like=True):
    """Lines that were deleted in one place and added in another. Files are given by their index in the diff."""

    old_file: int
    old_line: int
    new_file: int
    new_line: int
    line_count: int


class StoredHunk(Struct, array_like=True):
    old_start: int
    old_lines: int
    new_start: int
    new_lines: int
    text: str
    """The lines with their signs, joined with newlines."""


class FileLines(Struct, array_like=True):
    hunks: list[StoredHunk] = []
    old_line_count: int = 0
    new_line_count: int = 0
    old_lacks_newline: bool = False
    new_lacks_newline: bool = False
    masked: int = 0
    """How many of the hunks' lines have a marker in place of a credential."""


class Diff(NamedTuple):
    files: list[ChangedFile]
    moves: list[Move]
    lines: Callable[[int], FileLines]
    """This function returns the lines of the file with an index. It is only for files that have no `missing`."""

    def without(self, reason_for: Callable[[ChangedFile], str | None]) -> "Diff":
        """Return the diff without the lines and moves of each file for which the function gives a reason."""
        files = [_withheld(file, reason_for) for file in self.files]
        moves = [move for move in self.moves if not (files[move.old_file].missing or files[move.new_file].missing)]
        return Diff(files, moves, self.lines)


def _withheld(file: ChangedFile, reason_for: Callable[[ChangedFile], str | None]) -> ChangedFile:
    reason = None if file.missing or file.same_content else reason_for(file)
    return replace(file, missing=reason) if reason else file


class DiffPack(Struct):
    """The lines of a few files, by index. Showing one file needs only its own pack to be decompressed."""

    files: list[int]
    lines: list[FileLines]


class DiffIndex(Struct):
    head: int
    base: int
    missing: str = ""
    """Why the repository could not give the diff, which is empty if it did."""
    files: list[ChangedFile] = []
    moves: list[Move] = []
    packs: list[str] = []
    first_files: list[int] = []
    """For each pack, the index of its first file."""
    uncommitted: bool = False
    """Whether either side differs from its commit, if only in a mode."""
