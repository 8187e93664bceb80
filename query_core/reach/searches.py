"""Runs breadth-first searches along calls and imports, and collects the calls with unknown targets on the way."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from query_core.dataset.calls import VIAS
from query_core.dataset.sections import ANONYMOUS
from query_core.model.calls import UNKNOWN_TARGET_STATES, CallSite
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.reach.conventions import is_constructor, written_names
from query_core.reach.roles import with_role
from query_core.reach.runnable import is_inside_a_test, is_test, owner_of, tests_set_up_by
from query_core.reach.walk import REFERENCE, SETUP, Hop, Walk

ANY_DEPTH = 1 << 30
_HOLDING_CODE = ("function", "method", "constant")


def callers(
    snapshot: Snapshot,
    starts: list[Node],
    depth: int,
    *,
    also: Sequence[Hop] = (),
    names: Iterable[str] = (),
    past_helpers: bool = False,
    confine_starts: bool = True,
    uses: bool = False,
) -> Walk:
    """Walk from the starting nodes to their callers.

    `also` adds hops at depth 1, and `names` adds names to look for among the calls with an unknown target. With
    `past_helpers`, the walk continues beyond `depth` inside test files, from a helper to the tests that call it. With
    `uses`, it also goes from a caller to the code that refers to that caller without calling it.

    A function inside a test leads only to that test, although shared code calls it back: no other test can hand it to
    that code. Without `confine_starts`, this does not hold for the starting nodes.
    """
    walk, graph, level, sought = Walk(snapshot, starts), snapshot.calls, set(starts), set[str]()
    tests = with_role(snapshot, "test")
    for distance in range(1, (ANY_DEPTH if past_helpers else depth) + 1):
        followed = level if distance <= depth else level & tests
        walk.unsearched |= level - followed
        in_tests = sorted(followed & tests) if distance > 1 or confine_starts else []
        owners = {node: owner for node in in_tests if (owner := owner_of(snapshot, node))}
        walk.searched.append(followed - owners.keys() if distance > 1 else followed)
        followed = followed - owners.keys()
        also = [*also, *_inside_owners(snapshot, owners), *_indirect(snapshot, followed)]
        if uses and distance > 1:
            also += _passing_on(snapshot, followed)
        fresh = (written_names(snapshot, followed) - sought).union(names)
        for state in UNKNOWN_TARGET_STATES:
            walk.add_unknown_calls(graph.unknown_target_sites(fresh, state))
        sought |= fresh
        found = graph.callers_of(*followed).union(hop.node for hop in also)
        if not (level := walk.add_level(found, partial(_first_calls, snapshot, followed, also))):
            break
        names = also = ()
    walk.unsearched |= level
    return walk


def _inside_owners(snapshot: Snapshot, owners: dict[Node, Node]) -> Iterator[Hop]:
    """Yield hops from test code's inner functions to callers in the same owner, and to an owner that is no test."""
    graph = snapshot.calls
    for node, owner in owners.items():
        for site in map(graph.site, graph.sites_of(_callees_in_own_file(snapshot, node))):
            if owner in (site.caller, owner_of(snapshot, site.caller)):
                yield along(site, site.caller, node)
        if not is_test(snapshot, owner):
            yield Hop(owner, node, [], REFERENCE)


def _callees_in_own_file(snapshot: Snapshot, node: Node) -> Iterator[int]:
    file = snapshot.tree.file_of(node)
    return filter(range(*snapshot.calls.first_callees[file : file + 2]).__contains__, snapshot.calls.callees_of(node))


def _indirect(snapshot: Snapshot, nodes: set[Node]) -> Iterator[Hop]:
    """Yield hops to the tests that a runner runs these nodes for, and to the callers of an outside interface."""
    graph = snapshot.calls
    for node in sorted(filter(graph.indirect_callers, nodes)):
        for caller, via in graph.indirect_callers(node):
            yield _indirect_hop(snapshot, caller, node, via, inward=True)
    for node in sorted(nodes & with_role(snapshot, "test")):
        yield from (Hop(test, node, [], SETUP) for test in tests_set_up_by(snapshot, node))


