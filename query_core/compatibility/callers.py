"""Finds the callers of a changed declaration that the change did not update."""

from typing import NamedTuple

from query_core.comparison.nodes import Comparison
from query_core.compatibility.changes import Change
from query_core.compatibility.judging import category
from query_core.compatibility.surface import Declaration
from query_core.dataset.sections import Fingerprints
from query_core.model.calls import UNKNOWN_TARGET_STATES, CallSite
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.reach.conventions import written_names
from query_core.reach.searches import with_constructor


class Callers(NamedTuple):
    left: list[tuple[Node, list[int]]]
    """The head's callers that were not updated, each with the lines of its calls. A use that is no call has none."""
    edited: int
    unplaced: int
    """The head's calls of that name whose target is unknown, without those in `left`."""


def callers_of(comparison: Comparison, change: Change) -> Callers | None:
    """Return None for a declaration that is no symbol, such as a field, as the call graph does not follow those."""
    head, base, old = comparison.head, comparison.base, change.old
    if old is None or old.symbol is None:
        return None
    is_gone = change.change != "changed"
    symbols = with_constructor(base, old.symbol) if category(old) == "type" else [old.symbol]
    names, successor = written_names(base, symbols), comparison.after(old.symbol)
    users = {now: user for user in _users(base, old, symbols, is_gone) if (now := comparison.after(user))}
    left: dict[Node, list[CallSite]] = {}
    for now, user in users.items():
        sites = [site for site in head.calls.made_by(now) if site.callee.name in names]
        if is_gone and _still_needs(comparison, user, now, sites, successor):
            left[now] = [site for site in sites if not site.callee.targets]
        elif not is_gone and not _is_edited(comparison, user, now):
            left[now] = [site for site in sites if successor in site.callee.targets] or sites
    unknown = {row for state in UNKNOWN_TARGET_STATES for row in head.calls.unknown_target_sites(names, state)}
    unknown -= {site.row for sites in left.values() for site in sites}
    order = sorted(left, key=lambda node: (head.tree.role(node) == "test", head.tree.id(node)))
    lines = [(node, sorted({site.line for site in left[node]})) for node in order]
    return Callers(lines, len(users) - len(left), len(unknown))


def _still_needs(comparison: Comparison, user: Node, now: Node, sites: list[CallSite], successor: Node | None) -> bool:
    """Return whether a user of a name that is gone still has it. `sites` are its calls of that name in the head."""
    head, base = comparison.head, comparison.base
    is_edited = _is_edited(comparison, base.tree.file_node(user), head.tree.file_node(now))
    if not sites:
        # After an edit of its file, a use that is no call may get the name from a new import.
        return not is_edited and (successor is None or now not in _referrers(head, successor))
    # A call that finds a declaration is in order, as it is once the import is mended. So is one that now leads out of
    # the repository after an edit, and one of that name whose target was unknown all along.
    lost = [site for site in sites if not site.callee.targets and not (is_edited and site.callee.state == "outside")]
    names = {site.callee.name for site in sites}
    before = [site for site in base.calls.made_by(user) if site.callee.name in names and not site.callee.targets]
    return len(lost) > len(before)


def _users(base: Snapshot, old: Declaration, symbols: list[Node], is_gone: bool) -> set[Node]:
    users = base.calls.callers_of(*symbols)
    if is_gone or category(old) != "function":
        users.update(base.calls.users_of(symbols[0]))
    if is_gone:
        users |= _importers(base, symbols[0]) - set(map(base.tree.file_node, users))
    return users if old.kind == "constructor" else users.difference(base.tree.with_members(symbols[0]))


def _importers(snapshot: Snapshot, symbol: Node) -> set[Node]:
    return {edge.source for edge in snapshot.edges.touching(symbol, references=True)}


def _referrers(snapshot: Snapshot, symbol: Node) -> set[Node]:
    return _importers(snapshot, symbol).union(snapshot.calls.users_of(symbol))


def _is_edited(comparison: Comparison, before: Node, now: Node) -> bool:
    head, base = comparison.head, comparison.base
    if now.table != SYMBOL:
        return head.content_hash(now.row) != base.content_hash(before.row)
    old, new = base.sections[Fingerprints], head.sections[Fingerprints]
    return (old.bodies[before.row], old.signatures[before.row]) != (new.bodies[now.row], new.signatures[now.row])
