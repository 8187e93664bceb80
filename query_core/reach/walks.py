"""Breadth-first walks along placed calls. Each also gathers the unplaced calls that could have led further."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from msgspec import Struct

from query_core.dataset.calls import VIAS
from query_core.dataset.sections import Completeness
from query_core.model.calls import UNPLACED, CallGraph, CallSite
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.reach.conventions import is_constructor, written_names

ANY_DEPTH = 1 << 30
REFERENCE = "reference"


class Hop(Struct, gc=False):
    """How a walk first came to a node."""

    node: Node
    depth: int
    through: Node | None
    """The node before it, unless that is gone."""
    lines: list[int] | None
    """None for a caller's, which `Walk.lines` looks up if they are shown."""
    via: str
    candidates: int = 1
    gone: str | None = None
    """The id that the node before it had in a baseline."""


@dataclass
class Walk:
    snapshot: Snapshot
    starts: list[Node]
    hops: dict[Node, Hop] = field(default_factory=dict)
    """By depth, and then the most telling first."""
    unplaced: list[int] = field(default_factory=list)
    """The rows of call sites, in runs of one depth and state."""
    _run_ends: list[int] = field(default_factory=list)

    @property
    def complete(self) -> bool:
        return not self.unplaced and self.snapshot.sections[Completeness].source.state == "complete"

    def chain(self, node: Node) -> list[str]:
        """The ids from a node that was reached back to where the walk began."""
        hop, chain = self.hops[node], [node]
        while hop.through and hop.depth > 1:
            hop = self.hops[hop.through]
            chain.append(hop.node)
        ids = self.snapshot.tree.id
        return [*map(ids, chain), ids(hop.through) if hop.through else hop.gone or ""]

    def lines(self, hop: Hop) -> list[int]:
        if hop.lines is not None:
            return sorted(set(hop.lines))
        sites = self.snapshot.calls.made_by(hop.node)
        return sorted({site.line for site in sites if hop.through in site.callee.targets})

    def add_level(self, hops: Iterable[Hop]) -> list[Node]:
        """Keeps the first way to each new node, with the lines of all its calls from or to that neighbour."""
        level: dict[Node, Hop] = {}
        for hop in hops:
            if hop.node in self.hops or (first := level.setdefault(hop.node, hop)) is hop:
                continue
            if first.through == hop.through and first.lines is not None:
                first.lines += hop.lines or ()
        ordered = sorted(level.values(), key=self._order)
        self.hops |= {hop.node: hop for hop in ordered}
        return [hop.node for hop in ordered]

    def add_unplaced(self, sites: Iterable[int]) -> None:
        self.unplaced += sites
        self._run_ends.append(len(self.unplaced))

    def first_unplaced(self, count: int) -> list[CallSite]:
        """Each run by file and line."""
        graph, found = self.snapshot.calls, list[CallSite]()
        for first, end in pairwise([0, *self._run_ends]):
            if first < min(end, count):
                rows, wanted = sorted(self.unplaced[first:end]), min(end, count) - first
                last = graph.source_place(rows[wanted - 1])
                sites = map(graph.site, rows[: bisect_right(rows, last, key=graph.source_place)])
                found += sorted(sites, key=lambda site: (graph.source_place(site.row), site))[:wanted]
        return found

    def is_certain(self, node: Node) -> bool:
        """No call on the way to it has other candidates."""
        hop = self.hops[node]
        while hop.candidates == 1 and hop.through and hop.depth > 1:
            hop = self.hops[hop.through]
        return hop.candidates == 1

    def _order(self, hop: Hop) -> tuple[bool, bool, bool, str]:
        """Calls before references, sure ones first, and those of the same top folder before those of examples."""
        ids = self.snapshot.tree.id
        own, other = ids(hop.node), ids(hop.through or hop.node)
        return hop.via == REFERENCE, hop.candidates > 1, own.partition("/")[0] != other.partition("/")[0], own


def callers(
    snapshot: Snapshot,
    starts: list[Node],
    depth: int,
    *,
    also: Iterable[Hop] = (),
    names: Iterable[str] = (),
    past_helpers: bool = False,
) -> Walk:
    """`also` are further nodes at depth 1, and `names` further names that an unplaced call may mean.

    With `past_helpers`, the walk goes on beyond its depth inside test files, from a helper to the tests that call it.
    """
    walk, graph, level, sought = Walk(snapshot, starts), snapshot.calls, starts, set[str]()
    met = set[Node]()
    for distance in range(1, (ANY_DEPTH if past_helpers else depth) + 1):
        level = level if distance <= depth else [node for node in level if snapshot.tree.role(node) == "test"]
        fresh = {name for node in level for name in written_names(snapshot, node)}.difference(sought).union(names)
        for state in UNPLACED:
            walk.add_unplaced(graph.unplaced_sites(fresh, state))
        sought |= fresh
        names = ()
        hops = _first_calls(graph, level, distance, met)
        if not (level := walk.add_level([*hops, *(also if distance == 1 else ())])):
            break
    return walk


def _first_calls(graph: CallGraph, level: list[Node], depth: int, met: set[Node]) -> list[Hop]:
    """A hop for each caller of the level that was not yet met."""
    callees_of, callers_of, table, hops = graph.callees_by_target, graph.callers_by_callee, graph.table, []
    for node in level:
        for callee in callees_of.get(node.row, ()) if node.table == SYMBOL else ():
            for caller in callers_of[callee]:
                if caller not in met:
                    met.add(caller)
                    via, candidates = VIAS[table.callee_vias[callee]], table.target_counts[callee]
                    hops.append(Hop(caller, depth, node, None, via, candidates))
    return hops


def callees(snapshot: Snapshot, starts: list[Node], depth: int) -> Walk:
    walk, level = Walk(snapshot, starts), starts
    unplaced: dict[Node, list[CallSite]] = {}
    for distance in range(1, depth + 1):
        made = {node: snapshot.calls.made_by(node) for node in level}
        unplaced |= {node: [site for site in made[node] if site.callee.state in UNPLACED] for node in made}
        level = walk.add_level(
            along(site, target, distance, node)
            for node in made
            for site in made[node]
            for target in site.callee.targets
            if target not in walk.hops
        )
    for state in UNPLACED:
        walk.add_unplaced(site.row for sites in unplaced.values() for site in sites if site.callee.state == state)
    return walk


def users(snapshot: Snapshot, nodes: Iterable[Node]) -> list[Hop]:
    """What names the nodes without calling them, as first steps of a walk."""
    return [Hop(user, 1, node, [], REFERENCE) for node in nodes for user in snapshot.calls.users_of(node)]


def with_constructor(snapshot: Snapshot, node: Node) -> list[Node]:
    """A call of a class is an edge to its constructor."""
    members = snapshot.tree.children(node) if node.table == SYMBOL else []
    return [node, *(member for member in members if is_constructor(snapshot.tree.symbols, member.row))]


def distinct_unplaced(inbound: Walk, outbound: Walk) -> int:
    return inbound.snapshot.calls.distinct(inbound.unplaced + outbound.unplaced)


def along(site: CallSite, node: Node, depth: int, through: Node) -> Hop:
    return Hop(node, depth, through, [site.line], site.callee.via, len(site.callee.targets))
