"""Computes weighted PageRank by power iteration. Sums use `fsum`, so that every platform gives the same ranks."""

from collections import defaultdict
from collections.abc import Iterable
from math import fsum
from operator import itemgetter, mul, sub

_DAMPING = 0.85
_TOLERANCE = 1e-6
_MAX_ROUNDS = 100


def pagerank(count: int, edges: Iterable[tuple[int, int, float]]) -> list[float]:
    """Rank `count` vertices, given (source, target, weight) edges. A sink spreads its rank evenly."""
    if not count:
        return []
    weight_out = [0.0] * count
    # Edges with the same source and weight carry the same flow. They share a channel, whose flow is computed once.
    channels: dict[tuple[int, float], int] = {(0, 0.0): 0}
    # Each list starts with a channel that has no flow, because `itemgetter` does not return a tuple for one item.
    inbound: dict[int, list[int]] = defaultdict(lambda: [0])
    for source, target, weight in edges:
        weight_out[source] += weight
        inbound[target].append(channels.setdefault((source, weight), len(channels)))
    sources, weights = zip(*channels, strict=True)
    gatherers = [(target, itemgetter(*own)) for target, own in inbound.items()]
    sinks = [vertex for vertex in range(count) if not weight_out[vertex]]
    passed_on = [_DAMPING / weight_out[source] if weight_out[source] else 0.0 for source in sources]
    ranks = [1 / count] * count
    for _ in range(_MAX_ROUNDS):
        everyone = (1 - _DAMPING + _DAMPING * fsum(map(ranks.__getitem__, sinks))) / count
        flows = list(map(mul, map(mul, map(ranks.__getitem__, sources), passed_on), weights))
        previous, ranks = ranks, [everyone] * count
        for target, gather in gatherers:
            ranks[target] += fsum(gather(flows))
        if fsum(map(abs, map(sub, ranks, previous))) < _TOLERANCE:
            break
    return ranks
