"""Chooses, among overlapping groups of copies, those that each tell something new.

A group tells nothing new if larger groups hold each of its copies, and already link them all to one another.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

# A group with one more copy goes before a group that is up to this many tokens longer.
_TOKENS_FOR_A_COPY = 12
_HELD_SHARE = 0.75
_LINES_OF_A_CELL = 16


class Span(NamedTuple):
    file: int
    start: int
    end: int


def distinct_groups(groups: Sequence[Sequence[Span]], tokens: Sequence[int]) -> list[int]:
    """Return the indexes of the groups to keep. A group of fewer than two copies is never kept."""
    cells: dict[tuple[int, int], list[tuple[Span, int]]] = defaultdict(list)

    def holders(span: Span) -> set[int]:
        near = cells.get((span.file, (span.start + span.end) // 2 // _LINES_OF_A_CELL), ())
        needed = _HELD_SHARE * (span.end - span.start + 1)
        return {group for other, group in near if min(span.end, other.end) - max(span.start, other.start) + 1 >= needed}

    kept = []
    for index in sorted(range(len(groups)), key=lambda row: -tokens[row] - _TOKENS_FOR_A_COPY * len(groups[row])):
        if len(groups[index]) > 1 and not _are_linked(list(map(holders, groups[index]))):
            kept.append(index)
            for span in groups[index]:
                for cell in range(span.start // _LINES_OF_A_CELL, span.end // _LINES_OF_A_CELL + 1):
                    cells[span.file, cell].append((span, index))
    return sorted(kept)


def _are_linked(holders: list[set[int]]) -> bool:
    """Return whether a chain of shared holders leads from the first copy to every other."""
    if not all(holders):
        return False
    reached, waiting = set(holders[0]), holders[1:]
    while waiting:
        unlinked = []
        for own in waiting:
            if reached.isdisjoint(own):
                unlinked.append(own)
            else:
                reached |= own
        if len(unlinked) == len(waiting):
            return False
        waiting = unlinked
    return True
