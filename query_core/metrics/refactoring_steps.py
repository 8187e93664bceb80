"""Puts a function's extractions and its guard clause into words, as steps that a person can take."""

from math import inf
from typing import NamedTuple

from query_core.contract.results import Span
from query_core.metrics.refactorings import Extraction, extractions, guard_clause
from query_core.model.snapshot import Snapshot


class Step(NamedTuple):
    span: Span
    action: str
    complexity_after: int


def refactoring_steps(snapshot: Snapshot, symbol: int, complexity: int, limit: float = inf) -> list[Step]:
    """List the single changes, the more effective first, and then several extractions together.

    An extraction is left out if its new function would be over `limit`.
    """
    runs = [run for run in extractions(snapshot, symbol) or () if run.extracted_complexity <= limit]
    steps = [_extracting(runs[:count], complexity) for count in range(1, len(runs) + 1)]
    if guard := guard_clause(snapshot, symbol):
        span = Span(start_line=guard.line, end_line=guard.end_line)
        step = Step(span, f"Turn the condition at line {guard.line} into a guard clause", guard.complexity_after)
        steps.insert(int(bool(steps) and steps[0].complexity_after < step.complexity_after), step)
    return steps


def _extracting(runs: list[Extraction], complexity: int) -> Step:
    """Extractions do not overlap, so their gains add up."""
    *others, last = (f"{run.start_line}–{run.end_line}" for run in sorted(runs, key=lambda run: run.start_line))
    what = f"{', '.join(others)} and {last} into functions" if others else f"{last} into a function"
    after = complexity - sum(complexity - run.complexity_after for run in runs)
    return Step(Span(start_line=runs[0].start_line, end_line=runs[0].end_line), f"Extract lines {what}", after)
