"""Presents a walk of the call graph as rows of an answer."""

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
    """The first of `lines`. Null for a reference, which is not a call."""
    lines: list[int]
    """The lines of the calls between this node and the next one in `chain`, in the caller's file."""
    via: str
    """How the call was resolved: `scope`, `import`, `receiver`, `flow` or `lsp`. `reference` is a use without a call.

    `fixture` and `setup` lead to a test from code that its runner runs for it. `interface` is a call on an outside type
    that the method implements.
    """
    candidates: int
    """The number of declarations that the call may reach. If it is above 1, this is only one of them."""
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
        """Present some of the nodes that the walk reached, or by default all of them."""
        nodes = self.walk.reached if nodes is None else nodes
        return self.bounds.first(field, map(self.row, self.walk.in_order(nodes)), len(nodes))

    def tests(self, field: str, found: dict[Node, Node]) -> list[Reached]:
        """Present the result of `tests_among`. Each test appears once, with the first path that reached it."""

        def rows() -> Iterator[Reached]:
            shown = set[Node]()
            for hop in self.walk.in_order(set(found)):
                if (test := found[hop.node]) not in shown:
                    shown.add(test)
                    yield self.row(hop, test)

        return self.bounds.first(field, rows(), len(set(found.values())))

    def unknown_calls(self, field: str) -> list[Call]:
        sites = self.walk.first_unknown_calls(self.bounds.max_items)
        return self.bounds.first(field, map(self._call, sites), len(self.walk.unknown_calls))

    def calls(self, field: str, sites: list[CallSite]) -> list[Call]:
        return self.bounds.rows(field, sites, self._call)

    def _call(self, site: CallSite) -> Call:
        caller = self.walk.snapshot.tree.ref(site.caller)
        return Call(node=caller, line=site.line, name=site.callee.name, state=site.callee.state)

    def row(self, hop: Hop, shown: Node | None = None) -> Reached:
        """Present one hop. `shown` is an enclosing function to list instead of the hop's own node."""
        tree, node = self.walk.snapshot.tree, shown or hop.node
        path, lines = self.walk.path_back(hop), self.walk.lines(hop)
        start = tree.id(path[-1].through) if path[-1].through else path[-1].gone or ""
        chain = [*(tree.id(step.node) for step in path), start]
        return Reached(
            node=tree.ref(node),
            role=tree.role(node),
            depth=hop.depth,
            line=lines[0] if lines else None,
            lines=lines,
            via=hop.via,
            candidates=hop.candidates,
            certain=all(step.candidates == 1 for step in path),
            chain=chain if node == hop.node else [tree.id(node), *chain],
        )
