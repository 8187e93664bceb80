"""The code that leans on what a change altered or took away."""

from collections.abc import Iterator

from query_core.comparison.nodes import Comparison
from query_core.difference.edges import LinkChanges
from query_core.difference.nodes import NodeChanges
from query_core.difference.results import Revalidation
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.reach import walks
from query_core.reach.conventions import written_names
from query_core.reach.rows import WalkRows
from query_core.reach.walk import REFERENCE, Hop, Walk


def callers_to_check(
    comparison: Comparison, symbols: NodeChanges, calls: LinkChanges, depth: int, *, past_helpers: bool = False
) -> Walk:
    """The callers of the changed symbols. The first step also takes in what only names one of them."""
    head, base = comparison.head, comparison.base
    changed = (match for match in symbols.changed if not match.docs_only)
    starts = list(dict.fromkeys(node for match in changed for node in walks.with_constructor(head, match.node)))
    gone = [*symbols.removed, *(match.before for match in symbols.renamed)]
    also = [*walks.users(head, starts), *_left_behind(comparison, gone), *_led_elsewhere(comparison, symbols, calls)]
    return walks.callers(head, starts, depth, also=also, names=written_names(base, gone), past_helpers=past_helpers)


def presented(rows: WalkRows, base: Snapshot, field: str, callers: set[Node], tests: dict[Node, Node]) -> Revalidation:
    revalidation = Revalidation(
        callers=rows.reached(f"{field}.callers", callers),
        tests=rows.tests(f"{field}.tests", tests),
        unplaced=len(rows.walk.unplaced),
        unplaced_calls=rows.unplaced(f"{field}.unplacedCalls"),
        complete=rows.walk.complete and base.all_source_analysed,
    )
    rows.bounds.complete_unless_cut(revalidation, f"{field}.")
    return revalidation


def _left_behind(comparison: Comparison, gone: list[Node]) -> Iterator[Hop]:
    """What called or named a symbol that went, or that moved without it following."""
    head, base = comparison.head, comparison.base
    for old in gone:
        moved, names = comparison.after(old), written_names(base, [old])
        followed = _leaning_on(head, moved) if moved else {}
        for user, via in _leaning_on(base, old).items():
            if (now := comparison.after(user)) and now not in followed:
                lines = [site.line for site in head.calls.made_by(now) if site.callee.name in names]
                yield Hop(now, None, lines, via, gone=base.tree.id(old))


def _led_elsewhere(comparison: Comparison, symbols: NodeChanges, calls: LinkChanges) -> Iterator[Hop]:
    """The functions that are as they were, but whose calls now reach something else, such as a new override."""
    edited = {*symbols.added, *(match.node for match in symbols.changed)}
    for caller, target, *_ in calls.added:
        if caller.table == SYMBOL and caller not in edited:
            sites = (site for site in comparison.head.calls.made_by(caller) if target in site.callee.targets)
            yield from (walks.along(site, caller, target) for site in sites)


def _leaning_on(snapshot: Snapshot, node: Node) -> dict[Node, str]:
    """Its users and callers, each with how."""
    graph = snapshot.calls
    sites = map(graph.site, graph.sites_of(graph.callees_of(node)))
    return dict.fromkeys(graph.users_of(node), REFERENCE) | {site.caller: site.callee.via for site in sites}
