"""The imports, calls and references that came and went. An edge whose ends only moved is the same edge."""

from collections.abc import Callable
from typing import NamedTuple

from query_core.comparison.nodes import Comparison
from query_core.model.edges import Edge
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot, remembered


class Link(NamedTuple):
    source: Node
    target: Node
    kind: str


Links = dict[Link, int | None]
"""With the first line of each, where that is known."""


class LinkChanges(NamedTuple):
    added: Links
    removed: Links
    """Between nodes of the baseline."""


@remembered
def imports(snapshot: Snapshot) -> Links:
    def kind(edge: Edge) -> str:
        manners = {" (type-only)": edge.type_only, " (deferred)": edge.deferred, " (implied)": edge.implied}
        return edge.kind + next((manner for manner, holds in manners.items() if holds), "")

    return {Link(edge.source, edge.target, kind(edge)): edge.sites[0].start_line for edge in snapshot.edges.imports}


@remembered
def calls(snapshot: Snapshot) -> Links:
    """Without those of a language server: a map is of one snapshot, so they would all seem to have come or gone."""
    first_lines: dict[tuple[int, int, int], int] = {}
    for file, caller, target, line in snapshot.calls.edges(without="lsp"):
        first_lines.setdefault((file, caller, target), line)
    node_at = snapshot.calls.node_at
    return {
        Link(node_at(file, caller), Node(SYMBOL, target), "calls"): line
        for (file, caller, target), line in first_lines.items()
    }


@remembered
def references(snapshot: Snapshot) -> Links:
    """A file's use of a name that it imports, and any code's use of a name without calling it."""
    node_at = snapshot.calls.node_at
    imported = (Link(edge.source, edge.target, "references") for edge in snapshot.edges.references)
    named = (Link(node_at(file, user), Node(SYMBOL, to), "references") for file, user, to in snapshot.calls.uses())
    return dict.fromkeys([*imported, *named])


FAMILIES: dict[str, Callable[[Snapshot], Links]] = {"imports": imports, "calls": calls, "references": references}


def link_changes(comparison: Comparison, family: str) -> LinkChanges:
    now, then = FAMILIES[family](comparison.head), FAMILIES[family](comparison.base)
    after = {node: comparison.after(node) for node in {end for link in then for end in link[:2]}}
    carried = {(after[link.source], after[link.target], link.kind): link for link in then}
    kept = {link for key, link in carried.items() if key in now}
    return LinkChanges(
        added={link: line for link, line in now.items() if link not in carried},
        removed={link: line for link, line in then.items() if link not in kept},
    )
