"""Whether code got better or worse between two snapshots."""

from functools import lru_cache
from typing import Literal

from query_core.contract.results import Result
from query_core.findings.found import findings_in, rules_not_run
from query_core.metrics.catalogue import metric_named
from query_core.metrics.values import Gauge
from query_core.model.nodes import SYMBOL, Node
from query_core.model.selection import Selection
from query_core.model.snapshot import Snapshot
from query_core.rounding import rounded

Direction = Literal["better", "worse", "mixed", "same", "new", "unknown"]

_LEAST_SHARE, _LEAST_POINTS = 0.05, 3
_MEASURES = {"findings": "findings", "density": "complexity per 1,000 lines", "worst": "the hardest function"}


class Condition(Result, kw_only=True):
    loc: float | None
    findings: int | None
    """Of the rules that do not read history. Null if none could be run."""
    total: float | None
    """The cognitive complexity of all its functions. Null for a symbol."""
    density: float | None
    """Cognitive complexity per 1,000 lines. Null for a symbol."""
    worst: float | None
    """The complexity of the hardest function."""


class Course(Result, kw_only=True):
    direction: Direction
    """`mixed` if one measure rose and another fell. Size is not judged, nor is a small change of complexity."""
    summary: str
    moved: list[str]
    """The measures that decide it."""
    before: Condition | None
    now: Condition


def condition(snapshot: Snapshot, node: Node, selection: Selection) -> Condition:
    def read(name: str) -> float | None:
        return Gauge(snapshot, name, selection._replace(code_only=True)).value(node)

    found = finding_count(snapshot, node, selection, timeless=True)
    if node.table == SYMBOL:
        return Condition(
            loc=read("symbol_loc"), findings=found, total=None, density=None, worst=read("symbol_cognitive")
        )
    loc, total = read("loc"), read("cognitive_sum")
    density = rounded(1000 * total / loc, 1) if loc and total is not None else None
    return Condition(loc=loc, findings=found, total=total, density=density, worst=read("cognitive_max"))


def finding_count(snapshot: Snapshot, node: Node, selection: Selection, *, timeless: bool = False) -> int | None:
    """`timeless` leaves out findings on history, which come and go while the code stays the same."""
    if len(rules_not_run(snapshot)) == len(snapshot.rules):
        return None
    # Earlier snapshots have no imported findings, so counting them would show a rise that never was.
    inside = (found for found in findings_in(snapshot, snapshot.tree.id(node)) if not found.imported)
    return sum(
        selection.keeps(snapshot, found.violation.node) and not (timeless and _reads_history(found.violation.metric))
        for found in inside
    )


def course(before: Condition | None, now: Condition) -> Course:
    if before is None:
        return Course(direction="new", summary="It did not exist then.", moved=[], before=None, now=now)
    rises, clauses = dict[str, bool](), []
    pairs = {name: (getattr(before, name), getattr(now, name)) for name in _MEASURES}
    for name, (was, value) in pairs.items():
        if was is not None and value is not None and _counts(name, was, value, (now.total or 0) - (before.total or 0)):
            rises[name] = value > was
            clauses.append(f"{_MEASURES[name]} {'rose' if value > was else 'fell'} from {was:,} to {value:,}")
    direction: Direction
    if rises:
        direction = "worse" if all(rises.values()) else "mixed" if any(rises.values()) else "better"
        summary = "; ".join(clauses)
    elif None in pairs["density"] and None in pairs["worst"]:
        direction, summary = "unknown", "it has no code to judge"
    else:
        direction, summary = "same", "findings and complexity are much as they were"
    return Course(
        direction=direction, summary=f"{summary[0].upper()}{summary[1:]}.", moved=list(rises), before=before, now=now
    )


def _counts(name: str, was: float, value: float, total_change: float) -> bool:
    """Density also moves when plain lines come or go, so it counts only if complexity itself moved the same way."""
    if name == "findings":
        return value != was
    points = abs(value - was) if name == "worst" else total_change if value > was else -total_change
    return abs(value - was) >= _LEAST_SHARE * was and value != was and points >= _LEAST_POINTS


@lru_cache(maxsize=512)
def _reads_history(metric: str | None) -> bool:
    return any(metric_named(name).family == "history" for name in (metric or "").split(" * "))
