"""Strongly connected components."""

from collections.abc import Collection, Mapping

Graph = Mapping[int, Collection[int]]


def reverse(graph: Graph) -> dict[int, list[int]]:
    """With every edge turned round."""
    sources: dict[int, list[int]] = {vertex: [] for vertex in graph}
    for source, targets in graph.items():
        for target in targets:
            sources.setdefault(target, []).append(source)
    return sources


def components(graph: Graph) -> list[list[int]]:
    """Tarjan's algorithm. A component comes after every component that it points to."""
    order: dict[int, int] = {}
    lowest: dict[int, int] = {}
    placed: set[int] = set()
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
                if target not in placed and order[target] < lowest[vertex]:
                    lowest[vertex] = order[target]
            else:
                walk.pop()
                if lowest[vertex] == order[vertex]:
                    found.append(sorted(pending[height:]))
                    placed.update(pending[height:])
                    del pending[height:]
                else:
                    lowest[walk[-1][0]] = min(lowest[walk[-1][0]], lowest[vertex])
    return found


def cyclic_components(graph: Graph) -> list[list[int]]:
    """The components that hold a loop, a vertex that points to itself included."""
    return [members for members in components(graph) if len(members) > 1 or members[0] in graph.get(members[0], ())]
