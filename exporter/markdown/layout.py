"""Finds the communities of linked documents, and a place for each document. The same links give the same result."""

import random
from collections.abc import Sequence
from math import asin, cos, fsum, pi, sin, sqrt
from operator import mul

from query_core.dataset.documents import MOST_NODES, DocumentGraph
from query_core.graph.pagerank import pagerank

Point = tuple[float, float]

_SPACING = 20
"""About the distance between neighbouring documents."""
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
    # A scene leaves out the isolated ones unless it is asked for them, so they are the first to go without a place.
    shown = set(sorted(range(count), key=lambda each: (graph.communities[each] is None, -ranks[each]))[:MOST_NODES])
    groups = [kept for members in (*groups, isolated) if (kept := [each for each in members if each in shown])]
    neighbours: list[list[int]] = [[] for _ in range(count)]
    for source, target in edges:
        neighbours[source].append(target)
        neighbours[target].append(source)
    for members, (left, top) in zip(groups, _centres([_radius(len(members)) for members in groups]), strict=True):
        for document, (x, y) in _in_a_disc(members, neighbours).items():
            graph.xs[document], graph.ys[document] = round(left + x), round(top + y)
    return graph


def _communities(edges: Sequence[tuple[int, int]]) -> list[list[int]]:
    """By Louvain's method. The largest first."""
    if not edges:
        return []
    import networkx

    found = networkx.community.louvain_communities(networkx.Graph(edges), seed=0, threshold=1e-4)
    return sorted(map(sorted, found), key=lambda members: (-len(members), members))


def _radius(size: int) -> float:
    return _SPACING * (0.6 * sqrt(size) + 0.9)


def _centres(radii: list[float]) -> list[Point]:
    """Of discs that do not overlap: the first in the middle, and the others in rings around it."""
    centres, inner, place = [(0.0, 0.0)][: len(radii)], radii[0] if radii else 0.0, 1
    while place < len(radii):
        width = max(radii[place:])
        ring, angles = inner + width, list[float]()
        while place + len(angles) < len(radii):
            angle = 2 * asin(radii[place + len(angles)] / ring)
            if angles and fsum(angles) + angle > 2 * pi:
                break
            angles.append(angle)
        start, stretch = 0.0, 2 * pi / fsum(angles)
        for angle in angles:
            middle, start = (start + angle / 2) * stretch, start + angle
            centres.append((ring * cos(middle), ring * sin(middle)))
        inner, place = ring + width, place + len(angles)
    return centres


def _in_a_disc(members: list[int], neighbours: list[list[int]]) -> dict[int, Point]:
    """Linked documents are drawn towards each other, and then take the seats of a sunflower, so that none overlap."""
    places = {document: place for place, document in enumerate(members)}
    links = [
        [place, *(places[each] for each in neighbours[document] if each in places)]
        for document, place in places.items()
    ]
    seeded = random.Random(0)
    xs, ys = ([seeded.random() for _ in members] for _ in range(2))
    for _ in range(_ROUNDS):
        xs, ys = (_spread([fsum(map(axis.__getitem__, own)) / len(own) for own in links]) for axis in (xs, ys))
        # Otherwise both axes would come to say the same.
        slope = fsum(map(mul, xs, ys)) / (fsum(map(mul, xs, xs)) or 1)
        ys = [y - slope * x for x, y in zip(xs, ys, strict=True)]
    turns = ((0.6 * _SPACING * sqrt(seat + 0.5), seat * _GOLDEN_ANGLE) for seat in range(len(members)))
    seats = [(radius * cos(angle), radius * sin(angle)) for radius, angle in turns]
    return _seated(list(zip(xs, ys, members, strict=True)), seats, 0)


def _spread(values: list[float]) -> list[float]:
    """Each value's rank, centred on 0."""
    spread = [0.0] * len(values)
    for rank, place in enumerate(sorted(range(len(values)), key=values.__getitem__)):
        spread[place] = rank - (len(values) - 1) / 2
    return spread


def _seated(wishes: list[tuple[float, float, int]], seats: list[Point], axis: int) -> dict[int, Point]:
    """Halves both lists along one axis, and then each half along the other."""
    if len(wishes) == 1:
        return {wishes[0][2]: seats[0]}
    wishes, seats = sorted(wishes, key=lambda wish: wish[axis]), sorted(seats, key=lambda seat: round(seat[axis], 6))
    half = len(wishes) // 2
    return _seated(wishes[:half], seats[:half], 1 - axis) | _seated(wishes[half:], seats[half:], 1 - axis)
