"""Tells the author of a function that fails the check for its complexity what to do about it."""

from collections import Counter
from typing import NamedTuple

from query_core.comparison.subject import Subject
from query_core.findings.records import FindingRecord
from query_core.metrics.inner_functions import OWN_COMPLEXITY
from query_core.metrics.line_costs import line_costs
from query_core.metrics.refactorings import extractions, guard_clause
from query_core.review.blame import earlier_value, tolerance
from query_core.settings.gate import FailOn

_NAMED_LINES = 4


class _Step(NamedTuple):
    action: str
    complexity_after: int


def passing_value(subject: Subject, found: FindingRecord, fail_on: FailOn) -> float | None:
    """Return the worst value at which a failing finding would pass."""
    violation = found.violation
    if found.status != "worsened" or fail_on == "any" or (before := earlier_value(subject, found)) is None:
        return violation.threshold
    allowed = tolerance(found) if fail_on == "regressed" else 0
    return before - allowed if violation.is_minimum else before + allowed


def advice(found: FindingRecord, passing: float | None) -> list[str]:
    """Name the refactoring that helps the most, and the costliest lines unless that alone is enough."""
    if found.violation.metric != OWN_COMPLEXITY or passing is None:
        return []
    best = min(_steps(found), key=lambda step: step.complexity_after, default=None)
    sentences = [f"{best.action}, which lowers it to {best.complexity_after:,}."] if best else []
    return sentences if best and best.complexity_after <= passing else sentences + _costliest_lines(found)


def _steps(found: FindingRecord) -> list[_Step]:
    """Leave out an extraction whose new function would break the rule itself."""
    snapshot, row = found.snapshot, found.violation.node.row
    steps = [
        _Step(f"Extract lines {each.start_line}–{each.end_line} into a function", each.complexity_after)
        for each in extractions(snapshot, row) or ()
        if each.extracted_complexity <= (found.violation.threshold or 0)
    ]
    if guard := guard_clause(snapshot, row):
        steps.append(_Step(f"Turn the condition at line {guard.line} into a guard clause", guard.complexity_after))
    return steps


def _costliest_lines(found: FindingRecord) -> list[str]:
    costs = Counter[int]()
    for entry in line_costs(found.snapshot, found.violation.node.row) or ():
        costs[entry.line] += entry.cost
    named = [f"{line} (+{cost})" for line, cost in sorted(costs.most_common(_NAMED_LINES)) if cost > 1]
    return [f"The costliest {'lines are' if named[1:] else 'line is'} {', '.join(named)}."] if named else []
