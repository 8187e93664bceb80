"""Finds which of a set of nodes contain a position. `Node.parent` is slower, since each step starts from the root."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import attrgetter

from tree_sitter import Node

_START, _END = attrgetter("start_byte"), attrgetter("end_byte")


def in_source_order(nodes: Iterable[Node]) -> list[Node]:
    """Return the distinct nodes in source order, each before those that it encloses."""
    return sorted(sorted(dict.fromkeys(nodes), key=_END, reverse=True), key=_START)


class Regions:
    def __init__(self, nodes: Iterable[Node]) -> None:
        self._nodes = in_source_order(nodes)
        self._starts = list(map(_START, self._nodes))
        self._ends = list(map(_END, self._nodes))
        self._parents: list[int] = []
        for index, start in enumerate(self._starts):
            self._parents.append(self._climb(index - 1, start))

    def innermost(self, position: int) -> Node | None:
        index = self._climb(bisect_right(self._starts, position) - 1, position)
        return self._nodes[index] if index >= 0 else None

    def enclosing(self, region: Node) -> Node | None:
        """Return the smallest region that encloses the given one, which must be in the set."""
        index = self._parents[self._nodes.index(region, bisect_left(self._starts, region.start_byte))]
        return self._nodes[index] if index >= 0 else None

    def holds(self, node: Node) -> bool:
        return self.innermost(node.start_byte) is not None

    def _climb(self, index: int, position: int) -> int:
        while index >= 0 and self._ends[index] <= position:
            index = self._parents[index]
        return index


def edges_of(spans: Iterable[tuple[int, int]]) -> list[int]:
    """Return where each run of overlapping spans starts and ends. A position after an odd number of those is in one."""
    edges: list[int] = []
    for start, end in sorted(spans):
        if edges and start < edges[-1]:
            edges[-1] = max(edges[-1], end)
        else:
            edges += start, end
    return edges
