"""How a node's value stands among the nodes of its kind, and among its siblings."""

from bisect import bisect_right
from typing import NamedTuple

from query_core.memory import remembered
from query_core.metrics.columns import column
from query_core.metrics.values import Gauge
from query_core.model.nodes import DIRECTORY, REPO, Node
from query_core.model.snapshot import Snapshot
from query_core.rounding import rounded


class Standing(NamedTuple):
    percentile: float | None
    sibling_median: float | None
    sibling_rank: int | None
    """1 is the largest, whatever the metric's direction."""
    sibling_count: int


def standing(snapshot: Snapshot, name: str, node: Node) -> Standing:
    gauge, tree = Gauge(snapshot, name), snapshot.tree
    parent = tree.parent(node)
    family = [child for child in tree.children(parent) if child.table == node.table] if parent else [node]
    siblings = sorted(value for value in map(gauge.value, family) if value is not None)
    count = len(siblings)
    median = rounded((siblings[(count - 1) // 2] + siblings[count // 2]) / 2, 4) if siblings else None
    ours = gauge.value(node)
    if ours is None:
        return Standing(None, median, None, count)
    peers = [ours] if node == REPO else _sorted_values(snapshot, name, node.table)
    percentile = rounded(100 * bisect_right(peers, ours) / len(peers), 1)
    return Standing(percentile, median, 1 + count - bisect_right(siblings, ours), count)


@remembered
def _sorted_values(snapshot: Snapshot, name: str, table: str) -> list[float]:
    gauge = Gauge(snapshot, name)
    if table in gauge.metric.applies_to:
        values = column(snapshot, name, table)
    else:
        rows = range(1 if table == DIRECTORY else 0, snapshot.tree.size(table))
        values = [gauge.value(Node(table, row)) for row in rows]
    return sorted(value for value in values if value is not None)
