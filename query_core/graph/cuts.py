"""What cutting one edge does to a strongly connected graph."""

from query_core.graph.components import Graph, cyclic_components, reverse
from query_core.graph.dominators import Dominators

Edge = tuple[int, int]


def left_after_cuts(graph: Graph) -> dict[Edge, int]:
    """For each edge whose removal breaks the graph up: the size of the largest cycle that is left, or 0.

    Such an edge cuts some vertices off from a root, on the way out or on the way back, and dominators say which. The
    others stay one cycle, so only those that fall away are searched again.
    """
    sources = reverse(graph)
    # The best joined vertex most likely stays in the largest part.
    root = max(graph, key=lambda vertex: len(graph[vertex]) * len(sources[vertex]))
    if len(graph) == 1:
        return {(root, root): 0}
    out, back = Dominators(graph, sources, root), Dominators(sources, graph, root)
    bridges_out, bridges_back = out.bridges(), {(source, target) for target, source in back.bridges()}
    left = {}
    for edge in bridges_out | bridges_back:
        source, target = edge
        fallen = {
            *(out.below(target) if edge in bridges_out else ()),
            *(back.below(source) if edge in bridges_back else ()),
        }
        kept = len(graph) - len(fallen)
        left[edge] = kept if kept > 1 or root in graph[root] else 0
        if len(fallen) > left[edge]:
            rest = {vertex: fallen.intersection(graph[vertex]) for vertex in fallen}
            rest.get(source, set()).discard(target)
            left[edge] = max([left[edge], *map(len, cyclic_components(rest))])
    return left
