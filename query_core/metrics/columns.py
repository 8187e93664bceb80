"""Reads a metric's values for a whole table of nodes, whether the exporter stored them or the core derives them."""

from query_core.metrics.catalogue import STANDARD_NAMES, is_catalogued, metric_named
from query_core.metrics.metric import Column, Metric, stored_columns
from query_core.model.nodes import FILE, SYMBOL
from query_core.model.snapshot import Snapshot
from query_core.support.memoization import memoized


def metric_names(snapshot: Snapshot) -> list[str]:
    """List the metrics that the snapshot has. A windowed metric is listed once for each standard window."""
    stored = [*stored_columns(snapshot, FILE), *stored_columns(snapshot, SYMBOL)]
    return sorted({*stored, *(name for name in STANDARD_NAMES if has_metric(snapshot, name))})


def has_metric(snapshot: Snapshot, name: str) -> bool:
    metric = metric_named(name)
    return metric.measure.is_available(snapshot, metric)


def metric_in(snapshot: Snapshot, name: str) -> Metric:
    """Look up a metric. One that is not in the catalogue applies to the tables for which the snapshot stores it."""
    metric = metric_named(name)
    if is_catalogued(name):
        return metric
    tables = tuple(table for table in (FILE, SYMBOL) if name in stored_columns(snapshot, table))
    return metric._replace(applies_to=tables)


@memoized
def file_lengths(snapshot: Snapshot) -> Column:
    """Return each file's lines that are not blank, with those of its inline tests."""
    pairs = zip(column(snapshot, "loc", FILE), column(snapshot, "inline_test_loc", FILE), strict=True)
    return [(own or 0) + in_tests if in_tests else own for own, in_tests in pairs]


@memoized
def column(snapshot: Snapshot, name: str, table: str) -> Column:
    """Return a value for each row. All are None if the snapshot lacks the metric, or it does not apply to the table."""
    metric = metric_in(snapshot, name)
    if table not in metric.applies_to or not has_metric(snapshot, name):
        return [None] * snapshot.tree.size(table)
    return metric.measure.column(snapshot, metric, table)
