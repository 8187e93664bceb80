"""Says of each finding whether it is new, was there before, or has gone."""

from typing import NamedTuple

from query_core.comparison import function_complexity
from query_core.comparison.certainty import Certainty
from query_core.comparison.tool_findings import NodeMapping, is_on_changed_lines, tool_finding_statuses
from query_core.contract.results import Status
from query_core.findings.records import FindingRecord, findings, rules_not_run
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.rules.function_complexity import RULE_ID as COMPLEXITY_RULE


class Statuses(NamedTuple):
    findings: list[FindingRecord]
    """The open and the resolved ones, in the default order. One whose code the baseline did not read has no status."""
    unconfirmed: list[FindingRecord]
    """The baseline's findings that the head could not look for. They are neither open nor resolved."""


def with_statuses(
    head: Snapshot,
    base: Snapshot,
    before: NodeMapping,
    after: NodeMapping,
    certainty: Certainty,
    of_change: list[FindingRecord],
) -> Statuses:
    """`of_change` has the findings of the rules that judge the change itself, which neither snapshot has alone."""
    imported = ([found for found in findings(side) if found.tool_finding] for side in (head, base))
    rows, gone = tool_finding_statuses(head, base, next(imported), next(imported), before, after)
    own_rows, own_gone = _own_statuses(head, base, after)
    if function_complexity.is_measured_differently(head, base):
        own_rows = [
            function_complexity.with_status(found._replace(before=None), base, before)
            if found.rule.id == COMPLEXITY_RULE
            else found
            for found in own_rows
        ]
        own_gone = [
            old for old in own_gone if old.rule.id != COMPLEXITY_RULE or function_complexity.is_gone(old, head, after)
        ]
    rows, gone = rows + own_rows, gone + own_gone
    rows = [found._replace(status=_as_far_as_known(found, base, certainty)) for found in rows] + of_change
    unconfirmed = []
    for old in gone:
        if certainty.is_resolved(old):
            rows.append(old._replace(status="resolved", node_id=_id_now(head, old, after)))
        else:
            unconfirmed.append(old)
    return Statuses(sorted(rows, key=lambda found: (found.default_order(), found.status or "")), unconfirmed)


def _own_statuses(
    head: Snapshot, base: Snapshot, after: NodeMapping
) -> tuple[list[FindingRecord], list[FindingRecord]]:
    """Return the head's findings of our own rules with their statuses, and the baseline's that the head lacks."""
    earlier = [old for old in findings(base) if not old.tool_finding]
    by_key = {key: old for old in earlier if (key := _key_in_head(old, after))}
    cycle_of = {(old.rule.id, after(member)): old for old in earlier for member in old.violation.members}

    def predecessor(found: FindingRecord) -> FindingRecord | None:
        violation = found.violation
        if not violation.members:
            return by_key.get((found.rule.id, violation.node, violation.destination, violation.about))
        # A cycle that lies wholly inside an earlier one is what is left of that one.
        around = [cycle_of.get((found.rule.id, member)) for member in violation.members]
        return around[0] if all(cycle is around[0] for cycle in around) else None

    pairs = [(found, predecessor(found)) for found in findings(head) if not found.tool_finding]
    continued = {old.id for _, old in pairs if old}
    # A rule that could not be run has not shown that anything was resolved.
    not_run = {skipped.rule for skipped in rules_not_run(head)}
    gone = [old for old in earlier if old.id not in continued and old.rule.id not in not_run]
    return [found._replace(status=_status(found, old), before=old) for found, old in pairs], gone


def _as_far_as_known(found: FindingRecord, base: Snapshot, certainty: Certainty) -> Status | None:
    if found.status == "new":
        return "new" if is_on_changed_lines(found, base) or certainty.is_new(found) else None
    return found.status if found.status in ("carryover", None) or certainty.has_moved(found) else "carryover"


def _key_in_head(old: FindingRecord, after: NodeMapping) -> tuple[str, Node, Node | None, str] | None:
    """Return the rule and the two ends of a baseline's finding, as nodes of the head."""
    node, destination = after(old.violation.node), old.violation.destination and after(old.violation.destination)
    is_followed = destination or not old.violation.destination
    return (old.rule.id, node, destination, old.violation.about) if node and is_followed else None


def _status(found: FindingRecord, old: FindingRecord | None) -> Status:
    if old is None:
        return "new"
    if found.violation.members:
        return "improved" if len(found.violation.members) < len(old.violation.members) else "carryover"
    # An outlier's threshold moves with other nodes' values, which says nothing about this one.
    if found.excess is None or old.excess is None or found.violation.value == old.violation.value:
        return "carryover"
    return "worsened" if found.excess > old.excess else "improved" if found.excess < old.excess else "carryover"


def _id_now(head: Snapshot, old: FindingRecord, after: NodeMapping) -> str:
    """Return the id under which a resolved finding belongs in the head's hierarchy."""
    node = old.violation.node
    if now := after(node):
        return head.tree.id(now)
    if node.table == SYMBOL and (file := after(old.snapshot.tree.file_node(node))):
        return f"{head.tree.id(file)}#{old.snapshot.tree.symbols.names[node.row]}"
    return old.node_id
