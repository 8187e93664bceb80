"""Computes how much of a strongly connected graph is still a cycle after one edge is removed.

Searching the whole graph again for each edge would take quadratic time, so dominators narrow the work:

1. Pick a root, and build its dominator trees in the graph and in the reversed graph.
2. Only an edge that is a bridge in one of them breaks the graph up. The subtree below it is what gets separated.
3. The other vertices are still one cycle, so search for cycles only among the separated ones.

For example, in 1 ⇄ 2 ⇄ 3, removing 2 → 3 separates vertex 3, and leaves a cycle of two vertices.
"""

from query_core.graph.components import Graph, cyclic_components, reverse
from query_core.graph.dominators import Dominators

Edge = tuple[int, int]


def largest_cycle_after_cut(graph: Graph) -> dict[Edge, int]:
    """Map each edge whose removal breaks the graph up to the size of the largest remaining cycle, or to 0."""
    sources = reverse(graph)
    # The best connected vertex is the most likely to stay in the largest part.
    root = max(graph, key=lambda vertex: len(graph[vertex]) * len(sources[vertex]))
    if len(graph) == 1:
        return {(root, root): 0}
    out, back = Dominators(graph, sources, root), Dominators(sources, graph, root)
    bridges_out, bridges_back = out.bridges(), {(source, target) for target, source in back.bridges()}
    left = {}
    for edge in bridges_out | bridges_back:
        source, target = edge
        separated = {
            *(out.below(target) if edge in bridges_out else ()),
            *(back.below(source) if edge in bridges_back else ()),
        }
        kept = len(graph) - len(separated)
        left[edge] = kept if kept > 1 or root in graph[root] else 0
        if len(separated) > left[edge]:
            rest = {vertex: separated.intersection(graph[vertex]) for vertex in separated}
            rest.get(source, set()).discard(target)
            left[edge] = max([left[edge], *map(len, cyclic_components(rest))])
    return left
