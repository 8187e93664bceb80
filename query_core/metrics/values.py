"""A metric's value on any node, rolled up where the node stands above the metric's leaves."""

from collections.abc import Callable
from itertools import compress
from math import fsum
from typing import NamedTuple

from query_core.memory import remembered
from query_core.metrics.activity import ACTIVITY_FIELDS, Activity, activity
from query_core.metrics.catalogue import Metric
from query_core.metrics.columns import Column, column, has_metric, metric_in
from query_core.model.history import History
from query_core.model.nodes import DIRECTORY, FILE, SYMBOL, Node
from query_core.model.selection import EVERYTHING, Selection, kept_files
from query_core.model.snapshot import Snapshot
from query_core.rounding import rounded

_ROLLUPS: dict[str, Callable[[list[float]], float]] = {
    "sum": lambda values: rounded(fsum(values)),
    "max": max,
    "mean": lambda values: rounded(fsum(values) / len(values)),
}


class Reading(NamedTuple):
    value: float | None
    missing: str | None = None
    """Why there is no value."""


def stands_above(table: str, metric: Metric) -> bool:
    """Whether the metric's leaves lie below nodes of this table."""
    return table == DIRECTORY or (table == FILE and FILE not in metric.applies_to)


class Gauge:
    """Reads one metric of one snapshot."""

    def __init__(self, snapshot: Snapshot, name: str, selection: Selection = EVERYTHING) -> None:
        self._snapshot = snapshot
        self._selection = selection
        self._present = has_metric(snapshot, name)
        self._columns: dict[str, Column] = {}
        self.metric = metric_in(snapshot, name)

    def value(self, node: Node | None) -> float | None:
        return None if node is None else self.read(node).value

    def read(self, node: Node) -> Reading:
        metric, history = self.metric, self._snapshot.history
        if not self._present:
            return Reading(None, "not-in-snapshot")
        if node.table in metric.applies_to:
            value = self._column(node.table)[node.row]
        elif not stands_above(node.table, metric):
            return Reading(None, "not-applicable")
        elif history and metric.window and metric.template in ACTIVITY_FIELDS:
            folder = _folder_activity(self._snapshot, history, node, metric.window, self._selection)
            value = getattr(folder, ACTIVITY_FIELDS[metric.template])
        elif metric.rollup == "none":
            return Reading(None, "no-rollup")
        else:
            value = self._rolled_up(node)
        return Reading(value) if value is not None else Reading(None, self._why_unmeasured(node))

    def _column(self, table: str) -> Column:
        if table not in self._columns:
            self._columns[table] = column(self._snapshot, self.metric.name, table)
        return self._columns[table]

    def _rolled_up(self, node: Node) -> float | None:
        tree = self._snapshot.tree
        table = FILE if FILE in self.metric.applies_to else SYMBOL
        rows = tree.file_range(node) if table == FILE else tree.symbol_range(node)
        leaves = self._column(table)[rows.start : rows.stop]
        if self._selection != EVERYTHING:
            leaves = list(compress(leaves, _kept(self._snapshot, self._selection, table)[rows.start : rows.stop]))
        values = [value for value in leaves if value is not None]
        return _ROLLUPS[self.metric.rollup](values) if values else None

    def _why_unmeasured(self, node: Node) -> str:
        history = self._snapshot.history if self.metric.family == "history" else None
        if history and not any(history.changes.row_counts[file] for file in self._snapshot.tree.file_range(node)):
            return "no-history"
        return "not-measured"


def metric_value(snapshot: Snapshot, name: str, node: Node | None) -> float | None:
    return Gauge(snapshot, name).value(node)


@remembered
def _kept(snapshot: Snapshot, selection: Selection, table: str) -> list[bool]:
    files = kept_files(snapshot, selection)
    if table == FILE:
        return files
    return list(map(files.__getitem__, snapshot.tree.symbol_files))


def _folder_activity(snapshot: Snapshot, history: History, node: Node, window: str, selection: Selection) -> Activity:
    known = _known_activities(snapshot, window, selection)
    if node not in known:
        kept = kept_files(snapshot, selection)
        known[node] = activity(history, list(filter(kept.__getitem__, snapshot.tree.file_range(node))), window)
    return known[node]


@remembered
def _known_activities(snapshot: Snapshot, window: str, selection: Selection) -> dict[Node, Activity]:
    return {}
