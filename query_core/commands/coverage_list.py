from query_core.contract.arguments import Limit, Offset, Scope, SnapshotArguments
from query_core.contract.results import NodeRef, Result, Span
from query_core.coverage.lines import LineCoverage, line_coverage
from query_core.coverage.results import Covered, named_lines, spans
from query_core.dataset.coverage import NOT_IMPORTED
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.model.snapshot import Snapshot
from query_core.priorities.ranking import usable_history
from query_core.priorities.reasons import describe_rework
from query_core.priorities.untested import Untested, untested
from query_core.support.formatting import counted
from query_core.support.ids import in_scope

_FORMULA = "Ranked by how hard a function is, times how often people came back to it, times its uncovered share."
_WITHOUT_HISTORY = "Ranked by how hard a function is, times its uncovered share. How often it changes is not known."


class UntestedArguments(SnapshotArguments, kw_only=True):
    scope: Scope = ""
    offset: Offset = 0
    limit: Limit = 20


class UntestedFunction(Covered, kw_only=True):
    node: NodeRef
    score: float
    """It orders the rows of one snapshot, and has no unit."""
    complexity: float
    uncovered: list[Span]
    reasons: list[str]
    """Whole sentences on how hard it is and how it was reworked."""
    advice: str
    """One sentence that names the uncovered lines."""


class UntestedFunctions(Result, kw_only=True):
    snapshot_id: int
    measured: bool
    """False if no file in the scope has coverage that can be used."""
    method: str
    """How the rows were ranked, or why they could not be."""
    total: int
    rows: list[UntestedFunction]


@command("coverage.list", "Where tests are needed most: functions that are hard, often changed and not covered.")
def coverage_list(context: Context, args: UntestedArguments) -> UntestedFunctions:
    snapshot = context.snapshot(args.snapshot)
    coverage, scope = line_coverage(snapshot), snapshot.tree.require(args.scope)
    if coverage is None or not coverage.parts(scope):
        why = "No file here has coverage that can be used." if coverage else NOT_IMPORTED
        return UntestedFunctions(snapshot_id=snapshot.record.id, measured=False, method=why, total=0, rows=[])
    kept = [row for row in untested(snapshot) if in_scope(args.scope, snapshot.tree.id(row.node))]
    return UntestedFunctions(
        snapshot_id=snapshot.record.id,
        measured=True,
        method=_FORMULA if usable_history(snapshot) else _WITHOUT_HISTORY,
        total=len(kept),
        rows=[_row(snapshot, coverage, row) for row in kept[args.offset : args.offset + args.limit]],
    )


def _row(snapshot: Snapshot, coverage: LineCoverage, row: Untested) -> UntestedFunction:
    lines, uncovered = row.lines, spans(coverage, *coverage.parts(row.node))
    reasons = [f"Complexity {row.complexity:,}."]
    if row.rework and row.rework.last_time is not None:
        reasons.append(f"{describe_rework(row.rework).capitalize()}.")
    if lines.covered:
        advice = f"Tests miss {lines.missed:,} of its {counted(lines.total, 'line')}: {named_lines(uncovered)}."
    else:
        advice = f"No test runs {'its one line' if lines.total == 1 else f'any of its {lines.total:,} lines'}."
    return UntestedFunction(
        node=snapshot.tree.ref(row.node),
        score=row.score,
        complexity=row.complexity,
        covered=lines.covered,
        total=lines.total,
        share=lines.share,
        uncovered=uncovered,
        reasons=reasons,
        advice=advice,
    )
