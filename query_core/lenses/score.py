"""Explains the hotspot score of a file or symbol."""

from msgspec import UNSET, UnsetType

from query_core.contract.optional import unless_none
from query_core.contract.results import Result
from query_core.metrics.hotspots import Grain, hotspots_by_node
from query_core.model.nodes import FILE, Node
from query_core.model.snapshot import Snapshot


class ScoreLens(Result, kw_only=True):
    grain: Grain
    window: str
    score: float
    churn: float | UnsetType = UNSET
    complexity: float | UnsetType = UNSET
    recency: float | UnsetType = UNSET
    utilization: float | UnsetType = UNSET
    rank: int | None
    ranked: int


def score(snapshot: Snapshot, node: Node, window: str) -> ScoreLens:
    """Return the figures that `hotspots.list` gives for the node."""
    grain: Grain = "file" if node.table == FILE else "symbol"
    ranked = hotspots_by_node(snapshot, grain, window)
    if node not in ranked or not ranked[node].hotspot.score:
        return ScoreLens(grain=grain, window=window, score=0, rank=None, ranked=len(ranked))
    rank, hotspot = ranked[node]
    return ScoreLens(
        grain=grain,
        window=window,
        score=hotspot.score,
        churn=hotspot.churn,
        complexity=hotspot.complexity,
        recency=hotspot.recency,
        utilization=unless_none(hotspot.utilization),
        rank=rank,
        ranked=len(ranked),
    )
