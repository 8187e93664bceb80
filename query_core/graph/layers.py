"""Arranges a weighted graph in layers, so that most of its weight points down.

1. Order the vertices of each cycle greedily, and remove the links that point up in that order.
2. Put those links back, heaviest first, unless they close a cycle. The links that stay out are the upward ones.
3. Add the loose links, which give way to all others, in the same manner. Those that stay out are the mutual ones.
4. The graph is now acyclic. Give each vertex the length of its longest path down as its level.

For example, if A → B weighs 5 and B → A weighs 1, then A has level 1, B has level 0, and B → A is upward.
"""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from query_core.graph.components import components

Link = tuple[int, int]
Targets = dict[int, set[int]]


class Layering(NamedTuple):
    levels: dict[int, int]
    """For each vertex, the length of the longest path down from it."""
    upward: set[Link]
    """The links that each close a cycle. Without them the graph has none."""
    implied: set[Link]
    """The links whose ends are also joined by a longer path down."""
    mutual: set[Link]
    """The loose links that each close a cycle."""


def assign_layers(vertices: list[int], weights: Mapping[Link, int], loose: Collection[Link] = ()) -> Layering:
    """Arrange the vertices in layers. No link may join a vertex to itself."""
    targets: Targets = {vertex: set() for vertex in vertices}
    for source, target in weights.keys() - loose:
        targets[source].add(target)
    upward = _remove_cycles(targets, weights)
    among_loose: Targets = {vertex: set() for vertex in vertices}
    for source, target in loose:
        among_loose[source].add(target)
    against = _remove_cycles(among_loose, weights)
    mutual = _put_back(targets, set(loose) - against, weights) | _put_back(targets, against, weights)
    levels: dict[int, int] = {}
    below: Targets = {}
    implied = set[Link]()
    for [vertex] in components(targets):
        further = set[int]().union(*map(below.__getitem__, targets[vertex]))
        implied.update((vertex, target) for target in targets[vertex] & further)
        below[vertex] = further | targets[vertex]
        levels[vertex] = max((levels[target] + 1 for target in targets[vertex]), default=0)
    return Layering(levels, upward, implied, mutual)


def _remove_cycles(targets: Targets, weights: Mapping[Link, int]) -> set[Link]:
    """Remove links from `targets` until it has no cycle, and return the removed links."""
    suspects = []
    for members in components(targets):
        for source, later in _bottom_first(members, targets, weights):
            suspects += [(source, target) for target in later]
            targets[source] -= later
    return _put_back(targets, suspects, weights)


def _put_back(targets: Targets, links: Collection[Link], weights: Mapping[Link, int]) -> set[Link]:
    """Add links to `targets`, heaviest first, and return those that would close a cycle."""
    left_out = set()
    for source, target in sorted(links, key=lambda link: (-weights[link], link)):
        if _reaches(targets, target, source):
            left_out.add((source, target))
        else:
            targets[source].add(target)
    return left_out


def _bottom_first(members: list[int], targets: Targets, weights: Mapping[Link, int]) -> list[tuple[int, set[int]]]:
    """Order a component from the bottom up, and return each vertex with its targets that come later.

    The next vertex is always the one whose links to the remaining vertices have the smallest outgoing share.
    """
    left, order = set(members), []
    out, into = Counter[int](), Counter[int]()
    for source in members:
        for target in targets[source] & left:
            out[source] += weights[source, target]
            into[target] += weights[source, target]
    while left:
        lowest = min(left, key=lambda vertex: (out[vertex] / (out[vertex] + into[vertex] or 1), vertex))
        left.remove(lowest)
        order.append((lowest, targets[lowest] & left))
        for other in left:
            out[other] -= weights.get((other, lowest), 0)
            into[other] -= weights.get((lowest, other), 0)
    return order


def _reaches(targets: Targets, start: int, goal: int) -> bool:
    reached, frontier = {start}, {start}
    while frontier and goal not in reached:
        frontier = set[int]().union(*map(targets.__getitem__, frontier)) - reached
        reached |= frontier
    return goal in reached
