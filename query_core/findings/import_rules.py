"""Tells which rules each import breaks."""

from query_core.findings.records import findings
from query_core.metrics.dependencies import FilePair
from query_core.model.nodes import FILE
from query_core.model.snapshot import Snapshot
from query_core.support.memoization import memoized


@memoized
def broken_rules(snapshot: Snapshot) -> dict[FilePair, list[str]]:
    """Map each import that has an open finding to the ids of the rules that it breaks."""
    rules: dict[FilePair, list[str]] = {}
    for finding in findings(snapshot):
        source, target = finding.violation.node, finding.violation.destination
        if target and source.table == target.table == FILE:
            rules.setdefault((source.row, target.row), []).append(finding.rule.id)
    return rules
