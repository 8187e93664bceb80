"""Suggests the first thing to do about a ranked function or file."""

from collections import Counter

from query_core.contract.results import NodeRef, Result, Span
from query_core.metrics.columns import column
from query_core.metrics.health import OWN_COMPLEXITY
from query_core.metrics.line_costs import BLOCK_LINES, costliest_block, line_costs
from query_core.metrics.refactorings import extractions, guard_clause
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.priorities.ranking import MIN_COMPLEXITY, Priority, priorities
from query_core.support.memoization import memoized


class FirstStep(Result, kw_only=True):
    node: NodeRef
    """The function to work on. For a file, it is the one that ranks highest, or else the hardest."""
    span: Span
    text: str
    """One sentence that says what to do with those lines. `complexity.explain` has the details."""


def first_step(snapshot: Snapshot, priority: Priority) -> FirstStep | None:
    """Return the first step, or None for a file that is not ranked or has no hard function."""
    is_function = priority.node.table == SYMBOL
    function = priority.node if is_function else _function_to_start_with(snapshot, priority)
    step = function and (_best_refactoring(snapshot, function) or _costliest_lines(snapshot, function))
    if not function or not step:
        return None
    node, (span, text) = snapshot.tree.ref(function), step
    return FirstStep(node=node, span=span, text=text if is_function else f"In {node.name}, {text[0].lower()}{text[1:]}")


def _function_to_start_with(snapshot: Snapshot, file: Priority) -> Node | None:
    ranks, complexities = _function_ranks(snapshot), column(snapshot, OWN_COMPLEXITY, SYMBOL)
    hard = [row for row in snapshot.tree.symbol_range(file.node) if (complexities[row] or 0) >= MIN_COMPLEXITY]
    if not hard or not file.score:
        return None
    return Node(SYMBOL, min(hard, key=lambda row: (ranks.get(row, len(ranks)), -(complexities[row] or 0))))


@memoized
def _function_ranks(snapshot: Snapshot) -> dict[int, int]:
    return {priority.node.row: rank for rank, priority in enumerate(priorities(snapshot, "function"))}


def _best_refactoring(snapshot: Snapshot, function: Node) -> tuple[Span, str] | None:
    """Describe the best extraction or the guard clause, whichever leaves the function simpler."""
    now = column(snapshot, OWN_COMPLEXITY, SYMBOL)[function.row]
    extraction = next(iter(extractions(snapshot, function.row) or ()), None)
    guard = guard_clause(snapshot, function.row)
    if guard and (not extraction or guard.complexity_after <= extraction.complexity_after):
        span, after = Span(start_line=guard.line, end_line=guard.end_line), guard.complexity_after
        action = f"Turn the condition at line {guard.line} into a guard clause"
    elif extraction:
        span, after = Span(start_line=extraction.start_line, end_line=extraction.end_line), extraction.complexity_after
        action = f"Extract lines {span.start_line}–{span.end_line} into a function"
    else:
        return None
    return span, f"{action}, which lowers the complexity from {now:,} to {after:,}."


def _costliest_lines(snapshot: Snapshot, function: Node) -> tuple[Span, str] | None:
    """Point at the block that costs the most, or at one line if that block would be most of the function."""
    costs = line_costs(snapshot, function.row) or []
    block, total = costliest_block(snapshot.tree.span(function.row), costs), sum(entry.cost for entry in costs)
    if block is None:
        return None
    if snapshot.tree.symbols.line_counts[function.row] > 2 * BLOCK_LINES:
        cost = sum(entry.cost for entry in costs if block.start_line <= entry.line <= block.end_line)
        lines = f"lines {block.start_line}–{block.end_line}"
        return block, f"Simplify {lines}, which account for {cost:,} of its complexity of {total:,}."
    by_line: Counter[int] = Counter()
    for entry in costs:
        by_line[entry.line] += entry.cost
    [(line, cost)] = by_line.most_common(1)
    text = f"Simplify line {line}, which accounts for {cost:,} of its complexity of {total:,}."
    return Span(start_line=line, end_line=line), text
