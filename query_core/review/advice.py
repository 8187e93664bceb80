"""Tells the author of a function that fails the check for its complexity what to do about it."""

from collections import Counter

from query_core.comparison.subject import Subject
from query_core.contract.results import LineCost
from query_core.findings.records import FindingRecord
from query_core.metrics.inner_functions import OWN_COMPLEXITY
from query_core.metrics.line_costs import line_costs
from query_core.metrics.refactoring_steps import Step, refactoring_steps
from query_core.review.blame import earlier_value, tolerance
from query_core.settings.gate import FailOn

_NAMED_LINES = 4
_LEAST_SHARE_OF_EXCESS = 0.25


def passing_value(subject: Subject, found: FindingRecord, fail_on: FailOn) -> float | None:
    """Return the worst value at which a failing finding would pass."""
    violation = found.violation
    if found.status != "worsened" or fail_on == "any" or (before := earlier_value(subject, found)) is None:
        return violation.threshold
    allowed = tolerance(found) if fail_on == "regressed" else 0
    return before - allowed if violation.is_minimum else before + allowed


def advice(found: FindingRecord, passing: float | None) -> list[str]:
    """Name the smallest refactoring that is enough, or else the one that helps most and the costliest lines."""
    value = found.violation.value
    if found.violation.metric != OWN_COMPLEXITY or passing is None or value is None:
        return []
    steps = refactoring_steps(found.snapshot, found.violation.node.row, int(value), found.violation.threshold or 0)
    if enough := [step for step in steps if step.complexity_after <= passing]:
        return [_sentence(enough[0])]
    useful = [step for step in steps if value - step.complexity_after >= _LEAST_SHARE_OF_EXCESS * (value - passing)]
    best = [_sentence(min(useful, key=lambda step: step.complexity_after))] if useful else []
    return best + _costliest_lines(found)


def _sentence(step: Step) -> str:
    return f"{step.action}, which lowers it to {step.complexity_after:,}."


def _costliest_lines(found: FindingRecord) -> list[str]:
    """In an old error, only the edited part is named, because the author does not answer for the rest."""
    costs, before = Counter[int](), found.before if found.before and _costs(found.before) else None
    for entry in _edited_costs(found, before) if before else _costs(found):
        costs[entry.line] += entry.cost
    named = [f"{line} (+{cost})" for line, cost in sorted(costs.most_common(_NAMED_LINES)) if cost > 1]
    opening = "In the edited part, the" if before else "The"
    return [f"{opening} costliest {'lines are' if named[1:] else 'line is'} {', '.join(named)}."] if named else []


def _costs(found: FindingRecord) -> list[LineCost]:
    return line_costs(found.snapshot, found.violation.node.row) or []


def _edited_costs(found: FindingRecord, before: FindingRecord) -> list[LineCost]:
    """Leave out the costs that are the same as before and as far from the function's first line, or from its last."""
    span, old_span = (each.snapshot.tree.span(each.violation.node.row) for each in (found, before))
    shifts = span.start_line - old_span.start_line, span.end_line - old_span.end_line
    old = {(entry.line + shift, entry.cost, entry.construct) for entry in _costs(before) for shift in shifts}
    return [entry for entry in _costs(found) if (entry.line, entry.cost, entry.construct) not in old]
