"""Reads what each line adds to a function's own cognitive complexity, and finds the lines that add the most."""

from bisect import bisect_left
from itertools import accumulate

from query_core.contract.results import LineCost, Span
from query_core.dataset.complexity import LineCosts
from query_core.metrics.inner_functions import functions_in
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.support.memoization import memoized

BLOCK_LINES = 30


def line_costs(snapshot: Snapshot, symbol: int) -> list[LineCost] | None:
    """Return a symbol's costs in the order of their lines, or None if the snapshot did not measure them."""
    table = snapshot.sections.get(LineCosts)
    if table is None:
        return None
    first_line, starts = snapshot.tree.symbols.start_lines[symbol], _first_rows(snapshot)
    return [
        LineCost(line=first_line + table.line_offsets[row], cost=table.costs[row], construct=table.constructs[row])
        for row in range(starts[symbol], starts[symbol + 1])
    ]


def line_costs_in(snapshot: Snapshot, node: Node) -> list[LineCost] | None:
    """Return the costs of a file or a symbol together with those of all functions inside it, in line order."""
    if LineCosts not in snapshot.sections:
        return None
    symbols = [*([node] if node.table == SYMBOL else []), *functions_in(snapshot, node)]
    costs = (entry for symbol in symbols for entry in line_costs(snapshot, symbol.row) or ())
    return sorted(costs, key=lambda entry: entry.line)


def costliest_block(function: Span, costs: list[LineCost], size: int = BLOCK_LINES) -> Span | None:
    """Return the `size` consecutive lines that cost the most, or all of a function that is no longer.

    The block starts on a line that has a cost. Of equally costly blocks, the first is chosen.
    """
    if not costs:
        return None
    if function.end_line - function.start_line < size:
        return function
    lines = [entry.line for entry in costs]
    totals = [0, *accumulate(entry.cost for entry in costs)]
    best = max(range(len(lines)), key=lambda index: totals[bisect_left(lines, lines[index] + size)] - totals[index])
    return Span(start_line=lines[best], end_line=min(function.end_line, lines[best] + size - 1))


@memoized
def _first_rows(snapshot: Snapshot) -> list[int]:
    return [0, *accumulate(snapshot.sections[LineCosts].counts)]
