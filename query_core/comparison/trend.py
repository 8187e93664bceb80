"""Judges whether code got better or worse between two snapshots.

Health decides. It cannot see hard code getting harder, so the share of severe lines and the hardest function are judged
too. Size and findings are reported, and are not judged.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from query_core.comparison.health import health_shares
from query_core.comparison.nodes import Comparison
from query_core.contract.results import Result
from query_core.coverage.lines import LINE_COVERAGE
from query_core.findings.records import findings_in, rules_not_run
from query_core.metrics.catalogue import metric_named
from query_core.metrics.columns import column
from query_core.metrics.health import HARD_ABOVE, OWN_COMPLEXITY, SEVERE_ABOVE, function_lines
from query_core.metrics.values import MetricReader
from query_core.model.nodes import DIRECTORY, SYMBOL, Node
from query_core.model.selection import Selection
from query_core.model.snapshot import Snapshot
from query_core.support.formatting import counted, percent
from query_core.support.rounding import rounded

Direction = Literal["better", "worse", "mixed", "same", "new", "unknown"]

_MIN_SHARE_CHANGE = 0.01
_MIN_COMPLEXITY_RATIO, _MIN_COMPLEXITY_POINTS = 0.1, 3


class Condition(Result, kw_only=True):
    loc: float | None
    findings: int | None
    """The number of findings from rules that do not read history. Null if no rule could be run."""
    total: float | None
    """The cognitive complexity of all its functions. Null for a symbol."""
    density: float | None
    """The cognitive complexity per 1,000 lines. Null for a symbol."""
    worst: float | None
    """The cognitive complexity of its most complex function, with inner functions included."""
    health: float | None
    """The share of its function lines that are fine. Null for a symbol."""
    severe: float | None
    """The share of its function lines that are severe. Null for a symbol."""
    severe_lines: int | None
    hardest: float | None
    """The own complexity of its hardest function."""
    coverage: float | None
    """The share of its lines that tests ran. It is shown, and not judged."""
    duplicated: float | None
    """The share of its lines of code that are in copied blocks. It is shown, and not judged."""


class Course(Result, kw_only=True):
    direction: Direction
    """`mixed` means that one measure got better and another got worse. Small changes are ignored."""
    summary: str
    moved: list[str]
    """What decided the direction: `health`, `severe`, `hardest`, or `function` for another that got much harder."""
    before: Condition | None
    now: Condition


class _Move(NamedTuple):
    measure: str
    is_better: bool
    clause: str


def condition(snapshot: Snapshot, node: Node, selection: Selection) -> Condition:
    """Measure a node. In a folder only code files count, for findings as for the other figures."""
    code = selection._replace(code_only=True)

    def read(name: str) -> float | None:
        return MetricReader(snapshot, name, code).value(node)

    is_symbol = node.table == SYMBOL
    loc, total = (read("symbol_loc"), None) if is_symbol else (read("loc"), read("cognitive_sum"))
    shares = None if is_symbol else health_shares(function_lines(snapshot, node, code))
    return Condition(
        loc=loc,
        findings=finding_count(snapshot, node, code if node.table == DIRECTORY else selection, timeless=True),
        total=total,
        density=rounded(1000 * total / loc, 1) if loc and total is not None else None,
        worst=read("symbol_cognitive" if is_symbol else "cognitive_max"),
        health=shares.fine if shares else None,
        severe=shares.severe if shares else None,
        severe_lines=shares.lines.severe if shares else None,
        hardest=read(OWN_COMPLEXITY),
        coverage=read(LINE_COVERAGE),
        duplicated=read("duplicated_share"),
    )


def finding_count(snapshot: Snapshot, node: Node, selection: Selection, *, timeless: bool = False) -> int | None:
    """Count our own findings on a node and below it, or return None if no rule could be run.

    `timeless` leaves out findings on history metrics, which come and go while the code stays the same.
    """
    if len(rules_not_run(snapshot)) == len(snapshot.rules):
        return None
    # Earlier snapshots have no tool findings, so counting those would show a rise that never happened.
    inside = (found for found in findings_in(snapshot, snapshot.tree.id(node)) if not found.tool_finding)
    return sum(
        selection.keeps(snapshot, found.violation.node) and not (timeless and _reads_history(found.violation.metric))
        for found in inside
    )


def trend_between(head: Snapshot, base: Snapshot, comparison: Comparison, node: Node, selection: Selection) -> Course:
    """Compare only the files that both snapshots read and checked, so that hiding code is not an improvement."""
    was, left_out = comparison.before(node), comparison.uncompared_in(node)
    if left_out and node.table != DIRECTORY:
        summary = "It was not analysed in the same way both times, so it cannot be compared."
        return Course(direction="unknown", summary=summary, moved=[], before=None, now=condition(head, node, selection))
    compared = selection.and_not(now for now, _ in left_out)
    now = condition(head, node, compared)
    if was is None:
        return Course(direction="new", summary="It did not exist then.", moved=[], before=None, now=now)
    before = condition(base, was, selection.and_not(then for _, then in left_out))
    moves = _moves(before, now)
    could_mislead = bool(now.severe_lines) and all(move.is_better for move in moves)
    harder = _much_harder_function(comparison, node, compared) if could_mislead else []
    # One function is enough to spoil "better". It is not enough to call steady code worse, so there it is only named.
    result = _judge(before, now, moves + harder if moves else [])
    if harder and not moves:
        result.summary += f" But {harder[0].clause}."
    if left_out:
        result.summary += f" This leaves out {counted(len(left_out), 'file')} not analysed in the same way both times."
    return result


def _moves(before: Condition, now: Condition) -> list[_Move]:
    """List the measures that changed enough to count."""
    moves, shares = [], [("health", "health", before.health, now.health)]
    # The share of severe lines also moves when other code is added or deleted, which says nothing about severe code.
    if ((now.severe or 0) - (before.severe or 0)) * ((now.severe_lines or 0) - (before.severe_lines or 0)) > 0:
        shares.append(("severe", "the share of severe lines", before.severe, now.severe))
    for measure, subject, was, value in shares:
        if was is not None and value is not None and rounded(abs(value - was)) >= _MIN_SHARE_CHANGE:
            clause = f"{subject} {'rose' if value > was else 'fell'} from {percent(was)} to {percent(value)}"
            moves.append(_Move(measure, (value > was) == (measure == "health"), clause))
    was, value = before.hardest, now.hardest
    if was is None or value is None or abs(value - was) < max(_MIN_COMPLEXITY_POINTS, _MIN_COMPLEXITY_RATIO * was):
        return moves
    # A function has no health, so it is judged by its complexity even while it is fine.
    if now.health is None or max(was, value) > HARD_ABOVE:
        subject = "its own complexity" if now.health is None else "the hardest function"
        moves.append(
            _Move("hardest", value < was, f"{subject} {'rose' if value > was else 'fell'} from {was:,} to {value:,}")
        )
    return moves


def _much_harder_function(comparison: Comparison, node: Node, selection: Selection) -> list[_Move]:
    """Name the function that gained most, if it gained more than it takes to make a new function severe."""
    head, earlier_rows = comparison.head, comparison.rows_before(SYMBOL)
    now, before = column(head, OWN_COMPLEXITY, SYMBOL), column(comparison.base, OWN_COMPLEXITY, SYMBOL)
    rises = [
        (value - was, was, value, row)
        for row in head.tree.symbol_range(node)
        if (value := now[row] or 0) > SEVERE_ABOVE and row in earlier_rows
        if (was := before[earlier_rows[row]]) is not None and value - was > SEVERE_ABOVE
        if selection.keeps(head, Node(SYMBOL, row))
    ]
    if not rises:
        return []
    _, was, value, row = max(rises)
    return [
        _Move("function", False, f"the complexity of {head.tree.symbols.names[row]} rose from {was:,} to {value:,}")
    ]


def _judge(before: Condition, now: Condition, moves: list[_Move]) -> Course:
    clauses, moved = [move.clause for move in moves], [move.measure for move in moves]
    better = [move.is_better for move in moves]
    direction: Direction = "same" if not moves else "better" if all(better) else "mixed" if any(better) else "worse"
    if before.hardest is None or now.hardest is None:
        direction, clauses = "unknown", ["it has no functions that were measured both times"]
    elif before.health is None or now.health is None:
        clauses = clauses or ["its own complexity is much as it was"]
    elif before.health == now.health:
        clauses.insert(0, f"health stayed at {percent(now.health)}")
    elif "health" not in moved:
        clauses.insert(0, f"health barely moved, from {percent(before.health)} to {percent(now.health)}")
    summary = "; ".join(clauses)
    return Course(
        direction=direction, summary=f"{summary[0].upper()}{summary[1:]}.", moved=moved, before=before, now=now
    )


@lru_cache(maxsize=512)
def _reads_history(metric: str | None) -> bool:
    return any(metric_named(name).family == "history" for name in (metric or "").split(" * "))
