"""Tells the author of a function that fails the check for its complexity what to do about it."""

from collections import Counter
from typing import NamedTuple

from query_core.comparison.subject import Subject
from query_core.findings.records import FindingRecord
from query_core.metrics.inner_functions import OWN_COMPLEXITY
from query_core.metrics.line_costs import line_costs
from query_core.metrics.refactorings import Extraction, extractions, guard_clause
from query_core.review.blame import earlier_value, tolerance
from query_core.settings.gate import FailOn

_NAMED_LINES = 4
_LEAST_SHARE_OF_EXCESS = 0.25


class _Step(NamedTuple):
    action: str
    complexity_after: int

    def sentence(self) -> str:
        return f"{self.action}, which lowers it to {self.complexity_after:,}."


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
    steps = _steps(found, int(value))
    if enough := [step for step in steps if step.complexity_after <= passing]:
        return [enough[0].sentence()]
    useful = [step for step in steps if value - step.complexity_after >= _LEAST_SHARE_OF_EXCESS * (value - passing)]
    best = [min(useful, key=lambda step: step.complexity_after).sentence()] if useful else []
    return best + _costliest_lines(found)


def _steps(found: FindingRecord, complexity: int) -> list[_Step]:
    """List single changes first, the most effective first. Extractions do not overlap, so their gains add up.

    An extraction is left out if its new function would break the rule itself.
    """
    snapshot, row, limit = found.snapshot, found.violation.node.row, found.violation.threshold or 0
    runs = [run for run in extractions(snapshot, row) or () if run.extracted_complexity <= limit]
    steps = [_extracting(runs[:count], complexity) for count in range(1, len(runs) + 1)]
    if guard := guard_clause(snapshot, row):
        step = _Step(f"Turn the condition at line {guard.line} into a guard clause", guard.complexity_after)
        steps.insert(int(bool(steps) and steps[0].complexity_after < step.complexity_after), step)
    return steps


def _extracting(runs: list[Extraction], complexity: int) -> _Step:
    *others, last = (f"{run.start_line}–{run.end_line}" for run in sorted(runs, key=lambda run: run.start_line))
    what = f"{', '.join(others)} and {last} into functions" if others else f"{last} into a function"
    return _Step(f"Extract lines {what}", complexity - sum(complexity - run.complexity_after for run in runs))


def _costliest_lines(found: FindingRecord) -> list[str]:
    costs = Counter[int]()
    for entry in line_costs(found.snapshot, found.violation.node.row) or ():
        costs[entry.line] += entry.cost
    named = [f"{line} (+{cost})" for line, cost in sorted(costs.most_common(_NAMED_LINES)) if cost > 1]
    return [f"The costliest {'lines are' if named[1:] else 'line is'} {', '.join(named)}."] if named else []
