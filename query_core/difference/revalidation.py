"""Finds the code that depends on what a change edited or removed, and so must be checked again."""

from collections.abc import Iterator

from query_core.comparison.nodes import Comparison
from query_core.dataset.calls import TopLevels
from query_core.difference.combined import Difference, difference_from
from query_core.difference.edges import LinkChanges
from query_core.difference.nodes import NodeChanges
from query_core.difference.results import Revalidation
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.reach import searches
from query_core.reach.blind_spots import blind_spots, doubts_about_source, doubts_among, inbound_doubts
from query_core.reach.conventions import written_names
from query_core.reach.exposure import Doubt
from query_core.reach.rows import WalkRows
from query_core.reach.runnable import is_inside_a_test, is_test
from query_core.reach.walk import REFERENCE, Hop, Walk

_PROSE = (".md", ".rst", ".adoc")


def callers_to_check(
    comparison: Comparison, symbols: NodeChanges, calls: LinkChanges, depth: int, *, past_helpers: bool = False
) -> Walk:
    """Walk to the callers of the changed symbols. Depth 1 also includes code that refers to them without a call."""
    head, base = comparison.head, comparison.base
    changed = (match for match in symbols.changed if not (match.docs_only or is_inside_a_test(head, match.node)))
    starts = list(dict.fromkeys(node for match in changed for node in searches.with_constructor(head, match.node)))
    gone = _gone(base, symbols)
    also = [
        *searches.users(head, starts),
        *_users_of_missing_symbols(comparison, gone),
        *_redirected_callers(comparison, symbols, calls),
    ]
    names = written_names(base, gone)
    return searches.callers(head, starts, depth, also=also, names=names, past_helpers=past_helpers, uses=True)


def present_revalidation(
    rows: WalkRows, comparison: Comparison, field: str, callers: set[Node], tests: dict[Node, Node]
) -> Revalidation:
    head, base, diff = comparison.head, comparison.base, difference_from(comparison)
    now = [
        *inbound_doubts(rows.walk, for_tests=True),
        *_beyond_the_depth(rows.walk),
        *_unwalked_changes(head, base, diff),
    ]
    gone = _gone(base, diff.symbols)
    then = [*doubts_among(base, gone), *doubts_about_source(base, gone), *_unparsed(base, diff.files.removed)]
    revalidation = Revalidation(
        callers=rows.reached(f"{field}.callers", callers),
        tests=rows.tests(f"{field}.tests", tests),
        unplaced=len(rows.walk.unknown_calls),
        unplaced_calls=rows.unknown_calls(f"{field}.unplacedCalls"),
        blind_spots=blind_spots(rows.bounds, f"{field}.blindSpots", (head, now), (base, then)),
        complete=not now and not then,
    )
    rows.bounds.complete_unless_cut(revalidation, f"{field}.")
    return revalidation


def _gone(base: Snapshot, symbols: NodeChanges) -> list[Node]:
    """List the removed and renamed symbols. One inside a test concerns only that test, which then changed too."""
    gone = (*symbols.removed, *(match.before for match in symbols.renamed))
    return [node for node in gone if not is_inside_a_test(base, node)]


def _beyond_the_depth(walk: Walk) -> Iterator[Doubt]:
    snapshot, graph = walk.snapshot, walk.snapshot.calls
    last = sorted(node for node in walk.unsearched if not (is_test(snapshot, node) or is_inside_a_test(snapshot, node)))
    for node in last:
        if graph.callees_of(node) or graph.indirect_callers(node) or graph.users_of(node):
            yield Doubt("depth", "The search stopped at {node}, which other code uses in turn.", node)
            return
    yield from inbound_doubts(searches.callers(snapshot, last, 1), for_tests=True)


def _unwalked_changes(head: Snapshot, base: Snapshot, diff: Difference) -> Iterator[Doubt]:
    """Yield the changes that no walk starts from: new symbols, top-level code, and files that we do not parse."""
    tree, symbols = head.tree, diff.symbols
    yield from doubts_among(head, (node for node in symbols.added if tree.role(node) != "test"))
    changed = [match for match in diff.files.changed if "content" in match.fields]
    yield from _unparsed(head, [*(match.node for match in changed), *diff.files.added])
    now, then = head.sections.get(TopLevels), base.sections.get(TopLevels)
    for file, before, *_ in changed:
        if now and then and now.hashes[file.row] != then.hashes[before.row]:
            yield Doubt("import_time", "The top-level code of {node} changed, and runs for all that load it.", file)


def _unparsed(snapshot: Snapshot, files: list[Node]) -> Iterator[Doubt]:
    tree = snapshot.tree
    for file in files:
        if not tree.files.languages[file.row] and not tree.id(file).lower().endswith(_PROSE):
            yield Doubt("unparsed_file", "{node} changed, and we do not know which code reads it.", file)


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
        if caller.table == SYMBOL and caller not in edited and not is_inside_a_test(comparison.head, target):
            sites = (site for site in comparison.head.calls.made_by(caller) if target in site.callee.targets)
            yield from (searches.along(site, caller, target) for site in sites)


def _dependents(snapshot: Snapshot, node: Node) -> dict[Node, str]:
    """Map each user and caller of a node to the way in which it reaches the node."""
    graph = snapshot.calls
    sites = map(graph.site, graph.sites_of(graph.callees_of(node)))
    return dict.fromkeys(graph.users_of(node), REFERENCE) | {site.caller: site.callee.via for site in sites}
