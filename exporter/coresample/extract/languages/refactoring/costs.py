"""Adds up a function's cognitive complexity over ranges of its text."""

from bisect import bisect_left
from itertools import accumulate

from tree_sitter import Node

from coresample.extract.languages.complexity import Increment
from coresample.extract.languages.syntax import ParsedFile


class Costs:
    def __init__(self, file: ParsedFile, increments: list[Increment]) -> None:
        self._file = file
        self._increments = increments
        self._starts = [increment.node.start_byte for increment in increments]
        self._costs = [0, *accumulate(increment.cost for increment in increments)]
        self._nested = [0, *accumulate(int(increment.grows_with_level) for increment in increments)]
        self.total = self._costs[-1]

    def of(self, first: Node, last: Node) -> int:
        """Return what the code from one node to another adds to the function."""
        starts = self._starts
        return self._costs[bisect_left(starts, last.end_byte)] - self._costs[bisect_left(starts, first.start_byte)]

    def per_level(self, first: Node, last: Node) -> int:
        """Return how much less the code would cost if it were one level shallower."""
        start, end = self._range(first, last)
        return self._nested[end] - self._nested[start]

    def alone(self, first: Node, last: Node) -> int:
        """Return what some statements, which must have a cost, would cost as the body of a function."""
        start, end = self._range(first, last)
        increment = self._increments[start]
        level, functions = increment.level, self._file.functions
        callback = functions.innermost(increment.node.start_byte)
        while callback is not None and callback.start_byte >= first.start_byte:
            level, callback = level - 1, functions.enclosing(callback)
        return self._costs[end] - self._costs[start] - level * (self._nested[end] - self._nested[start])

    def _range(self, first: Node, last: Node) -> tuple[int, int]:
        return bisect_left(self._starts, first.start_byte), bisect_left(self._starts, last.end_byte)
