"""Compares a node's value with those of all nodes of its kind, and with those of its siblings."""

from bisect import bisect_right
from typing import NamedTuple

from query_core.metrics.columns import column
from query_core.metrics.values import MetricReader
from query_core.model.nodes import DIRECTORY, REPO, Node
from query_core.model.snapshot import Snapshot
from query_core.support.memoization import memoized
from query_core.support.rounding import rounded


class PeerComparison(NamedTuple):
    percentile: float | None
    sibling_median: float | None
    sibling_rank: int | None
    """The largest value has rank 1, whatever the metric's direction."""
    sibling_count: int


def compare_with_peers(snapshot: Snapshot, name: str, node: Node) -> PeerComparison:
    reader, tree = MetricReader(snapshot, name), snapshot.tree
    parent = tree.parent(node)
    family = [child for child in tree.children(parent) if child.table == node.table] if parent else [node]
    siblings = sorted(value for value in map(reader.value, family) if value is not None)
    count = len(siblings)
    median = rounded((siblings[(count - 1) // 2] + siblings[count // 2]) / 2, 4) if siblings else None
    ours = reader.value(node)
    if ours is None:
        return PeerComparison(None, median, None, count)
    peers = [ours] if node == REPO else _sorted_values(snapshot, name, node.table)
    percentile = rounded(100 * bisect_right(peers, ours) / len(peers), 1)
    return PeerComparison(percentile, median, 1 + count - bisect_right(siblings, ours), count)


@memoized
def _sorted_values(snapshot: Snapshot, name: str, table: str) -> list[float]:
    reader = MetricReader(snapshot, name)
    if table in reader.metric.applies_to:
        values = column(snapshot, name, table)
    else:
        rows = range(1 if table == DIRECTORY else 0, snapshot.tree.size(table))
        values = [reader.value(Node(table, row)) for row in rows]
    return sorted(value for value in values if value is not None)
