"""Dominators: the vertices that every way from a root to another vertex must pass."""

from query_core.graph.components import Graph


class Dominators:
    """The root must reach every vertex. `sources` is the reversed graph."""

    def __init__(self, graph: Graph, sources: Graph, root: int) -> None:
        order = _reverse_postorder(graph, root)
        place = {vertex: number for number, vertex in enumerate(order)}
        parents = _nearest_dominators([sorted(map(place.__getitem__, sources[vertex])) for vertex in order])
        sizes = [1] * len(order)
        for vertex in range(len(order) - 1, 0, -1):
            sizes[parents[vertex]] += sizes[vertex]
        # Each subtree gets one range of a new order.
        firsts, free = [0] * len(order), [1] * len(order)
        for vertex in range(1, len(order)):
            firsts[vertex], free[vertex] = free[parents[vertex]], free[parents[vertex]] + 1
            free[parents[vertex]] += sizes[vertex]
        self._spans = {vertex: range(firsts[at], firsts[at] + sizes[at]) for vertex, at in place.items()}
        self._order = sorted(order, key=lambda vertex: self._spans[vertex].start)
        self._sources = sources

    def below(self, vertex: int) -> list[int]:
        """The vertex, and all that the root reaches only through it."""
        return self._order[self._spans[vertex].start : self._spans[vertex].stop]

    def bridges(self) -> set[tuple[int, int]]:
        """The edges without which the root does not reach their target."""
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


def _nearest_dominators(sources: list[list[int]]) -> list[int]:
    """Cooper, Harvey and Kennedy's iteration, over vertices and sorted sources numbered in reverse postorder."""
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
