"""Finds the new findings that are an old one under another name, because a function was split or rewritten.

Matching by body follows a function that was moved or renamed. It cannot follow a part of one, so the first step of a
refactoring would fail the check for leaving a helper that is still too complex.

1. A *donor* is a function with a finding at the baseline, whose value has fallen or which is gone.
2. A new function may be a donor's *heir* if there is a sign that it took over the donor's work (`_took_over`).
3. The heirs of a donor share what it lost, plus the rule's tolerance. A function that does not fit is a new error.

For example, `parse` falls from 90 to 20, and calls the new `parse_body` of 45 and `parse_head` of 30. Together they are
within 70 + 10, so both are heirs. A third new function of 28 is not.
"""

from functools import cache, partial

from query_core.comparison.nodes import Comparison
from query_core.findings.records import FindingRecord, findings
from query_core.metrics.inner_functions import is_function
from query_core.metrics.values import metric_value
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.review.blame import tolerance
from query_core.settings.rules import MetricMax
from query_core.support.memoization import memoized
from query_core.support.names import own_name


@memoized
def donors(comparison: Comparison) -> dict[str, FindingRecord]:
    """Map the id of each heir's finding to the finding that its donor had at the baseline."""
    added = [
        found
        for found in comparison.findings
        if found.status == "new" and _is_on_function(found) and not comparison.before(found.violation.node)
    ]
    # A function that a syntax error or an exclusion hides has lost nothing.
    hidden = {old.id for old in comparison.statuses.unconfirmed}
    donor_of: dict[str, FindingRecord] = {}
    users_of = cache(partial(_users_through_new_code, comparison))
    for old in findings(comparison.base) if added else ():
        if not _is_on_function(old) or old.id in hidden or (lost := _lost(comparison, old)) <= 0:
            continue
        room = lost + tolerance(old)
        for found in added:
            new, value = found.violation.node, found.violation.value or 0
            is_candidate = found.rule.id == old.rule.id and found.id not in donor_of and value <= room
            if is_candidate and _took_over(comparison, new, users_of(new), old.violation.node):
                donor_of[found.id], room = old, room - value
    return donor_of


def _is_on_function(found: FindingRecord) -> bool:
    return isinstance(found.rule, MetricMax) and found.violation.node.table == SYMBOL


def _lost(comparison: Comparison, old: FindingRecord) -> float:
    now = metric_value(comparison.head, old.violation.metric or "", comparison.after(old.violation.node))
    return (old.violation.value or 0) - (now or 0)


def _took_over(comparison: Comparison, new: Node, users: set[Node], donor: Node) -> bool:
    """A donor that remains uses its heir, or is used by it. One that is gone left the heir its name or a caller."""
    head, base = comparison.head, comparison.base
    if remainder := comparison.after(donor):
        return remainder in users or new in _users(head, remainder)
    if own_name(head.tree.symbols.names[new.row]) == own_name(base.tree.symbols.names[donor.row]):
        return True
    return not users.isdisjoint(map(comparison.after, _users(base, donor)))


def _users_through_new_code(comparison: Comparison, function: Node) -> set[Node]:
    found, pending = set[Node](), [function]
    while pending:
        users = _users(comparison.head, pending.pop()) - found
        found |= users
        pending += (user for user in users if not comparison.before(user))
    return found


def _users(snapshot: Snapshot, function: Node) -> set[Node]:
    """Return the code that calls a function or refers to it, and the function that it is declared in."""
    parent = snapshot.tree.parent(function)
    around = [parent] if parent and is_function(snapshot, parent) else []
    return {*snapshot.calls.callers_of(function), *snapshot.calls.users_of(function), *around}
