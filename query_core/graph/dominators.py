"""Builds a dominator tree. A vertex dominates another if every path from the root to the other passes through it.

1. Number the vertices in reverse postorder, and find each one's immediate dominator by iterating to a fixed point.
2. Renumber them so that each subtree is one range, which makes a test for dominance take constant time.

For example, with the edges 0 → 1, 1 → 2, 1 → 3 and 2 → 3, vertex 1 dominates 2 and 3, but 2 does not dominate 3.
"""

from query_core.graph.components import Graph


class Dominators:
    """The dominator tree of a graph whose root reaches every vertex. `sources` is the reversed graph."""

    def __init__(self, graph: Graph, sources: Graph, root: int) -> None:
        order = _reverse_postorder(graph, root)
        index_of = {vertex: number for number, vertex in enumerate(order)}
        parents = _immediate_dominators([sorted(map(index_of.__getitem__, sources[vertex])) for vertex in order])
        sizes = [1] * len(order)
        for vertex in range(len(order) - 1, 0, -1):
            sizes[parents[vertex]] += sizes[vertex]
        # Number the vertices in preorder of the dominator tree, so that each subtree is one range.
        firsts, free = [0] * len(order), [1] * len(order)
        for vertex in range(1, len(order)):
            firsts[vertex], free[vertex] = free[parents[vertex]], free[parents[vertex]] + 1
            free[parents[vertex]] += sizes[vertex]
        self._spans = {vertex: range(firsts[at], firsts[at] + sizes[at]) for vertex, at in index_of.items()}
        self._order = sorted(order, key=lambda vertex: self._spans[vertex].start)
        self._sources = sources

    def below(self, vertex: int) -> list[int]:
        """Return the vertex and all vertices that it dominates."""
        return self._order[self._spans[vertex].start : self._spans[vertex].stop]

    def bridges(self) -> set[tuple[int, int]]:
        """Return the edges without which the root would not reach their target."""
        found = set()
        for target, span in self._spans.items():
            outside = [source for source in self._sources[target] if self._spans[source].start not in span]
            if len(outside) == 1:
                found.add((outside[0], target))
        return found


def _reverse_postorder(graph: Graph, root: int) -> list[int]:
    finished, seen, walk = [], {root}, [(root, iter(graph[root]))]
    while walk:
        for target in walk[-1][1]:
            if target not in seen:
                seen.add(target)
                walk.append((target, iter(graph[target])))
                break
        else:
            finished.append(walk.pop()[0])
    return finished[::-1]


def _immediate_dominators(sources: list[list[int]]) -> list[int]:
    """Find immediate dominators by the algorithm of Cooper, Harvey and Kennedy.

    The vertices are numbered in reverse postorder, and `sources` has the sorted predecessors of each.
    """
    parents = [0, *(own[0] for own in sources[1:])]
    changed = True
    while changed:
        changed = False
        for vertex in range(1, len(sources)):
            common = parents[vertex]
            for other in sources[vertex]:
                while common and other != common:
                    if other > common:
                        other = parents[other]
                    else:
                        common = parents[common]
            changed |= common != parents[vertex]
            parents[vertex] = common
    return parents
