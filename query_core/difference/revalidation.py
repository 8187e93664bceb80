"""Finds the code that depends on what a change edited or removed, and so must be checked again."""

from collections.abc import Iterator

from query_core.comparison.nodes import Comparison
from query_core.difference.edges import LinkChanges
from query_core.difference.nodes import NodeChanges
from query_core.difference.results import Revalidation
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.reach import searches
from query_core.reach.conventions import written_names
from query_core.reach.rows import WalkRows
from query_core.reach.walk import REFERENCE, Hop, Walk


def callers_to_check(
    comparison: Comparison, symbols: NodeChanges, calls: LinkChanges, depth: int, *, past_helpers: bool = False
) -> Walk:
    """Walk to the callers of the changed symbols. Depth 1 also includes code that refers to them without a call."""
    head, base = comparison.head, comparison.base
    changed = (match for match in symbols.changed if not match.docs_only)
    starts = list(dict.fromkeys(node for match in changed for node in searches.with_constructor(head, match.node)))
    gone = [*symbols.removed, *(match.before for match in symbols.renamed)]
    also = [
        *searches.users(head, starts),
        *_users_of_missing_symbols(comparison, gone),
        *_redirected_callers(comparison, symbols, calls),
    ]
    return searches.callers(head, starts, depth, also=also, names=written_names(base, gone), past_helpers=past_helpers)


def present_revalidation(
    rows: WalkRows, base: Snapshot, field: str, callers: set[Node], tests: dict[Node, Node]
) -> Revalidation:
    revalidation = Revalidation(
        callers=rows.reached(f"{field}.callers", callers),
        tests=rows.tests(f"{field}.tests", tests),
        unplaced=len(rows.walk.unknown_calls),
        unplaced_calls=rows.unknown_calls(f"{field}.unplacedCalls"),
        complete=rows.walk.complete and base.all_source_analysed,
    )
    rows.bounds.complete_unless_cut(revalidation, f"{field}.")
    return revalidation


def _users_of_missing_symbols(comparison: Comparison, gone: list[Node]) -> Iterator[Hop]:
    """Yield the code that called or used a symbol that was removed, or that was moved and is no longer used by it."""
    head, base = comparison.head, comparison.base
    for old in gone:
        moved, names = comparison.after(old), written_names(base, [old])
        followed = _dependents(head, moved) if moved else {}
        for user, via in _dependents(base, old).items():
            if (now := comparison.after(user)) and now not in followed:
                lines = [site.line for site in head.calls.made_by(now) if site.callee.name in names]
                yield Hop(now, None, lines, via, gone=base.tree.id(old))


def _redirected_callers(comparison: Comparison, symbols: NodeChanges, calls: LinkChanges) -> Iterator[Hop]:
    """Yield the unchanged functions whose calls now reach something else, such as a new override."""
    edited = {*symbols.added, *(match.node for match in symbols.changed)}
    for caller, target, *_ in calls.added:
        if caller.table == SYMBOL and caller not in edited:
            sites = (site for site in comparison.head.calls.made_by(caller) if target in site.callee.targets)
            yield from (searches.along(site, caller, target) for site in sites)


def _dependents(snapshot: Snapshot, node: Node) -> dict[Node, str]:
    """Map each user and caller of a node to the way in which it reaches the node."""
    graph = snapshot.calls
    sites = map(graph.site, graph.sites_of(graph.callees_of(node)))
    return dict.fromkeys(graph.users_of(node), REFERENCE) | {site.caller: site.callee.via for site in sites}
