"""The rows in which answers show walks along calls."""

from collections.abc import Iterator
from typing import NamedTuple

from query_core.contract.bounds import Bounds
from query_core.contract.results import NodeRef, Result
from query_core.dataset.calls import State
from query_core.model.calls import CallSite
from query_core.model.nodes import Node
from query_core.reach.walk import Hop, Walk


class Reached(Result, kw_only=True):
    node: NodeRef
    role: str | None
    depth: int
    line: int | None
    """The first of `lines`. Null for a reference, which is no call."""
    lines: list[int]
    """Of the calls between it and the next in its chain, in the calling one's file."""
    via: str
    """`scope`, `import`, `receiver`, `flow` or `lsp`; or `reference`, where it names the other without calling it."""
    candidates: int
    """How many declarations that call may reach. Above 1, this is only one of them."""
    certain: bool
    """False if any call in the chain has several candidates."""
    chain: list[str]
    """The ids from this node to the one that was asked about."""


class Call(Result, kw_only=True):
    node: NodeRef
    """The caller."""
    line: int
    name: str
    state: State


class WalkRows(NamedTuple):
    walk: Walk
    bounds: Bounds

    def reached(self, field: str, nodes: set[Node] | None = None) -> list[Reached]:
        """By default, all that the walk reached."""
        nodes = self.walk.reached if nodes is None else nodes
        return self.bounds.first(field, map(self.row, self.walk.in_order(nodes)), len(nodes))

    def tests(self, field: str, found: dict[Node, Node]) -> list[Reached]:
        """Takes what `tests_among` gives, and shows each test by the first way to it."""

        def rows() -> Iterator[Reached]:
            shown = set[Node]()
            for hop in self.walk.in_order(set(found)):
                if (test := found[hop.node]) not in shown:
                    shown.add(test)
                    yield self.row(hop, test)

        return self.bounds.first(field, rows(), len(set(found.values())))

    def unplaced(self, field: str) -> list[Call]:
        sites = self.walk.first_unplaced(self.bounds.max_items)
        return self.bounds.first(field, map(self._call, sites), len(self.walk.unplaced))

    def calls(self, field: str, sites: list[CallSite]) -> list[Call]:
        return self.bounds.rows(field, sites, self._call)

    def _call(self, site: CallSite) -> Call:
        caller = self.walk.snapshot.tree.ref(site.caller)
        return Call(node=caller, line=site.line, name=site.callee.name, state=site.callee.state)

    def row(self, hop: Hop, shown: Node | None = None) -> Reached:
        """`shown` is a function around the hop's node, where that stands for it."""
        tree, node = self.walk.snapshot.tree, shown or hop.node
        way, lines = self.walk.way_back(hop), self.walk.lines(hop)
        start = tree.id(way[-1].through) if way[-1].through else way[-1].gone or ""
        chain = [*(tree.id(step.node) for step in way), start]
        return Reached(
            node=tree.ref(node),
            role=tree.role(node),
            depth=hop.depth,
            line=lines[0] if lines else None,
            lines=lines,
            via=hop.via,
            candidates=hop.candidates,
            certain=all(step.candidates == 1 for step in way),
            chain=chain if node == hop.node else [tree.id(node), *chain],
        )
