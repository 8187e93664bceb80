"""A metric's values for a whole table of nodes, whether stored or derived."""

from collections.abc import Callable, Sequence

from query_core.dataset.sections import FileMetrics, SymbolMetrics
from query_core.memory import remembered
from query_core.metrics import activity, structure
from query_core.metrics.catalogue import STANDARD_NAMES, Metric, metric_named
from query_core.metrics.linked_tests import linked_test_counts
from query_core.model.history import History
from query_core.model.nodes import EXTERNAL, FILE, SYMBOL
from query_core.model.snapshot import Snapshot

Column = Sequence[float | None]

_OF_IMPORTS: dict[str, Callable[[Snapshot], Column]] = {
    "fan_in": structure.fan_in,
    "fan_out": structure.fan_out,
    "instability": structure.instability,
    "utilization": structure.utilization,
}


def metric_names(snapshot: Snapshot) -> list[str]:
    """Those that the snapshot has, in the standard windows."""
    stored = [*snapshot.sections[FileMetrics].columns, *snapshot.sections[SymbolMetrics].columns]
    return sorted({*stored, *(name for name in STANDARD_NAMES if has_metric(snapshot, name))})


def has_metric(snapshot: Snapshot, name: str) -> bool:
    family = metric_named(name).family
    if family == "history":
        return snapshot.history is not None
    if family in ("structure", "tests"):
        return any(snapshot.tree.files.languages)
    return name in snapshot.sections[FileMetrics].columns or name in snapshot.sections[SymbolMetrics].columns


def metric_in(snapshot: Snapshot, name: str) -> Metric:
    """A stored metric outside the catalogue applies to the tables that hold it."""
    metric = metric_named(name)
    if metric.family != "uncatalogued":
        return metric
    stored = {FILE: snapshot.sections[FileMetrics].columns, SYMBOL: snapshot.sections[SymbolMetrics].columns}
    return metric._replace(applies_to=tuple(table for table in stored if name in stored[table]))


@remembered
def column(snapshot: Snapshot, name: str, table: str) -> Column:
    """All null if the snapshot lacks the metric, or if it does not apply to the table."""
    metric = metric_in(snapshot, name)
    if table not in metric.applies_to or not has_metric(snapshot, name):
        return [None] * snapshot.tree.size(table)
    if metric.family == "history" and snapshot.history:
        return _history_column(snapshot, snapshot.history, metric)
    if name == "linked_test_count":
        return linked_test_counts(snapshot)
    if name == "utilization" and table == SYMBOL:
        return structure.symbol_utilization(snapshot)
    if name in _OF_IMPORTS:
        values, files = _OF_IMPORTS[name](snapshot), snapshot.tree.size(FILE)
        return values[files:] if table == EXTERNAL else values[:files]
    section = snapshot.sections[FileMetrics] if table == FILE else snapshot.sections[SymbolMetrics]
    stored = section.columns[name]
    return [value or 0 for value in stored] if metric.absent == "zero" else stored


def _history_column(snapshot: Snapshot, history: History, metric: Metric) -> Column:
    if metric.window is None:
        return activity.ages(history)
    if metric.template == "churn_{w}":
        return activity.churn(history, metric.window)
    if metric.template == "recency_{w}":
        return activity.recency(history, metric.window, column(snapshot, f"churn_{metric.window}", FILE))
    field = activity.ACTIVITY_FIELDS[metric.template]
    return [getattr(file, field) for file in _file_activity(snapshot, history, metric.window)]


@remembered
def _file_activity(snapshot: Snapshot, history: History, window: str) -> list[activity.Activity]:
    return activity.of_each_file(history, window)
