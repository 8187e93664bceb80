"""Ranks functions by their need of tests: how hard they are, how often they change, and how little of them runs."""

from typing import NamedTuple

from query_core.coverage.lines import Tally, line_coverage, lines_of
from query_core.dataset.sections import FunctionChanges
from query_core.metrics.columns import column
from query_core.metrics.health import OWN_COMPLEXITY
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.priorities.ranking import usable_history
from query_core.priorities.rework import Rework, function_rework
from query_core.support.memoization import memoized
from query_core.support.roles import NON_PRODUCTION_ROLES
from query_core.support.rounding import rounded


class Untested(NamedTuple):
    node: Node
    score: float
    complexity: float
    lines: Tally
    rework: Rework | None


@memoized
def untested(snapshot: Snapshot) -> list[Untested]:
    """List the functions of production code that have uncovered lines, by falling score."""
    coverage, tree = line_coverage(snapshot), snapshot.tree
    if coverage is None:
        return []
    history = usable_history(snapshot) if FunctionChanges in snapshot.sections else None
    reworked, rows = function_rework(snapshot, history) if history else {}, []
    for symbol, complexity in enumerate(column(snapshot, OWN_COMPLEXITY, SYMBOL)):
        node = Node(SYMBOL, symbol)
        if complexity is None or coverage.state(tree.file_of(node)) != "measured":
            continue
        if tree.role(node) not in NON_PRODUCTION_ROLES and (lines := lines_of(snapshot, node)).missed:
            rework = reworked.get(symbol)
            score = (1 + complexity) * (1 + (rework.weight if rework else 0)) * lines.missed / lines.total
            rows.append(Untested(node, rounded(score), complexity, lines, rework))
    return sorted(rows, key=lambda row: (-row.score, -row.lines.missed, tree.id(row.node)))
