"""The imports, calls and references that came and went. An edge whose ends only moved is the same edge."""

from typing import NamedTuple

from query_core.comparison.nodes import Comparison
from query_core.difference.links import FAMILIES, Links, Names, differing_links
from query_core.model.nodes import SYMBOL


class LinkChanges(NamedTuple):
    added: Links
    removed: Links
    """Between nodes of the baseline."""


def names_in_head(comparison: Comparison) -> tuple[Names, Names]:
    """Of the head and of the baseline. A node that is gone has no name, and so equals none of the head's."""
    head, base = comparison.head, comparison.base
    symbols = list(map(comparison.rows_after(SYMBOL).get, range(base.tree.size(SYMBOL))))
    return (
        Names(head.edges.vertices, list(range(head.tree.size(SYMBOL)))),
        Names(list(map(comparison.after, base.edges.vertices)), symbols),
    )


def link_changes(comparison: Comparison, family: str, names: tuple[Names, Names]) -> LinkChanges:
    now, then = differing_links(FAMILIES[family], comparison.head, names[0], comparison.base, names[1])
    after = {node: comparison.after(node) for node in {end for link in then for end in link[:2]}}
    carried = {(after[link.source], after[link.target], link.kind): link for link in then}
    kept = {link for key, link in carried.items() if key in now}
    return LinkChanges(
        added={link: line for link, line in now.items() if link not in carried},
        removed={link: line for link, line in then.items() if link not in kept},
    )
