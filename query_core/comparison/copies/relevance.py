"""Chooses which of a group's copies a warning names, since a group may have thousands."""

from bisect import bisect_left
from collections.abc import Sequence

from query_core.dataset.copy_changes import Block

MOST_OTHERS = 10


def nearest(others: Sequence[Block], copy: Block) -> list[Block]:
    """Return the few of these sorted blocks that are nearest to a copy, starting with those in its own file."""
    place = bisect_left(others, copy)
    near = others[max(0, place - MOST_OTHERS) : place + MOST_OTHERS]
    by_distance = sorted(near, key=lambda block: (abs(block.file - copy.file), abs(block.start_line - copy.start_line)))
    return by_distance[:MOST_OTHERS]
