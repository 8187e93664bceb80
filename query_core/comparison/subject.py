"""Bundles the snapshot that a command is asked about with its optional baseline."""

from typing import NamedTuple

from query_core.comparison.nodes import Comparison
from query_core.contract.results import ComparedFields, NodeRef
from query_core.findings.records import FindingRecord, findings
from query_core.metrics.values import metric_value
from query_core.model.nodes import Node
from query_core.model.snapshot import Snapshot
from query_core.support.rounding import product


class Subject(NamedTuple):
    head: Snapshot
    baseline_id: int | None = None
    comparison: Comparison | None = None
    """None if there is no baseline, or if the baseline is not comparable."""

    def header(self) -> ComparedFields:
        header = ComparedFields(snapshot_id=self.head.record.id)
        if self.baseline_id is not None:
            header.update({"baseline_snapshot_id": self.baseline_id, "comparable": self.comparison is not None})
        return header

    def ref(self, node: Node) -> NodeRef:
        ref = self.head.tree.ref(node)
        if self.comparison and (before := self.comparison.before(node)):
            old_id = self.comparison.base.tree.id(before)
            if old_id != ref.id:
                ref.renamed_from = old_id
        return ref

    def baseline_value(self, finding: FindingRecord) -> float | None:
        """Return the value of a finding's metric at the baseline, whether or not it broke the rule then."""
        comparison, metric = self.comparison, finding.violation.metric
        if comparison is None or metric is None:
            return None
        before = comparison.before(finding.violation.node)
        factors = [metric_value(comparison.base, name, before) for name in metric.split(" * ")]
        known = [factor for factor in factors if factor is not None]
        return product(known) if known == factors else None

    def findings(self) -> list[FindingRecord]:
        """Return the findings in the default order. In a comparison they have a status, and include resolved ones."""
        return self.comparison.findings if self.comparison else findings(self.head)

    def open_findings(self) -> list[FindingRecord]:
        return [finding for finding in self.findings() if finding.status != "resolved"]
