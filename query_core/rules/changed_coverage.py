"""Reports the files with uncovered changed lines, if tests run too small a share of all changed lines together."""

from collections.abc import Iterator

from query_core.coverage.changed import ChangedLines, changed_parts, recorded_changes
from query_core.coverage.lines import line_coverage
from query_core.coverage.results import named_lines, spans
from query_core.dataset.coverage import NOT_IMPORTED, Coverage, CoverageChanges
from query_core.model.nodes import FILE, Node
from query_core.model.snapshot import Snapshot
from query_core.rules.common import Violation, rule_applies
from query_core.settings.rules import ChangedCoverageMin
from query_core.support.formatting import counted, percent
from query_core.support.rounding import product


def describe(rule: ChangedCoverageMin) -> str:
    return f"Tests must run at least {percent(rule.min)} of the lines that a change adds or edits."


def why_not_run(rule: ChangedCoverageMin, snapshot: Snapshot) -> str | None:
    if Coverage not in snapshot.sections:
        return NOT_IMPORTED
    return None if CoverageChanges in snapshot.sections else "It judges a change, and needs `--base`."


def check(rule: ChangedCoverageMin, snapshot: Snapshot) -> Iterator[Violation]:
    return shortfalls(rule, snapshot, recorded_changes(snapshot))


def shortfalls(rule: ChangedCoverageMin, snapshot: Snapshot, changes: ChangedLines) -> Iterator[Violation]:
    coverage = line_coverage(snapshot)
    assert coverage
    files = (file for file in sorted(changes) if rule_applies(rule, snapshot, Node(FILE, file)))
    parts = changed_parts(coverage, changes, map(coverage.whole, files))
    lines = coverage.lines(*parts)
    if lines.total < rule.min_lines or lines.covered >= product([rule.min, lines.total]):
        return
    overall = f"{lines.covered:,} of {counted(lines.total, 'changed line')}"
    for part in parts:
        if uncovered := spans(coverage, part):
            message = f"No test runs {named_lines(uncovered)}. In all, tests run {overall}, under {percent(rule.min)}"
            yield Violation(Node(FILE, part.file), message, flagged=tuple(uncovered))
