"""The rows in which answers show walks along calls."""

from typing import NamedTuple

from query_core.contract.bounds import Bounds
from query_core.contract.results import NodeRef, Result
from query_core.dataset.calls import State
from query_core.model.calls import CallSite
from query_core.model.nodes import Node
from query_core.reach.walks import Hop, Walk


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

    def reached(self, field: str, depth: int = 8) -> list[Reached]:
        return self.bounds.rows(field, [hop for hop in self.walk.hops.values() if hop.depth <= depth], self.row)

    def tests(self, field: str, found: dict[Node, Node]) -> list[Reached]:
        """Takes what `tests_among` gives."""
        return self.bounds.rows(field, list(found.items()), lambda pair: self.row(self.walk.hops[pair[1]], pair[0]))

    def unplaced(self, field: str) -> list[Call]:
        sites = self.walk.first_unplaced(self.bounds.max_items)
        return self.bounds.first(field, list(map(self._call, sites)), len(self.walk.unplaced))

    def calls(self, field: str, sites: list[CallSite]) -> list[Call]:
        return self.bounds.rows(field, sites, self._call)

    def _call(self, site: CallSite) -> Call:
        caller = self.walk.snapshot.tree.ref(site.caller)
        return Call(node=caller, line=site.line, name=site.callee.name, state=site.callee.state)

    def row(self, hop: Hop, shown: Node | None = None) -> Reached:
        """`shown` is a function around the hop's node, where that stands for it."""
        tree, node = self.walk.snapshot.tree, shown or hop.node
        chain, lines = self.walk.chain(hop.node), self.walk.lines(hop)
        return Reached(
            node=tree.ref(node),
            role=tree.role(node),
            depth=hop.depth,
            line=lines[0] if lines else None,
            lines=lines,
            via=hop.via,
            candidates=hop.candidates,
            certain=self.walk.is_certain(hop.node),
            chain=chain if node == hop.node else [tree.id(node), *chain],
        )
