"""Reads a metric's value for any node. The value of a folder or file is rolled up from the nodes below it if needed."""

from collections.abc import Callable
from itertools import compress
from math import fsum
from typing import NamedTuple

from query_core.coverage.lines import LINE_COVERAGE, why_no_share
from query_core.dataset.sections import TEST
from query_core.metrics.columns import column, has_metric, metric_in
from query_core.metrics.metric import Column, Metric
from query_core.model.nodes import DIRECTORY, FILE, SYMBOL, Node
from query_core.model.selection import EVERYTHING, Selection, kept_files
from query_core.model.snapshot import Snapshot
from query_core.support.memoization import memoized
from query_core.support.rounding import rounded

_ROLLUPS: dict[str, Callable[[list[float]], float]] = {
    "sum": lambda values: rounded(fsum(values)),
    "max": max,
    "mean": lambda values: rounded(fsum(values) / len(values)),
}


class Reading(NamedTuple):
    value: float | None
    missing: str | None = None
    """The reason why there is no value."""


def contains_measured_nodes(table: str, metric: Metric) -> bool:
    """Return whether the nodes of a table contain the nodes on which the metric is measured."""
    return table == DIRECTORY or (table == FILE and FILE not in metric.applies_to)


class MetricReader:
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
        metric = self.metric
        if not self._present:
            return Reading(None, "not-in-snapshot")
        if node.table in metric.applies_to:
            value = self._column(node.table)[node.row]
        elif not contains_measured_nodes(node.table, metric):
            return Reading(None, "not-applicable")
        elif metric.measure.of_folder:
            value = metric.measure.of_folder(self._snapshot, metric, node, self._selection)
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
        if self._selection != EVERYTHING or (table == SYMBOL and has_metric(self._snapshot, "inline_test_loc")):
            leaves = list(compress(leaves, _kept(self._snapshot, self._selection, table)[rows.start : rows.stop]))
        values = [value for value in leaves if value is not None]
        return _ROLLUPS[self.metric.rollup](values) if values else None

    def _why_unmeasured(self, node: Node) -> str:
        if self.metric.name == LINE_COVERAGE:
            return why_no_share(self._snapshot, node)
        history = self._snapshot.history if self.metric.family == "history" else None
        if history and not any(history.changes.row_counts[file] for file in self._snapshot.tree.file_range(node)):
            return "no-history"
        return "not-measured"


def metric_value(snapshot: Snapshot, name: str, node: Node | None) -> float | None:
    return MetricReader(snapshot, name).value(node)


@memoized
def _kept(snapshot: Snapshot, selection: Selection, table: str) -> list[bool]:
    files = kept_files(snapshot, selection)
    if table == FILE:
        return files
    inline_tests, flags = column(snapshot, "inline_test_loc", FILE), snapshot.tree.symbols.flags
    symbols = zip(snapshot.tree.symbol_files, flags, strict=True)
    return [files[file] and not (own & TEST and inline_tests[file]) for file, own in symbols]
