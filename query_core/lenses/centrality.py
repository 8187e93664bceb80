"""Tells how central a file is in the import graph."""

from query_core.contract.results import Result
from query_core.metrics.structure import reading_order
from query_core.model.nodes import Node
from query_core.model.selection import EVERYTHING
from query_core.model.snapshot import Snapshot


class CentralityLens(Result, kw_only=True):
    score: float | None
    rank: int | None
    of: int


def centrality(snapshot: Snapshot, file: Node, window: str) -> CentralityLens:
    """Return the file's PageRank and its rank in the reading order, if it has one."""
    order = reading_order(snapshot, EVERYTHING)
    rank, score = next(((rank, score) for rank, (row, score) in enumerate(order, 1) if row == file.row), (None, None))
    return CentralityLens(score=score, rank=rank, of=len(order))
