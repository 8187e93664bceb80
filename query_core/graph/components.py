"""Finds strongly connected components with an iterative form of Tarjan's algorithm.

A depth-first search numbers the vertices, and tracks for each the lowest number that it reaches among the vertices that
are not yet in a component. A vertex that reaches nothing lower than itself closes a component, which consists of all
vertices pushed since. For example, the edges 1 → 2, 2 → 1 and 2 → 3 give [3] and then [1, 2].
"""

from collections.abc import Collection, Mapping

Graph = Mapping[int, Collection[int]]


def reverse(graph: Graph) -> dict[int, list[int]]:
    """Return the graph with every edge reversed."""
    sources: dict[int, list[int]] = {vertex: [] for vertex in graph}
    for source, targets in graph.items():
        for target in targets:
            sources.setdefault(target, []).append(source)
    return sources


def components(graph: Graph) -> list[list[int]]:
    """Return the strongly connected components. Each comes after every component that it points to."""
    order: dict[int, int] = {}
    lowest: dict[int, int] = {}
    assigned: set[int] = set()
    pending: list[int] = []
    found = []
    for root in graph:
        if root in order:
            continue
        order[root] = lowest[root] = len(order)
        walk = [(root, iter(graph[root]), len(pending))]
        pending.append(root)
        while walk:
            vertex, targets, height = walk[-1]
            for target in targets:
                if target not in order:
                    order[target] = lowest[target] = len(order)
                    walk.append((target, iter(graph.get(target, ())), len(pending)))
                    pending.append(target)
                    break
                if target not in assigned and order[target] < lowest[vertex]:
                    lowest[vertex] = order[target]
            else:
                walk.pop()
                if lowest[vertex] == order[vertex]:
                    found.append(sorted(pending[height:]))
                    assigned.update(pending[height:])
                    del pending[height:]
                else:
                    lowest[walk[-1][0]] = min(lowest[walk[-1][0]], lowest[vertex])
    return found


def cyclic_components(graph: Graph) -> list[list[int]]:
    """Return the components that contain a cycle, including a single vertex that points to itself."""
    return [members for members in components(graph) if len(members) > 1 or members[0] in graph.get(members[0], ())]
