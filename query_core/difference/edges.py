"""Finds the imports, calls and references that were added or removed. An edge whose ends only moved is unchanged."""

from collections.abc import Callable, Hashable
from itertools import filterfalse
from typing import NamedTuple, cast

from msgspec import Struct

from query_core.comparison.nodes import Comparison
from query_core.difference.links import FAMILIES, Links, NodeKeys, differing_links
from query_core.model.nodes import SYMBOL, Node


class ChangedLink(NamedTuple):
    source: Node
    target: Node
    kind: str
    line: int | None


class LinkChanges(NamedTuple):
    added: list[ChangedLink]
    removed: list[ChangedLink]
    """The removed links. Their ends are nodes of the baseline."""


class _Gone(Struct, frozen=True, gc=False):
    """The key of a node that only the baseline has."""

    node: Node


def link_changes(comparison: Comparison) -> dict[str, LinkChanges]:
    """Return the changes in each family of links. The edges of both snapshots are keyed by the head's nodes."""
    head, base = comparison.head, comparison.base
    nodes, rows = head.tree.symbol_nodes, comparison.rows_after(SYMBOL)
    head_keys = NodeKeys(head.edges.vertices, nodes)
    base_keys = NodeKeys(
        [comparison.after(node) or _Gone(node) for node in base.edges.vertices],
        [nodes[rows[row]] if row in rows else _Gone(Node(SYMBOL, row)) for row in range(base.tree.size(SYMBOL))],
    )

    def in_head(name: Hashable) -> Node:
        return cast(Node, name)

    def in_base(name: Hashable) -> Node:
        return name.node if isinstance(name, _Gone) else cast(Node, comparison.before(in_head(name)))

    changes = {}
    for name, family in FAMILIES.items():
        now, then = differing_links(family, head, head_keys, base, base_keys)
        changes[name] = LinkChanges(_only_in(now, then, in_head), _only_in(then, now, in_base))
    return changes


def _only_in(links: Links, others: Links, node: Callable[[Hashable], Node]) -> list[ChangedLink]:
    own = filterfalse(others.__contains__, links)
    return [ChangedLink(node(link[0]), node(link[1]), link[2], links[link]) for link in own]
