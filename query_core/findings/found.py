"""A snapshot's findings: those that follow from the rules in force, and those imported from other tools."""

from bisect import bisect_left, bisect_right
from hashlib import sha256
from math import inf
from operator import attrgetter
from typing import NamedTuple

from query_core.contract.optional import unless_none
from query_core.contract.results import Finding, NodeRef, Provenance, RuleNotRun, Status
from query_core.findings.imported import Imported, finished_analyses, imported
from query_core.grouping import grouped
from query_core.ids import file_id, holds, shown_path
from query_core.memory import remembered
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.rules import AnyRule
from query_core.rules.rule import Violation
from query_core.waivers import Waiver

SEVERITY_WEIGHTS = {"error": 3, "warning": 2, "info": 1}


class Found(NamedTuple):
    id: str
    snapshot: Snapshot
    rule: AnyRule | Imported
    violation: Violation
    node_id: str
    """In a comparison, the id that the node has now."""
    status: Status | None = None
    before: "Found | None" = None
    """The same finding in the baseline."""

    @property
    def imported(self) -> Imported | None:
        return self.rule if isinstance(self.rule, Imported) else None

    @property
    def tool(self) -> str:
        return self.imported.run.tool if self.imported else "check"

    @property
    def provenance(self) -> Provenance:
        return Provenance(kind="imported" if self.imported else "derived", source=f"{self.tool}/{self.rule.id}")

    @property
    def is_in_a_file(self) -> bool:
        return self.violation.node.table in (FILE, SYMBOL)

    @property
    def path(self) -> str:
        return shown_path(self.node_id.partition("#")[0])

    @property
    def excess(self) -> float | None:
        """How many times the limit is exceeded."""
        value, threshold = self.violation.value, self.violation.threshold
        if value is None or threshold is None:
            return None
        dividend, divisor = (threshold, value) if self.violation.is_minimum else (value, threshold)
        return dividend / divisor if divisor > 0 else None

    @property
    def badness(self) -> float | None:
        """The excess, to sort by. A minimum that is missed with 0 has none, and is the worst."""
        return inf if self.violation.is_minimum and self.excess is None else self.excess

    def default_order(self) -> tuple[int, float, str, str, int, str]:
        badness = self.badness
        severity = SEVERITY_WEIGHTS.get(self.rule.severity, 0)
        # An imported finding's id is a hash, and its rows are in the order of their lines.
        row = self.imported.row if self.imported else 0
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
            origin=unless_none(self.imported.origin() if self.imported else None),
        )

    def _node_ref(self) -> NodeRef:
        ref = self.snapshot.tree.ref(self.violation.node)
        if self.before and self.before.node_id != self.node_id and not self.violation.members:
            ref.renamed_from = self.before.node_id
        return ref


@remembered
def findings(snapshot: Snapshot) -> list[Found]:
    """Without the waived ones, in the default order."""
    taken = {found.id for covered in waived(snapshot) for found in covered}
    return [found for found in _with_waived(snapshot) if found.id not in taken]


def findings_in(snapshot: Snapshot, scope: str) -> list[Found]:
    """Those on a node and below it, by their nodes' ids."""
    ordered, key = _by_node_id(snapshot), lambda found: found.node_id[: len(scope)]
    starting_alike = ordered[bisect_left(ordered, scope, key=key) : bisect_right(ordered, scope, key=key)]
    return [found for found in starting_alike if holds(scope, found.node_id)]


@remembered
def _by_node_id(snapshot: Snapshot) -> list[Found]:
    return sorted(findings(snapshot), key=attrgetter("node_id"))


@remembered
def waived(snapshot: Snapshot) -> list[list[Found]]:
    """For each of the snapshot's waivers, the findings that it covers."""
    ids = snapshot.tree.id

    def covers(waiver: Waiver, found: Found) -> bool:
        violation = found.violation
        node_ids = list(map(ids, violation.members)) or [found.node_id]
        if found.imported and found.imported.table.unmatched_paths[found.imported.row]:
            node_ids = [found.imported.table.unmatched_paths[found.imported.row]]
        to = ids(violation.destination) if violation.destination else violation.about or None
        return waiver.covers(found.tool, found.rule.id, node_ids, to, violation.value)

    return [
        [found for found in _with_waived(snapshot) if found.rule.id == waiver.rule and covers(waiver, found)]
        for waiver in snapshot.waivers
    ]


def stale_waivers(snapshot: Snapshot) -> list[Waiver]:
    """Those that cover nothing, though their rule was run or does not exist. Another tool's: if that tool ran."""
    not_run = {skipped.rule for skipped in rules_not_run(snapshot)}
    ran = {tool for tool, _ in finished_analyses(snapshot)}
    idle = (waiver for waiver, covered in zip(snapshot.waivers, waived(snapshot), strict=True) if not covered)
    return [
        waiver
        for waiver in idle
        if (waiver.rule not in not_run if waiver.tool == "check" else waiver.tool.lower() in ran)
    ]


@remembered
def _with_waived(snapshot: Snapshot) -> list[Found]:
    found = [
        Found(_finding_id(snapshot, rule, violation), snapshot, rule, violation, snapshot.tree.id(violation.node))
        for rule in snapshot.rules
        if rule.obstacle(snapshot) is None
        for violation in rule.check(snapshot)
    ]
    for row in imported(snapshot):
        violation = row.violation()
        found.append(Found(row.finding_id, snapshot, row, violation, snapshot.tree.id(violation.node)))
    return sorted(found, key=Found.default_order)


def rules_not_run(snapshot: Snapshot) -> list[RuleNotRun]:
    return [RuleNotRun(rule=rule.id, reason=why) for rule in snapshot.rules if (why := rule.obstacle(snapshot))]


def by_file(found: list[Found]) -> dict[Node, list[Found]]:
    """Groups findings under the file that they, or their symbol, are in."""
    in_files = [finding for finding in found if finding.is_in_a_file]
    return grouped((finding.snapshot.tree.file_node(finding.violation.node) for finding in in_files), in_files)


def _finding_id(snapshot: Snapshot, rule: AnyRule, violation: Violation) -> str:
    if violation.members:
        members = "\n".join(map(snapshot.tree.id, violation.members))
        return f"{rule.id}|{sha256(members.encode()).hexdigest()[:16]}"
    ends = [violation.node, violation.destination] if violation.destination else [violation.node]
    return "|".join([rule.id, *map(snapshot.tree.id, ends), *filter(None, [file_id(violation.about)])])
