"""Scores functions and files by how hard they are, multiplied by how much they were reworked.

`make backtest` measures the formula against the fixes that came later. Run it after changing any constant here or in
`rework.py`, and update docs/accuracy.md.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from query_core.dataset.sections import CommitKinds, FunctionChanges
from query_core.metrics.columns import column, has_metric
from query_core.metrics.health import HARD_ABOVE, OWN_COMPLEXITY
from query_core.model.history import History
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.priorities.rework import Rework, file_rework, function_rework
from query_core.support.memoization import memoized
from query_core.support.roles import NON_PRODUCTION_ROLES
from query_core.support.rounding import rounded

Grain = Literal["function", "file"]
Evidence = Literal["own", "file", "none"]

# A function that health counts as fine is not worth refactoring, however often it changes.
MIN_COMPLEXITY = HARD_ABOVE + 1
# Code that is younger than this gets only a part of its score, because it is still being written.
SETTLED_DAYS = 60
# Every file starts with this much rework, so that the files which nobody touched are still ordered by difficulty.
_BASE_REWORK = 1
# Templates, tables and declarations have no branches and still need fixes, so a file's length adds to its difficulty.
_LINES_PER_POINT = 5


class Priority(Struct, frozen=True, gc=False):
    node: Node
    score: float
    complexity: float
    evidence: Evidence = "none"
    rework: Rework | None = None
    """The node's own rework, or that of its file if `evidence` says so."""


def can_rank(snapshot: Snapshot) -> bool:
    """Return whether the snapshot has the facts that the ranking needs. One from an earlier version does not."""
    # A snapshot that has no functions stores neither complexity, whichever version made it.
    has_complexity = has_metric(snapshot, OWN_COMPLEXITY) or not has_metric(snapshot, "symbol_cognitive")
    return has_complexity and (snapshot.history is None or CommitKinds in snapshot.sections)


@memoized
def usable_history(snapshot: Snapshot) -> History | None:
    """Return the history if it shows any rework. That of a first commit, or of a clone of depth 1, shows none."""
    history = snapshot.history if can_rank(snapshot) else None
    return history if history and any(rework.weight for rework in file_rework(snapshot, history)) else None


@memoized
def priorities(snapshot: Snapshot, grain: Grain) -> list[Priority]:
    """List the ranked nodes by falling score, and then by id."""
    if not can_rank(snapshot):
        return []
    rows = _files(snapshot) if grain == "file" else _functions(snapshot)
    return sorted(rows, key=lambda row: (-row.score, snapshot.tree.id(row.node)))


def maturity(rework: Rework) -> float:
    """Return the share of its score that code of this age gets. Code that was written today counts as a day old."""
    return 1 if rework.age_days is None else min(1, max(1, rework.age_days) / SETTLED_DAYS)


def _files(snapshot: Snapshot) -> Iterator[Priority]:
    history, files = usable_history(snapshot), snapshot.tree.files
    totals, lengths = column(snapshot, "cognitive_sum", FILE), column(snapshot, "loc", FILE)
    for file in (file for file, language in enumerate(files.languages) if language):
        node, total = Node(FILE, file), totals[file] or 0
        is_ranked = files.roles[file] not in NON_PRODUCTION_ROLES
        difficulty = total + (lengths[file] or 0) / _LINES_PER_POINT if is_ranked else 0
        if history is None:
            yield Priority(node, rounded(difficulty), total)
        else:
            rework = file_rework(snapshot, history)[file]
            score = difficulty * (_BASE_REWORK + rework.weight) * maturity(rework)
            yield Priority(node, rounded(score), total, "own", rework)


def _functions(snapshot: Snapshot) -> Iterator[Priority]:
    history, tree = usable_history(snapshot), snapshot.tree
    table = snapshot.sections.get(FunctionChanges)
    followed = set(table.measured_files if table else ())
    for symbol, complexity in enumerate(column(snapshot, OWN_COMPLEXITY, SYMBOL)):
        if (
            not complexity
            or complexity < MIN_COMPLEXITY
            or tree.role(node := Node(SYMBOL, symbol)) in NON_PRODUCTION_ROLES
        ):
            continue
        file = tree.file_of(node)
        if history is None:
            yield Priority(node, rounded(complexity), complexity)
        elif file in followed:
            if (own := function_rework(snapshot, history).get(symbol)) and own.weight:
                yield Priority(node, rounded(complexity * own.weight * maturity(own)), complexity, "own", own)
        elif (rework := file_rework(snapshot, history)[file]).commits:
            # Traced functions have about a year of history, so an estimate from more than that would outrank them.
            share = min(1, tree.symbols.line_counts[symbol] / (column(snapshot, "loc", FILE)[file] or 1))
            yield Priority(
                node, rounded(complexity * rework.recent_weight * share * maturity(rework)), complexity, "file", rework
            )
