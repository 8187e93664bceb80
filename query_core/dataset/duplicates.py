"""The sections on copied code. They hold places and counts, and neither text nor any hash of it."""

from query_core.dataset.policy import Privacy, Section


class Duplicates(Section):
    """One row for each group of copies, then one for each copy. A group's copies are sorted by file and line."""

    name = "duplicates"
    privacy = Privacy.FIGURES

    counts: list[int]
    """How many copies belong to each group."""
    tokens: list[int]
    """The length of each group's block."""
    files: list[int]
    start_lines: list[int]
    line_counts: list[int]
    code_lines: list[int]
    """The copy's lines without blank lines, comments and imports."""
    inline_tests: list[bool]
    """Whether only tests compile the copy, whatever the role of its file."""
    variants: list[int]
    """Two copies of a group have the same number if all their tokens are equal."""
    value_variants: list[int]
    """Two copies of a group have the same number if their strings and numbers are equal."""


class DuplicatedLines(Section):
    name = "duplicated_lines"
    privacy = Privacy.FIGURES
    rows = ("file",)

    code_lines: list[int]
    """The lines of each file that were compared."""
    duplicated: list[int]
