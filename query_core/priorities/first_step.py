"""Suggests the first thing to do about a ranked function or file."""

from query_core.contract.results import NodeRef, Result, Span
from query_core.coverage.lines import line_coverage
from query_core.coverage.results import named_lines, spans
from query_core.metrics.columns import column
from query_core.metrics.health import OWN_COMPLEXITY
from query_core.metrics.line_costs import BLOCK_LINES, costliest_block, line_costs
from query_core.metrics.refactoring_steps import refactoring_steps
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.priorities.ranking import MIN_COMPLEXITY, Priority, priorities
from query_core.support.memoization import memoized

# A change that leaves a function nine tenths as hard as it was is no place to start.
_LEAST_SHARE_GAINED = 0.1
_STANDS_OUT = 1.4
_SAFE_COVERAGE = 0.8


class FirstStep(Result, kw_only=True):
    node: NodeRef
    """The function to work on. For a file, it is the one that ranks highest, or else the hardest."""
    span: Span
    text: str
    """It says what to do with those lines. `complexity.explain` has the details."""
    tests_first: bool | None
    """Whether too little of the function is covered to refactor it safely. `text` then starts with the tests to write,
    and `span` is the first of their lines. Null if its coverage was not measured."""


def first_step(snapshot: Snapshot, priority: Priority) -> FirstStep | None:
    """Return the first step, or None for a file that is not ranked or has no hard function."""
    is_function = priority.node.table == SYMBOL
    function = priority.node if is_function else _function_to_start_with(snapshot, priority)
    step = function and (_best_refactoring(snapshot, function) or _costliest_lines(snapshot, function))
    if not function or not step:
        return None
    node, (span, text) = snapshot.tree.ref(function), step
    uncovered = _lines_to_test(snapshot, function, span)
    if uncovered:
        span, text = uncovered[0], f"Write tests for {named_lines(uncovered)} before refactoring. Then {_lowered(text)}"
    return FirstStep(
        node=node,
        span=span,
        text=text if is_function else f"In {node.name}, {_lowered(text)}",
        tests_first=None if uncovered is None else bool(uncovered),
    )


def _lowered(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]


def _lines_to_test(snapshot: Snapshot, function: Node, touched: Span) -> list[Span] | None:
    """Return the uncovered lines if the function, or the lines to change, have too many. None means not measured."""
    coverage = line_coverage(snapshot)
    if coverage is None or not (parts := coverage.parts(function)) or not parts[0].rows:
        return None
    for part in (parts[0], coverage.within(parts[0], [range(touched.start_line, touched.end_line + 1)])):
        lines = coverage.lines(part)
        if lines.covered < _SAFE_COVERAGE * lines.total:
            return spans(coverage, part)
    return []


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
    """Describe the smallest change that is worth making: the best single one, or else all extractions together."""
    now = int(column(snapshot, OWN_COMPLEXITY, SYMBOL)[function.row] or 0)
    for span, action, after in refactoring_steps(snapshot, function.row, now):
        if now - after >= _LEAST_SHARE_GAINED * now:
            return span, f"{action}, which lowers the complexity from {now:,} to {after:,}."
    return None


def _costliest_lines(snapshot: Snapshot, function: Node) -> tuple[Span, str] | None:
    """Point at the block that costs the most, if it costs clearly more than its share of the lines."""
    costs = line_costs(snapshot, function.row)
    if not costs:
        return None
    whole = Span(start_line=costs[0].line, end_line=costs[-1].line)
    length, total = whole.end_line - whole.start_line + 1, sum(entry.cost for entry in costs)
    size = min(BLOCK_LINES, max(1, length // 3))
    block = costliest_block(whole, costs, size) or whole
    cost = sum(entry.cost for entry in costs if block.start_line <= entry.line <= block.end_line)
    if length > 1 and cost / total < _STANDS_OUT * size / length:
        return whole, f"Split it into steps: its complexity of {total:,} is spread evenly over {_lines(whole)}."
    return block, f"Simplify {_lines(block)}, with {cost:,} of its complexity of {total:,}."


def _lines(span: Span) -> str:
    return f"line {span.start_line}" if span.start_line == span.end_line else f"lines {span.start_line}–{span.end_line}"
