"""Traces the lines that a later commit changed back to the lines of an earlier version of the file, with git alone."""

import re
from typing import NamedTuple

_HUNK = re.compile(r"(?m)^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")


class Hunk(NamedTuple):
    old_start: int
    old_count: int
    new_start: int
    new_count: int


def hunks_of(diff: str) -> list[Hunk]:
    """Read the hunks of a diff without context. An empty side starts at the line before the gap."""
    return [Hunk(*(int(number or 1) for number in numbers)) for numbers in _HUNK.findall(diff)]


def changed_lines(hunks: list[Hunk]) -> set[int]:
    """Return the old lines that were changed, and those after which lines were inserted."""
    return {line for hunk in hunks for line in range(hunk.old_start, hunk.old_start + max(1, hunk.old_count))}


def earlier_line(hunks: list[Hunk], line: int) -> int:
    """Return the old line of a new one. A line that was written in between gets the start of its hunk."""
    shift = 0
    for hunk in hunks:
        if line < hunk.new_start + (not hunk.new_count):
            break
        if line < hunk.new_start + hunk.new_count:
            return hunk.old_start
        shift += hunk.old_count - hunk.new_count
    return line + shift
