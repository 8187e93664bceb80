"""Hotspots: what is complex and keeps changing."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from query_core.dataset.sections import FunctionChanges
from query_core.memory import remembered
from query_core.metrics.columns import Column, column, has_metric
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.rounding import whole

Grain = Literal["file", "symbol", "function"]


class Hotspot(Struct, frozen=True, gc=False):
    node: Node
    churn: float
    complexity: float
    recency: float
    score: float
    utilization: float | None = None


class Place(NamedTuple):
    rank: int
    hotspot: Hotspot


def file_complexities(snapshot: Snapshot) -> Column:
    return column(snapshot, "cognitive_max" if has_metric(snapshot, "cognitive_max") else "cyclomatic_max", FILE)


@remembered
def hotspots(snapshot: Snapshot, grain: Grain, window: str) -> list[Hotspot]:
    """By falling score, then id. Generated files and their symbols are left out."""
    if snapshot.history is None:
        return []
    tree = snapshot.tree
    rows = (row for row in _GRAINS[grain](snapshot, window) if tree.role(row.node) != "generated")
    return sorted(rows, key=lambda row: (-row.score, tree.id(row.node)))


@remembered
def places(snapshot: Snapshot, grain: Grain, window: str) -> dict[Node, Place]:
    return {row.node: Place(rank, row) for rank, row in enumerate(hotspots(snapshot, grain, window), 1)}


def file_score(snapshot: Snapshot, node: Node, window: str) -> float:
    place = places(snapshot, "file", window).get(node)
    return place.hotspot.score if place else 0


def _files(snapshot: Snapshot, window: str) -> Iterator[Hotspot]:
    churns, recencies = column(snapshot, f"churn_{window}", FILE), column(snapshot, f"recency_{window}", FILE)
    for file, (churn, complexity, recency) in enumerate(
        zip(churns, file_complexities(snapshot), recencies, strict=True)
    ):
        if churn and complexity:
            recency = 1 if recency is None else recency
            yield Hotspot(Node(FILE, file), churn, complexity, recency, whole(churn * complexity * recency))


def _blast_radii(snapshot: Snapshot, window: str) -> Iterator[Hotspot]:
    churns, of_files = column(snapshot, f"churn_{window}", FILE), column(snapshot, "cognitive_max", FILE)
    of_symbols = column(snapshot, "symbol_cognitive", SYMBOL)
    for symbol, uses in enumerate(column(snapshot, "utilization", SYMBOL)):
        if uses:
            file = snapshot.tree.file_of(node := Node(SYMBOL, symbol))
            churn, complexity = churns[file], of_files[file] if of_symbols[symbol] is None else of_symbols[symbol]
            if churn and complexity:
                yield Hotspot(node, churn, complexity, 1, uses * complexity * churn, uses)


def _functions(snapshot: Snapshot, window: str) -> Iterator[Hotspot]:
    assert snapshot.history
    changes, in_window = snapshot.sections[FunctionChanges], snapshot.history.commits_in(window)
    complexities = column(snapshot, "symbol_cognitive", SYMBOL)
    churns: Counter[int] = Counter()
    for symbol, commit, added, deleted in zip(
        changes.symbols, changes.commits, changes.added, changes.deleted, strict=True
    ):
        if in_window[commit]:
            churns[symbol] += added + deleted
    for symbol, churn in churns.items():
        if complexity := complexities[symbol]:
            yield Hotspot(Node(SYMBOL, symbol), churn, complexity, 1, churn * complexity)


_GRAINS = {"file": _files, "symbol": _blast_radii, "function": _functions}