def _indirect_hop(snapshot: Snapshot, caller: Node, target: Node, via: str, *, inward: bool) -> Hop:
    """A call on an outside interface has at least two candidates: our method, and an outside one."""
    ends = (caller, target) if inward else (target, caller)
    if via == "fixture":
        return Hop(*ends, [], via)
    names = written_names(snapshot, [target])
    sites = (site for site in snapshot.calls.made_by(caller) if not site.callee.targets and site.callee.name in names)
    return Hop(*ends, [site.line for site in sites], via, candidates=2)


def _passing_on(snapshot: Snapshot, nodes: set[Node]) -> Iterator[Hop]:
    """Yield hops to the code that reads these properties and constants, or passes these functions on.

    A function that is written inside a constant, as in `const Page = memo(() => {})`, leads to that constant.
    """
    tree, graph, kinds = snapshot.tree, snapshot.calls, snapshot.tree.symbols.kinds
    for node in sorted(node for node in nodes if node.table == SYMBOL and kinds[node.row] in _HOLDING_CODE):
        for user in graph.users_of(node):
            yield Hop(user, node, [], REFERENCE)
        step = tree.symbols.parent_steps[node.row]
        if step and kinds[node.row - step] == "constant" and tree.symbols.flags[node.row] & ANONYMOUS:
            yield Hop(tree.symbol_nodes[node.row - step], node, [], REFERENCE)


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

    def hops_from(node: Node) -> Iterator[Hop]:
        yield from (along(site, target, node) for site in made[node] for target in site.callee.targets)
        for target, via in snapshot.calls.indirect_callees(node):
            yield _indirect_hop(snapshot, node, target, via, inward=False)

    def steps(earlier: list[Node], _: set[Node]) -> Iterator[Hop]:
        return (hop for node in earlier if node in made for hop in hops_from(node))

    for _ in range(depth):
        level = level - {node for node in level & with_role(snapshot, "test") if _is_anothers(snapshot, node, starts)}
        walk.searched.append(level)
        made |= {node: snapshot.calls.made_by(node) for node in level}
        targets = {target for node in level for site in made[node] for target in site.callee.targets}
        targets.update(target for node in level for target, _ in snapshot.calls.indirect_callees(node))
        level = walk.add_level(targets, steps)
    for state in UNKNOWN_TARGET_STATES:
        walk.add_unknown_calls(site.row for sites in made.values() for site in sites if site.callee.state == state)
    return walk


def _is_anothers(snapshot: Snapshot, node: Node, starts: list[Node]) -> bool:
    """Return whether a function is written inside a test other than the one in which the walk started."""
    if node in starts or not is_inside_a_test(snapshot, node):
        return False
    return owner_of(snapshot, node) not in (starts[0], owner_of(snapshot, starts[0]))


def imports(snapshot: Snapshot, file: Node, depth: int, *, inward: bool) -> Walk:
    """Walk to a file's importers if `inward` is set, or else to what it imports."""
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
    """Return hops to the code that refers to these nodes without calling them, for the first level of a walk."""
    return [Hop(user, node, [], REFERENCE) for node in nodes for user in snapshot.calls.users_of(node)]


def with_constructor(snapshot: Snapshot, node: Node) -> list[Node]:
    """List a node and its constructors, because a call of a class is stored as a call of its constructor."""
    members = snapshot.tree.children(node) if node.table == SYMBOL else []
    return [node, *(member for member in members if is_constructor(snapshot.tree.symbols, member.row))]


def count_unknown_calls(inbound: Walk, outbound: Walk) -> int:
    return len({*inbound.unknown_calls, *outbound.unknown_calls})


def along(site: CallSite, node: Node, through: Node) -> Hop:
    return Hop(node, through, [site.line], site.callee.via, len(site.callee.targets))
