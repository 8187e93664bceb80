"""The rules that each import breaks."""

from query_core.findings.found import findings
from query_core.memory import remembered
from query_core.metrics.dependencies import FilePair
from query_core.model.nodes import FILE
from query_core.model.snapshot import Snapshot


@remembered
def broken_rules(snapshot: Snapshot) -> dict[FilePair, list[str]]:
    """The ids of the rules, for each import that has an open finding."""
    rules: dict[FilePair, list[str]] = {}
    for found in findings(snapshot):
        source, target = found.violation.node, found.violation.destination
        if target and source.table == target.table == FILE:
            rules.setdefault((source.row, target.row), []).append(found.rule.id)
    return rules
