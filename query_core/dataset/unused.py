"""The sections on the code that nothing uses, and on the entry points from which that was worked out."""

from typing import Literal, get_args

from query_core.dataset.policy import Privacy, Section

UnusedKind = Literal["file", "export", "symbol", "dependency"]
Cause = Literal["no_use", "unused_users", "own_file", "tests", "side_effects"]
"""What uses it: nothing, only other unused code, only its own file, or only tests.

With `side_effects`, nothing uses an exported value, but computing it may do more than that.
"""

KINDS: tuple[UnusedKind, ...] = get_args(UnusedKind)
CAUSES: tuple[Cause, ...] = get_args(Cause)


class Unused(Section):
    """One row for each outermost thing that no entry point of the product reaches."""

    name = "unused"
    privacy = Privacy.QUOTES

    languages: list[str]
    """The languages in which unused code was looked for."""
    gaps: list[str]
    """Each is a sentence that says why some files were not judged."""
    file_gaps: list[int]
    """For each file, 1 + the index of its gap, or 0."""
    files: list[int]
    places: list[int]
    """1 + the index of the symbol in its file, or 0 if there is no symbol."""
    kinds: list[int]
    """An index into `KINDS`."""
    names: list[str]
    """The name of an export, a dependency or a declaration that is no symbol."""
    start_lines: list[int]
    line_counts: list[int]
    """The extent, which is 0 for a file."""
    causes: list[int]
    """An index into `CAUSES`."""
    user_counts: list[int]
    user_files: list[int]
    user_places: list[int]
    """The first of the unused users or the tests, if the row has any."""


class EntryPoints(Section):
    """One row for each file or symbol that something outside the code runs or reads. Tests are left out."""

    name = "entry_points"
    privacy = Privacy.QUOTES

    reasons: list[str]
    """Each is a clause, such as "a script in package.json runs it"."""
    files: list[int]
    places: list[int]
    row_reasons: list[int]
