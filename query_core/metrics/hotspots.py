"""Ranks hotspots, which are files and symbols that are both complex and often changed."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from query_core.dataset.sections import FunctionChanges
from query_core.metrics.columns import column
from query_core.metrics.metric import Column
from query_core.model.history import History
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.support.memoization import memoized
from query_core.support.rounding import round_half_up

Grain = Literal["file", "symbol", "function"]

_MAX_UNCOUNTED = 0.75


class Hotspot(Struct, frozen=True, gc=False):
    node: Node
    churn: float
    complexity: float
    recency: float
    score: float
    utilization: float | None = None


class RankedHotspot(NamedTuple):
    rank: int
    hotspot: Hotspot


def file_complexities(snapshot: Snapshot) -> Column:
    return column(snapshot, "cognitive_max", FILE)


@memoized
def hotspots(snapshot: Snapshot, grain: Grain, window: str) -> list[Hotspot]:
    """List the hotspots by falling score, and then by id. Generated files and their symbols are left out."""
    if snapshot.history is None or _is_mostly_uncounted(snapshot, snapshot.history, window):
        return []
    tree = snapshot.tree
    rows = (row for row in _GRAINS[grain](snapshot, window) if tree.role(row.node) != "generated")
    return sorted(rows, key=lambda row: (-row.score, tree.id(row.node)))


@memoized
def hotspots_by_node(snapshot: Snapshot, grain: Grain, window: str) -> dict[Node, RankedHotspot]:
    return {row.node: RankedHotspot(rank, row) for rank, row in enumerate(hotspots(snapshot, grain, window), 1)}


def file_score(snapshot: Snapshot, node: Node, window: str) -> float:
    ranked = hotspots_by_node(snapshot, "file", window).get(node)
    return ranked.hotspot.score if ranked else 0


def _is_mostly_uncounted(snapshot: Snapshot, history: History, window: str) -> bool:
    """Return whether most changed files have no line counts.

    In a blobless clone only the files that were never edited have counts, and a ranking of those would mislead.
    """
    if not history.uncounted_rows:
        return False
    files = zip(
        column(snapshot, f"churn_{window}", FILE), file_complexities(snapshot), history.rows_in(window), strict=True
    )
    churns = [
        churn
        for churn, complexity, rows in files
        if complexity and (churn or not history.uncounted_rows.isdisjoint(rows))
    ]
    return churns.count(None) > _MAX_UNCOUNTED * len(churns)


def _files(snapshot: Snapshot, window: str) -> Iterator[Hotspot]:
    churns, recencies = column(snapshot, f"churn_{window}", FILE), column(snapshot, f"recency_{window}", FILE)
    for file, (churn, complexity, recency) in enumerate(
        zip(churns, file_complexities(snapshot), recencies, strict=True)
    ):
        if churn and complexity:
            recency = 1 if recency is None else recency
            yield Hotspot(Node(FILE, file), churn, complexity, recency, round_half_up(churn * complexity * recency))


def _used_symbols(snapshot: Snapshot, window: str) -> Iterator[Hotspot]:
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


_GRAINS = {"file": _files, "symbol": _used_symbols, "function": _functions}
