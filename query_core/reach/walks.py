"""The walks along placed calls and along imports. One along calls also gathers those that were not placed."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from query_core.dataset.calls import VIAS
from query_core.model.calls import UNPLACED, CallSite
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.reach.conventions import is_constructor, written_names
from query_core.reach.roles import with_role
from query_core.reach.walk import REFERENCE, Hop, Walk

ANY_DEPTH = 1 << 30


def callers(
    snapshot: Snapshot,
    starts: list[Node],
    depth: int,
    *,
    also: Sequence[Hop] = (),
    names: Iterable[str] = (),
    past_helpers: bool = False,
) -> Walk:
    """`also` are further nodes at depth 1, and `names` further names that an unplaced call may mean.

    With `past_helpers`, the walk goes on beyond its depth inside test files, from a helper to the tests that call it.
    """
    walk, graph, level, sought = Walk(snapshot, starts), snapshot.calls, set(starts), set[str]()
    for distance in range(1, (ANY_DEPTH if past_helpers else depth) + 1):
        followed = level if distance <= depth else level & with_role(snapshot, "test")
        fresh = (written_names(snapshot, followed) - sought).union(names)
        for state in UNPLACED:
            walk.add_unplaced(graph.unplaced_sites(fresh, state))
        sought |= fresh
        found = graph.callers_of(*followed).union(hop.node for hop in also)
        if not (level := walk.add_level(found, partial(_first_calls, snapshot, followed, also))):
            break
        names = also = ()
    return walk


def _first_calls(
    snapshot: Snapshot, followed: set[Node], also: Sequence[Hop], earlier: list[Node], level: set[Node]
) -> Iterator[Hop]:
    graph, table, left = snapshot.calls, snapshot.calls.table, set(level)
    for node in filter(followed.__contains__, earlier):
        for callee in graph.callees_of(node):
            for caller in left & graph.callers_by_callee[callee]:
                left.remove(caller)
                yield Hop(caller, node, None, VIAS[table.callee_vias[callee]], table.target_counts[callee])
    yield from also


def callees(snapshot: Snapshot, starts: list[Node], depth: int) -> Walk:
    walk, level = Walk(snapshot, starts), set(starts)
    made: dict[Node, list[CallSite]] = {}

    def steps(earlier: list[Node], _: set[Node]) -> Iterator[Hop]:
        return (along(site, target, node) for node in earlier for site in made[node] for target in site.callee.targets)

    for _ in range(depth):
        made |= {node: snapshot.calls.made_by(node) for node in level}
        targets = (target for node in level for site in made[node] for target in site.callee.targets)
        level = walk.add_level(set(targets), steps)
    for state in UNPLACED:
        walk.add_unplaced(site.row for sites in made.values() for site in sites if site.callee.state == state)
    return walk


def imports(snapshot: Snapshot, file: Node, depth: int, *, inward: bool) -> Walk:
    """To the file's importers, or to what it imports."""
    walk, level, touching = Walk(snapshot, [file]), {file}, partial(snapshot.edges.touching, references=False)

    def steps(earlier: list[Node], later: set[Node]) -> Iterator[Hop]:
        for known in earlier:
            for edge in touching(known):
                if (other := edge.source if inward else edge.target) in later:
                    yield Hop(other, known, [site.start_line for site in edge.sites], "import")

    for _ in range(depth):
        ends = {edge.source if inward else edge.target for known in level for edge in touching(known)}
        level = walk.add_level(ends - {file}, steps)
    return walk


def users(snapshot: Snapshot, nodes: Iterable[Node]) -> list[Hop]:
    """What names the nodes without calling them, as first steps of a walk."""
    return [Hop(user, node, [], REFERENCE) for node in nodes for user in snapshot.calls.users_of(node)]


def with_constructor(snapshot: Snapshot, node: Node) -> list[Node]:
    """A call of a class is an edge to its constructor."""
    members = snapshot.tree.children(node) if node.table == SYMBOL else []
    return [node, *(member for member in members if is_constructor(snapshot.tree.symbols, member.row))]


def unplaced_in_either(inbound: Walk, outbound: Walk) -> int:
    return len({*inbound.unplaced, *outbound.unplaced})


def along(site: CallSite, node: Node, through: Node) -> Hop:
    return Hop(node, through, [site.line], site.callee.via, len(site.callee.targets))
