"""Breadth-first walks along placed calls. Each also gathers the unplaced calls that could have led further."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from query_core.dataset.sections import Completeness
from query_core.model.calls import UNPLACED, CallSite
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.reach.conventions import is_constructor, written_names

ANY_DEPTH = 1 << 30
REFERENCE = "reference"


class Hop(NamedTuple):
    """How a walk first came to a node."""

    node: Node
    depth: int
    through: Node | None
    """The node before it, unless that is gone."""
    lines: list[int]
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
    unplaced: list[CallSite] = field(default_factory=list)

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

    def add_level(self, hops: Iterable[Hop]) -> list[Node]:
        """Keeps the first way to each new node, with the lines of all its calls from or to that neighbour."""
        level: dict[Node, Hop] = {}
        for hop in hops:
            if hop.node not in self.hops and (first := level.setdefault(hop.node, hop)).through == hop.through:
                first.lines[:] = sorted({*first.lines, *hop.lines})
        ordered = sorted(level, key=lambda node: self._order(level[node]))
        self.hops |= {node: level[node] for node in ordered}
        return ordered

    def is_certain(self, node: Node) -> bool:
        """No call on the way to it has other candidates."""
        hop = self.hops[node]
        while hop.candidates == 1 and hop.through and hop.depth > 1:
            hop = self.hops[hop.through]
        return hop.candidates == 1

    def _order(self, hop: Hop) -> tuple[bool, bool, bool, str]:
        """Calls before references, sure ones first, and those of the same top folder before those of examples."""
        own, other = (self.snapshot.tree.id(node) for node in (hop.node, hop.through or hop.node))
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
    for distance in range(1, (ANY_DEPTH if past_helpers else depth) + 1):
        level = level if distance <= depth else [node for node in level if snapshot.tree.role(node) == "test"]
        fresh = {name for node in level for name in written_names(snapshot, node)}.difference(sought).union(names)
        walk.unplaced += _in_order(snapshot, (site for name in fresh for site in graph.unplaced_named(name)))
        sought, names = sought | fresh, ()
        hops = [along(site, site.caller, distance, node) for node in level for site in graph.to(node)]
        if not (level := walk.add_level([*hops, *(also if distance == 1 else ())])):
            break
    return walk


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
        )
    walk.unplaced = _in_order(snapshot, (site for sites in unplaced.values() for site in sites))
    return walk


def users(snapshot: Snapshot, nodes: Iterable[Node]) -> list[Hop]:
    """What names the nodes without calling them, as first steps of a walk."""
    return [Hop(user, 1, node, [], REFERENCE) for node in nodes for user in snapshot.calls.users_of(node)]


def with_constructor(snapshot: Snapshot, node: Node) -> list[Node]:
    """A call of a class is an edge to its constructor."""
    members = snapshot.tree.children(node) if node.table == SYMBOL else []
    return [node, *(member for member in members if is_constructor(snapshot.tree.symbols, member.row))]


def along(site: CallSite, node: Node, depth: int, through: Node) -> Hop:
    return Hop(node, depth, through, [site.line], site.callee.via, len(site.callee.targets))


def _in_order(snapshot: Snapshot, sites: Iterable[CallSite]) -> list[CallSite]:
    """Those that should have been placed come first."""
    file_of = snapshot.tree.file_of
    return sorted(sites, key=lambda site: (site.callee.state != "unresolved", file_of(site.caller), site.line, site))
