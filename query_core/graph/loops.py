"""Finds a shortest loop through a vertex with a bidirectional breadth-first search.

One search follows edges forward from the vertex, and another follows them backward. The smaller frontier is expanded
until the two meet, so little of a large graph is visited. For example, with the edges 1 → 2, 2 → 3, 3 → 1 and 2 → 1,
the shortest loop through 1 is [1, 2].
"""

from query_core.graph.components import Graph, reverse


def shortest_loop(graph: Graph, start: int, reversed_graph: Graph | None = None) -> list[int]:
    """Return the vertices of a shortest loop through `start`, beginning with it, or an empty list if there is none.

    Of several shortest loops, the one that takes the earliest edges is chosen. A caller that needs many loops should
    pass the reversed graph, so that it is built only once.
    """
    sources = reverse(graph) if reversed_graph is None else reversed_graph
    reached_from = dict.fromkeys(graph.get(start, ()), start)
    ahead, behind, steps_left = list(reached_from), [start], {start: 0}
    while (meeting := next(filter(steps_left.__contains__, ahead), None)) is None:
        if not ahead or not behind:
            return []
        if len(ahead) <= len(behind):
            ahead = _expand(graph, ahead, reached_from)
        else:
            steps = steps_left[behind[0]] + 1
            behind = list({source for vertex in behind for source in sources.get(vertex, ())}.difference(steps_left))
            steps_left.update(dict.fromkeys(behind, steps))
    loop = [meeting, reached_from[meeting]]
    while loop[-1] != start:
        loop.append(reached_from[loop[-1]])
    loop.reverse()
    for steps in reversed(range(steps_left[meeting])):
        loop.append(next(target for target in graph[loop[-1]] if steps_left.get(target) == steps))
    return loop[:-1]


def _expand(graph: Graph, frontier: list[int], reached_from: dict[int, int]) -> list[int]:
    further = []
    for vertex in frontier:
        for target in graph.get(vertex, ()):
            if target not in reached_from:
                reached_from[target] = vertex
                further.append(target)
    return further
