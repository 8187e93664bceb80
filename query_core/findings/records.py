"""Lists a snapshot's findings: those of the configured rules, and those from other tools' reports."""

from bisect import bisect_left, bisect_right
from hashlib import sha256
from math import inf
from operator import attrgetter
from typing import NamedTuple

from query_core.contract.optional import unless_none
from query_core.contract.results import Finding, NodeRef, Provenance, RuleNotRun, RuleSummary, Status
from query_core.findings.tool_findings import ToolFinding, finished_analyses, tool_findings
from query_core.metrics.inner_functions import enclosing_ids
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.rules.common import Violation
from query_core.rules.function_complexity import rules_to_run
from query_core.rules.registry import rule_summary, violations, why_not_run
from query_core.settings.rules import AnyRule, CopyRule
from query_core.settings.waivers import Waiver
from query_core.support.grouping import grouped
from query_core.support.ids import file_id, in_scope, shown_path
from query_core.support.memoization import memoized

SEVERITY_WEIGHTS = {"error": 3, "warning": 2, "info": 1}


class FindingRecord(NamedTuple):
    id: str
    snapshot: Snapshot
    rule: AnyRule | ToolFinding
    violation: Violation
    node_id: str
    """The id of the finding's node. For a resolved finding, it is the id that the node has in the head."""
    status: Status | None = None
    before: "FindingRecord | None" = None
    """The same finding in the baseline."""

    @property
    def tool_finding(self) -> ToolFinding | None:
        return self.rule if isinstance(self.rule, ToolFinding) else None

    @property
    def tool(self) -> str:
        return self.tool_finding.run.tool if self.tool_finding else "check"

    @property
    def provenance(self) -> Provenance:
        return Provenance(kind="imported" if self.tool_finding else "derived", source=f"{self.tool}/{self.rule.id}")

    @property
    def is_in_a_file(self) -> bool:
        return self.violation.node.table in (FILE, SYMBOL)

    @property
    def path(self) -> str:
        return shown_path(self.node_id.partition("#")[0])

    @property
    def excess(self) -> float | None:
        """Return the factor by which the value exceeds a maximum, or falls short of a minimum."""
        value, threshold = self.violation.value, self.violation.threshold
        if value is None or threshold is None:
            return None
        dividend, divisor = (threshold, value) if self.violation.is_minimum else (value, threshold)
        return dividend / divisor if divisor > 0 else None

    @property
    def badness(self) -> float | None:
        """Return the excess as a sort key. A value of 0 below a minimum has no excess, and sorts as the worst."""
        return inf if self.violation.is_minimum and self.excess is None else self.excess

    def rule_summary(self) -> RuleSummary:
        return self.rule.summary() if isinstance(self.rule, ToolFinding) else rule_summary(self.rule)

    def default_order(self) -> tuple[int, float, str, str, int, str]:
        badness = self.badness
        severity = SEVERITY_WEIGHTS.get(self.rule.severity, 0)
        # A tool finding's id is a hash, so sort by its row, which follows the order of the lines.
        row = self.tool_finding.row if self.tool_finding else 0
        return -severity, inf if badness is None else -badness, self.path, self.rule.id, row, self.id

    def present(self) -> Finding:
        tree, violation = self.snapshot.tree, self.violation
        return Finding(
            id=self.id,
            snapshot_id=self.snapshot.record.id,
            rule=self.rule.id,
            tool=self.tool,
            severity=self.rule.severity,
            node=self._node_ref(),
            destination=unless_none(tree.ref(violation.destination) if violation.destination else None),
            range=unless_none(violation.flagged[0] if violation.flagged else None),
            metric=unless_none(violation.metric),
            value=unless_none(violation.value),
            threshold=unless_none(violation.threshold),
            excess=self.excess,
            status=unless_none(self.status),
            baseline_value=unless_none(self.before.violation.value if self.before else None),
            message=violation.message,
            provenance=self.provenance,
            origin=unless_none(self.tool_finding.origin() if self.tool_finding else None),
        )

    def _node_ref(self) -> NodeRef:
        ref = self.snapshot.tree.ref(self.violation.node)
        if self.before and self.before.node_id != self.node_id and not self.violation.members:
            ref.renamed_from = self.before.node_id
        return ref


