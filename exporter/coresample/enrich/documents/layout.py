"""Computes each document's PageRank, community and position in the graph. The same links give the same result.

1. Louvain's method groups the linked documents into communities. The unlinked documents form one more group.
2. Each group gets a disc, sized by its number of members. The discs are arranged in rings around the first.
3. Within a disc, each document is repeatedly moved to the mean position of its neighbours.
4. The documents are then assigned to evenly spaced points on a sunflower spiral, so that none overlap.

For example, two triangles of documents that are joined by one link become two adjacent discs of three points each.
"""

import random
from collections.abc import Sequence
from math import asin, cos, fsum, pi, sin, sqrt
from operator import mul

from query_core.dataset.documents import MOST_NODES, DocumentGraph
from query_core.graph.pagerank import pagerank

Point = tuple[float, float]

_SPACING = 20
"""The approximate distance between neighbouring documents."""
_GOLDEN_ANGLE = pi * (3 - sqrt(5))
_ROUNDS = 40


def compute_graph(count: int, edges: Sequence[tuple[int, int]]) -> DocumentGraph:
    ranks = [round(rank * 1e9) for rank in pagerank(count, ((source, target, 1.0) for source, target in edges))]
    graph = DocumentGraph(ranks, [None] * count, [None] * count, [None] * count)
    groups = _communities(edges)
    for number, members in enumerate(groups):
        for document in members:
            graph.communities[document] = number
    isolated = [document for document in range(count) if graph.communities[document] is None]
    # Isolated documents are hidden by default, so they are the first to get no position when there are too many.
    shown = set(sorted(range(count), key=lambda each: (graph.communities[each] is None, -ranks[each]))[:MOST_NODES])
    groups = [kept for members in (*groups, isolated) if (kept := [each for each in members if each in shown])]
    neighbours: list[list[int]] = [[] for _ in range(count)]
    for source, target in edges:
        neighbours[source].append(target)
        neighbours[target].append(source)
    for members, (left, top) in zip(groups, _centres([_radius(len(members)) for members in groups]), strict=True):
        for document, (x, y) in _layout_disc(members, neighbours).items():
            graph.xs[document], graph.ys[document] = round(left + x), round(top + y)
    return graph


def _communities(edges: Sequence[tuple[int, int]]) -> list[list[int]]:
    """Return the communities that Louvain's method finds, largest first."""
    if not edges:
        return []
    import networkx

    found = networkx.community.louvain_communities(networkx.Graph(edges), seed=0, threshold=1e-4)
    return sorted(map(sorted, found), key=lambda members: (-len(members), members))


def _radius(size: int) -> float:
    return _SPACING * (0.6 * sqrt(size) + 0.9)


def _centres(radii: list[float]) -> list[Point]:
    """Return the centres of discs that do not overlap.

    The first is in the middle, and the others form rings around it.
    """
    centres, inner, index = [(0.0, 0.0)][: len(radii)], radii[0] if radii else 0.0, 1
    while index < len(radii):
        width = max(radii[index:])
        ring, angles = inner + width, list[float]()
        while index + len(angles) < len(radii):
            angle = 2 * asin(radii[index + len(angles)] / ring)
            if angles and fsum(angles) + angle > 2 * pi:
                break
            angles.append(angle)
        start, stretch = 0.0, 2 * pi / fsum(angles)
        for angle in angles:
            middle, start = (start + angle / 2) * stretch, start + angle
            centres.append((ring * cos(middle), ring * sin(middle)))
        inner, index = ring + width, index + len(angles)
    return centres


def _layout_disc(members: list[int], neighbours: list[list[int]]) -> dict[int, Point]:
    """Position one community's documents around the origin, with linked ones close together and none overlapping."""
    indexes = {document: index for index, document in enumerate(members)}
    links = [
        [index, *(indexes[each] for each in neighbours[document] if each in indexes)]
        for document, index in indexes.items()
    ]
    seeded = random.Random(0)
    xs, ys = ([seeded.random() for _ in members] for _ in range(2))
    for _ in range(_ROUNDS):
        xs, ys = (_centred_ranks([fsum(map(axis.__getitem__, own)) / len(own) for own in links]) for axis in (xs, ys))
        # Decorrelate the axes, which would otherwise converge on the same values.
        slope = fsum(map(mul, xs, ys)) / (fsum(map(mul, xs, xs)) or 1)
        ys = [y - slope * x for x, y in zip(xs, ys, strict=True)]
    turns = ((0.6 * _SPACING * sqrt(point + 0.5), point * _GOLDEN_ANGLE) for point in range(len(members)))
    points = [(radius * cos(angle), radius * sin(angle)) for radius, angle in turns]
    return _assign_points(list(zip(xs, ys, members, strict=True)), points, 0)


def _centred_ranks(values: list[float]) -> list[float]:
    """Replace each value with its rank, centred on 0."""
    spread = [0.0] * len(values)
    for rank, index in enumerate(sorted(range(len(values)), key=values.__getitem__)):
        spread[index] = rank - (len(values) - 1) / 2
    return spread


def _assign_points(preferred: list[tuple[float, float, int]], points: list[Point], axis: int) -> dict[int, Point]:
    """Assign each document to a point near its preferred position.

    Both lists are split in half along one axis, and each half is then split along the other, as in a k-d tree.
    """
    if len(preferred) == 1:
        return {preferred[0][2]: points[0]}
    preferred, points = (
        sorted(preferred, key=lambda position: position[axis]),
        sorted(points, key=lambda point: round(point[axis], 6)),
    )
    half = len(preferred) // 2
    return _assign_points(preferred[:half], points[:half], 1 - axis) | _assign_points(
        preferred[half:], points[half:], 1 - axis
    )
