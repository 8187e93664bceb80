"""Turns every metric of the catalogue into a column of the tables that it has values for."""

from query_core.coverage.lines import is_measured
from query_core.execution.context import Context
from query_core.metrics.catalogue import names_in_window
from query_core.metrics.columns import column, has_metric, metric_in
from query_core.metrics.metric import Metric, stored_columns
from query_core.metrics.unparsed import unparsed_code, unparsed_files
from query_core.metrics.values import MetricReader, contains_measured_nodes
from query_core.model.history import LIFETIME
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.support.formatting import counted
from query_core.tables.definition import Column, Values

_WHOLE_UNITS = ("count", "lines", "days")
_WEIGHTED_COUNTS = ("utilization",)
_FROM_PARSING = ("size", "complexity", "structure")
_ROLLED_UP = {"sum": "The sum", "max": "The highest value", "mean": "The mean"}


def metric_columns(snapshot: Snapshot, nodes: str, window: str) -> list[Column]:
    """List the metrics of all files, symbols or folders. A metric that the snapshot lacks is a column of nulls."""
    names = dict.fromkeys(
        [*names_in_window(window), *stored_columns(snapshot, FILE), *stored_columns(snapshot, SYMBOL)]
    )
    metrics = (metric_in(snapshot, name) for name in names)
    return [_column(metric, nodes) for metric in metrics if _has_values(metric, nodes)]


def _has_values(metric: Metric, nodes: str) -> bool:
    can_combine = metric.rollup != "none" or metric.measure.of_folder is not None
    return nodes in metric.applies_to or (contains_measured_nodes(nodes, metric) and can_combine)


def _column(metric: Metric, nodes: str) -> Column:
    description = metric.description
    if nodes not in metric.applies_to and not metric.measure.of_folder:
        parts = "files" if FILE in metric.applies_to else "functions"
        description = f"{_ROLLED_UP[metric.rollup]} of its {parts}. {description}"
    is_whole = metric.unit in _WHOLE_UNITS and metric.rollup != "mean" and metric.name not in _WEIGHTED_COUNTS
    return Column(
        metric.name,
        "integer" if is_whole else "number",
        description,
        lambda snapshot: _values(snapshot, metric, nodes),
        check=lambda context, snapshot: _check(context, snapshot, metric),
    )


def _catalogued_values(snapshot: Snapshot, name: str, nodes: str) -> Values:
    reader = MetricReader(snapshot, name)
    if nodes in reader.metric.applies_to:
        return column(snapshot, name, nodes)
    return [reader.value(Node(nodes, row)) for row in range(snapshot.tree.size(nodes))]


def _values(snapshot: Snapshot, metric: Metric, nodes: str) -> Values:
    """Return a metric's values. What adds 0 to a sum only because it was not read has no value of its own."""
    values, history = _catalogued_values(snapshot, metric.name, nodes), snapshot.history
    if nodes == FILE and metric.absent == "zero" and metric.family in _FROM_PARSING:
        unparsed = unparsed_files(snapshot)
        unread: Values = [why or file in unparsed for file, why in enumerate(snapshot.tree.files.skipped)]
    elif history and metric.name == f"churn_{metric.window}" and history.shortfall(metric.window or "", lines=True):
        unread = _catalogued_values(snapshot, f"{metric.name}_commits", nodes)
    else:
        return values
    return [value or None if is_unread else value for value, is_unread in zip(values, unread, strict=True)]


def _check(context: Context, snapshot: Snapshot, metric: Metric) -> None:
    if metric.family == "history":
        needs_lines = metric.window is not None and not metric.name.endswith(("_commits", "_authors"))
        context.check_window(snapshot, metric.window or LIFETIME, lines=needs_lines)
    elif not has_metric(snapshot, metric.name):
        advice = " Export with `--coverage FILE` to measure it." * (metric.family == "coverage")
        context.warn(f"`{metric.name}` was not measured in this snapshot, so it is null in every row.{advice}")
    elif metric.family == "coverage":
        _check_coverage(context, snapshot, metric)
    elif metric.family in _FROM_PARSING and metric.name != "loc":
        check_parsed(context, snapshot)


def _check_coverage(context: Context, snapshot: Snapshot, metric: Metric) -> None:
    tree = snapshot.tree
    sources = [file for file in tree.file_nodes if tree.files.languages[file.row] and tree.role(file) == "source"]
    if lacking := sum(not is_measured(snapshot, file) for file in sources):
        context.warn(
            f"`{metric.name}` was not measured for {lacking:,} of {counted(len(sources), 'source file')}, "
            "and is null there."
        )


def check_parsed(context: Context, snapshot: Snapshot) -> None:
    """Warn if much of the code is in languages that we do not parse."""
    if (unparsed := unparsed_code(snapshot)) and unparsed.message:
        context.warn(unparsed.message)
