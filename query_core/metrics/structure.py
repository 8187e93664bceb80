"""Computes the metrics of the import graph. Their columns list all files, followed by all externals."""

from collections import Counter, defaultdict
from math import fsum

from query_core.dataset.sections import Imports, References
from query_core.graph.components import components
from query_core.graph.pagerank import pagerank
from query_core.model.nodes import SYMBOL
from query_core.model.selection import Selection, kept_files
from query_core.model.snapshot import Snapshot
from query_core.support.memoization import memoized
from query_core.support.roles import AUXILIARY_ROLES
from query_core.support.rounding import rounded, share


def fan_in(snapshot: Snapshot) -> list[int]:
    return _tally(snapshot.sections[Imports].targets, len(snapshot.edges.vertices))


def fan_out(snapshot: Snapshot) -> list[int]:
    return _tally(snapshot.sections[Imports].sources, len(snapshot.edges.vertices))


def instability(snapshot: Snapshot) -> list[float | None]:
    fans = zip(fan_in(snapshot), fan_out(snapshot), strict=True)
    return [share(out, out + inbound) if out + inbound else None for inbound, out in fans]


def utilization(snapshot: Snapshot) -> list[float]:
    """Sum the weights of incoming imports. A barrel passes what it receives on to its targets, in proportion."""
    imports, roles = snapshot.sections[Imports], snapshot.tree.files.roles
    received: list[list[float]] = [[] for _ in snapshot.edges.vertices]
    barrels: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for source, target, weight in zip(imports.sources, imports.targets, imports.weights, strict=True):
        if roles[source] == "barrel":
            barrels[source][target] += weight
        else:
            received[target].append(weight)
    for group in reversed(components(barrels)):
        # Barrels that import each other act as one, and pass weight only to targets outside their cycle.
        inside = set(group)
        onward = [edge for barrel in group for edge in barrels.get(barrel, {}).items() if edge[0] not in inside]
        if onward:
            amount = fsum(weight for barrel in group for weight in received[barrel]) / sum(edge[1] for edge in onward)
            for barrel in group:
                received[barrel] = []
            for target, weight in onward:
                received[target].append(amount * weight)
    return [rounded(fsum(weights)) for weights in received]


def symbol_utilization(snapshot: Snapshot) -> list[int]:
    uses = [0] * snapshot.tree.size(SYMBOL)
    for symbol, weight in zip(snapshot.edges.referenced, snapshot.sections[References].weights, strict=True):
        uses[symbol] += weight
    return uses


@memoized
def reading_order(snapshot: Snapshot, selection: Selection) -> list[tuple[int, float]]:
    """List the selected files with their PageRank, most central first.

    Generated files, examples, benchmarks and templates are never listed. Imports from files outside the selection do
    not count, because test helpers would otherwise lead the order.
    """
    kept = kept_files(snapshot, selection._replace(exclude_roles=selection.exclude_roles.union(AUXILIARY_ROLES)))
    imports, roles = snapshot.sections[Imports], snapshot.tree.files.roles
    weights = (0.5 if kind == "re-exports" else 1.0 for kind in imports.kinds)
    edges = zip(imports.sources, imports.targets, weights, strict=True)
    ranks = pagerank(len(snapshot.edges.vertices), (edge for edge in edges if kept[edge[0]]))
    scored = [(file, rounded(ranks[file], 9)) for file, role in enumerate(roles) if role != "generated" and kept[file]]
    return sorted(scored, key=lambda row: -row[1])


def _tally(vertices: list[int], count: int) -> list[int]:
    counts = Counter(vertices)
    return [counts[vertex] for vertex in range(count)]
