"""Says of each finding whether it is new, was there before, or has gone."""

from query_core.comparison.imported import Follow, imported_statuses
from query_core.contract.results import Status
from query_core.findings.found import Found, findings, rules_not_run
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot


def with_statuses(head: Snapshot, base: Snapshot, before: Follow, after: Follow) -> list[Found]:
    imported = ([found for found in findings(side) if found.imported] for side in (head, base))
    rows, resolved = imported_statuses(head, base, next(imported), next(imported), before, after)
    earlier = [old for old in findings(base) if not old.imported]
    by_place = {place: old for old in earlier if (place := _place(old, after))}
    cycle_of = {(old.rule.id, after(member)): old for old in earlier for member in old.violation.members}
    continued = set()
    for found in (found for found in findings(head) if not found.imported):
        if members := found.violation.members:
            # A cycle that lies wholly inside an earlier one is what is left of that one.
            around = [cycle_of.get((found.rule.id, member)) for member in members]
            old = around[0] if all(cycle is around[0] for cycle in around) else None
        else:
            old = by_place.get(
                (found.rule.id, found.violation.node, found.violation.destination, found.violation.about)
            )
        rows.append(found._replace(status=_status(found, old), before=old))
        continued.add(old and old.id)
    # A rule that could not be run has not shown that anything was resolved.
    not_run = {skipped.rule for skipped in rules_not_run(head)}
    resolved += [old for old in earlier if old.id not in continued and old.rule.id not in not_run]
    rows += [old._replace(status="resolved", node_id=_id_now(head, old, after)) for old in resolved]
    return sorted(rows, key=lambda found: (found.default_order(), found.status))


def _place(old: Found, after: Follow) -> tuple[str, Node, Node | None, str] | None:
    """The rule and the ends of a baseline's finding, as nodes of the head."""
    node, destination = after(old.violation.node), old.violation.destination and after(old.violation.destination)
    is_followed = destination or not old.violation.destination
    return (old.rule.id, node, destination, old.violation.about) if node and is_followed else None


def _status(found: Found, old: Found | None) -> Status:
    if old is None:
        return "new"
    if found.violation.members:
        return "improved" if len(found.violation.members) < len(old.violation.members) else "carryover"
    # An outlier's threshold moves with other nodes' values, which says nothing about this one.
    if found.excess is None or old.excess is None or found.violation.value == old.violation.value:
        return "carryover"
    return "worsened" if found.excess > old.excess else "improved" if found.excess < old.excess else "carryover"


def _id_now(head: Snapshot, old: Found, after: Follow) -> str:
    """Where a resolved finding belongs in the head's hierarchy."""
    node = old.violation.node
    if now := after(node):
        return head.tree.id(now)
    if node.table == SYMBOL and (file := after(old.snapshot.tree.file_node(node))):
        return f"{head.tree.id(file)}#{old.snapshot.tree.symbols.names[node.row]}"
    return old.node_id
