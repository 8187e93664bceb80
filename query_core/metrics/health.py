"""Measures health: the share of function lines that are in functions which are easy to follow.

A function is fine, hard or severe by its own cognitive complexity. Each line counts once, for the innermost function
around it. Lines outside any function do not count, and neither do tests that are written inside a source file.
"""

from itertools import compress
from typing import NamedTuple

from query_core.dataset.sections import TEST, SymbolMetrics
from query_core.model.nodes import Node
from query_core.model.selection import Selection, kept_files
from query_core.model.snapshot import Snapshot
from query_core.support.memoization import memoized
from query_core.support.rounding import share

HARD_ABOVE, SEVERE_ABOVE = 10, 25
OWN_COMPLEXITY = "symbol_own_cognitive"

_NOT_COUNTED, _FINE, _HARD, _SEVERE = range(4)


class FunctionLines(NamedTuple):
    fine: int = 0
    hard: int = 0
    severe: int = 0

    @property
    def total(self) -> int:
        return self.fine + self.hard + self.severe

    @property
    def health(self) -> float | None:
        """Return the share of fine lines, or None if there are no lines. It is 1 only if every line is fine."""
        if not self.total:
            return None
        return 1 if self.fine == self.total else min(share(self.fine, self.total), 0.999)


def has_health(snapshot: Snapshot) -> bool:
    return OWN_COMPLEXITY in snapshot.sections[SymbolMetrics].columns


def function_lines(snapshot: Snapshot, node: Node, selection: Selection) -> FunctionLines:
    """Add up the lines of the selected files in a folder, or give those of one file."""
    files = snapshot.tree.file_range(node)
    rows = slice(files.start, files.stop)
    selected = compress(_lines_by_file(snapshot)[rows], kept_files(snapshot, selection)[rows])
    return FunctionLines(*map(sum, zip(*selected, strict=True)))


def file_health(snapshot: Snapshot) -> list[float | None]:
    return [lines.health for lines in _lines_by_file(snapshot)]


@memoized
def _lines_by_file(snapshot: Snapshot) -> list[FunctionLines]:
    tree = snapshot.tree
    if not has_health(snapshot):
        return [FunctionLines()] * len(tree.files.ids)
    symbols, scores = tree.symbols, snapshot.sections[SymbolMetrics].columns[OWN_COMPLEXITY]

    def of_file(file: int) -> FunctionLines:
        skipped_flag = 0 if tree.files.roles[file] == "test" else TEST
        return _count_lines(
            [
                (symbols.line_counts[row], _NOT_COUNTED if symbols.flags[row] & skipped_flag else _band(score), start)
                for row in range(tree.first_symbols[file], tree.first_symbols[file + 1])
                if (score := scores[row]) is not None and (start := symbols.start_lines[row])
            ]
        )

    return list(map(of_file, range(len(tree.files.ids))))


def _band(complexity: float) -> int:
    return _SEVERE if complexity > SEVERE_ABOVE else _HARD if complexity > HARD_ABOVE else _FINE


def _count_lines(functions: list[tuple[int, int, int]]) -> FunctionLines:
    """Count the lines in each band, given each function's length, band and first line.

    Longer functions mark their lines first, so that inner functions overwrite them. Of two functions on the same
    lines, the worse one wins.
    """
    bands = bytearray(max((start + length for length, _, start in functions), default=0))
    for length, band, start in sorted(functions, key=lambda function: (-function[0], function[1])):
        bands[start : start + length] = bytes((band,)) * length
    return FunctionLines(bands.count(_FINE), bands.count(_HARD), bands.count(_SEVERE))