@memoized
def findings(snapshot: Snapshot) -> list[FindingRecord]:
    """Return the findings that no waiver covers, in the default order."""
    taken = {finding.id for covered in waived(snapshot) for finding in covered}
    return [finding for finding in _with_waived(snapshot) if finding.id not in taken]


def findings_in(snapshot: Snapshot, scope: str) -> list[FindingRecord]:
    """Return the findings on a node and below it, sorted by their nodes' ids."""
    ordered, key = _by_node_id(snapshot), lambda finding: finding.node_id[: len(scope)]
    starting_alike = ordered[bisect_left(ordered, scope, key=key) : bisect_right(ordered, scope, key=key)]
    return [finding for finding in starting_alike if in_scope(scope, finding.node_id)]


@memoized
def _by_node_id(snapshot: Snapshot) -> list[FindingRecord]:
    return sorted(findings(snapshot), key=attrgetter("node_id"))


@memoized
def waived(snapshot: Snapshot) -> list[list[FindingRecord]]:
    """Return, for each of the snapshot's waivers, the findings that it covers."""
    return [[finding for finding in _with_waived(snapshot) if covers(waiver, finding)] for waiver in snapshot.waivers]


def covers(waiver: Waiver, finding: FindingRecord) -> bool:
    if finding.rule.id != waiver.rule:
        return False
    violation, ids = finding.violation, finding.snapshot.tree.id
    node_ids = list(map(ids, violation.members)) or enclosing_ids(finding.snapshot, violation.node)
    if finding.tool_finding and finding.tool_finding.table.unmatched_paths[finding.tool_finding.row]:
        node_ids = [finding.tool_finding.table.unmatched_paths[finding.tool_finding.row]]
    to = ids(violation.destination) if violation.destination else violation.about or None
    return waiver.covers(finding.tool, finding.rule.id, node_ids, to, violation.value)


def stale_waivers(snapshot: Snapshot) -> list[Waiver]:
    """List the waivers that cover nothing. A waiver whose rule or tool could not run is not stale.

    Neither is that of a rule on copies, which waits for the next change to its code.
    """
    not_run = {skipped.rule for skipped in rules_not_run(snapshot)}
    not_run |= {rule.id for rule in snapshot.rules if isinstance(rule, CopyRule)}
    ran = {tool for tool, _ in finished_analyses(snapshot)}
    idle = (waiver for waiver, covered in zip(snapshot.waivers, waived(snapshot), strict=True) if not covered)
    return [
        waiver
        for waiver in idle
        if (waiver.rule not in not_run if waiver.tool == "check" else waiver.tool.lower() in ran)
    ]


@memoized
def _with_waived(snapshot: Snapshot) -> list[FindingRecord]:
    records = [
        finding_of(snapshot, rule, violation)
        for rule in rules_to_run(snapshot)
        if why_not_run(rule, snapshot) is None
        for violation in violations(rule, snapshot)
    ]
    for row in tool_findings(snapshot):
        violation = row.violation()
        records.append(FindingRecord(row.finding_id, snapshot, row, violation, snapshot.tree.id(violation.node)))
    return sorted(records, key=FindingRecord.default_order)


def finding_of(snapshot: Snapshot, rule: AnyRule, violation: Violation) -> FindingRecord:
    finding_id = _finding_id(snapshot, rule, violation)
    return FindingRecord(finding_id, snapshot, rule, violation, snapshot.tree.id(violation.node))


def rules_not_run(snapshot: Snapshot) -> list[RuleNotRun]:
    return [
        RuleNotRun(rule=rule.id, reason=why) for rule in rules_to_run(snapshot) if (why := why_not_run(rule, snapshot))
    ]


def by_file(records: list[FindingRecord]) -> dict[Node, list[FindingRecord]]:
    """Group findings by the file that they are in. Findings on folders and externals are left out."""
    in_files = [finding for finding in records if finding.is_in_a_file]
    return grouped((finding.snapshot.tree.file_node(finding.violation.node) for finding in in_files), in_files)


def _finding_id(snapshot: Snapshot, rule: AnyRule, violation: Violation) -> str:
    if violation.members:
        members = "\n".join(map(snapshot.tree.id, violation.members))
        return f"{rule.id}|{sha256(members.encode()).hexdigest()[:16]}"
    ends = [violation.node, violation.destination] if violation.destination else [violation.node]
    return "|".join([rule.id, *map(snapshot.tree.id, ends), *filter(None, [file_id(violation.about)])])
