"""Defines the table `findings`."""

from collections.abc import Callable
from typing import Any

from query_core.execution.context import Context
from query_core.findings.records import FindingRecord, findings, rules_not_run
from query_core.model.snapshot import Snapshot
from query_core.tables.definition import Column, Table, Values


def check_rules(context: Context, snapshot: Snapshot) -> None:
    for skipped in rules_not_run(snapshot):
        context.warn(f"The rule `{skipped.rule}` has no findings, as it was not run: {skipped.reason.rstrip('.')}.")


def _each(value: Callable[[FindingRecord], Any]) -> Callable[[Snapshot], Values]:
    return lambda snapshot: list(map(value, findings(snapshot)))


def _line(finding: FindingRecord) -> int | None:
    violation = finding.violation
    span = violation.flagged[0] if violation.flagged else finding.snapshot.tree.ref(violation.node).span
    return span.start_line if span else None


# fmt: off
_COLUMNS = [
    Column("id", "text", "The finding's id.", _each(lambda finding: finding.id), "finding"),
    Column("rule", "text", "The id of the rule that is broken.", _each(lambda finding: finding.rule.id)),
    Column("tool", "text", "The tool that reported it. Our own rules have `check`.",
           _each(lambda finding: finding.tool)),
    Column("severity", "text", "`error`, `warning` or `info`.", _each(lambda finding: finding.rule.severity)),
    Column("node", "text", "The id of the folder, file or symbol that it is on.",
           _each(lambda finding: finding.node_id), "node"),
    Column("file", "text", "The id of its file, or null if it is not in one.",
           _each(lambda finding: finding.node_id.partition("#")[0] if finding.is_in_a_file else None), "node"),
    Column("path", "text", "The path of its file or folder.", _each(lambda finding: finding.path)),
    Column("role", "text", "The role of its file or symbol.",
           _each(lambda finding: finding.snapshot.tree.role(finding.violation.node))),
    Column("line", "integer", "The first line that it flags.", _each(_line)),
    Column("metric", "text", "The metric that its rule limits.", _each(lambda finding: finding.violation.metric)),
    Column("value", "number", "The measured value.", _each(lambda finding: finding.violation.value)),
    Column("threshold", "number", "The rule's limit.", _each(lambda finding: finding.violation.threshold)),
    Column("excess", "number", "The factor by which the value misses the limit.",
           _each(lambda finding: finding.excess)),
    Column("message", "text", "What is wrong.", _each(lambda finding: finding.violation.message)),
]
# fmt: on

FINDINGS = Table(
    "findings",
    "One row for each finding, ours or another tool's, that no waiver covers.",
    lambda snapshot: len(findings(snapshot)),
    lambda snapshot, window: _COLUMNS,
    ("severity", "node", "message"),
    check=check_rules,
)
