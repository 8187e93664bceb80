"""Defines what a metric is, and the ways in which its values are obtained."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from query_core.coverage.lines import lines_of
from query_core.dataset.coverage import Coverage
from query_core.dataset.duplicates import DuplicatedLines
from query_core.dataset.sections import FileMetrics, SymbolMetrics
from query_core.metrics.activity import Activity, file_activities, folder_activity
from query_core.metrics.duplicates import duplicated_share, file_shares
from query_core.metrics.health import file_health, function_lines, has_health
from query_core.model.history import LIFETIME, History
from query_core.model.nodes import EXTERNAL, FILE, SYMBOL, Node
from query_core.model.selection import Selection
from query_core.model.snapshot import Snapshot

Rollup = Literal["sum", "max", "mean", "none"]
Direction = Literal["higher-worse", "lower-worse", "neutral"]
Absent = Literal["zero", "exclude"]
Column = Sequence[float | None]
"""A value for each row of one table of nodes."""


class Measure(NamedTuple):
    """The functions that give a metric's values."""

    is_available: Callable[[Snapshot, "Metric"], bool]
    column: Callable[[Snapshot, "Metric", str], Column]
    """Computes the values for one table. It is called only if the metric is available and applies to that table."""
    of_folder: Callable[[Snapshot, "Metric", Node, Selection], float | None] | None = None
    """Computes a folder's value, for a metric such as a number of authors that cannot be rolled up from files."""


class Metric(NamedTuple):
    name: str
    label: str
    description: str
    family: str
    measure: Measure
    applies_to: tuple[str, ...] = (FILE,)
    direction: Direction = "higher-worse"
    rollup: Rollup = "none"
    """How the values of files or symbols combine into the value of the node that contains them."""
    absent: Absent = "exclude"
    """Whether a node without a stored value counts as 0 or is left out."""
    unit: str | None = "count"
    window: str | None = None


def stored_columns(snapshot: Snapshot, table: str) -> dict[str, list[int | float | None]]:
    """Return the metrics that the exporter stored for files or for symbols, by name."""
    return snapshot.sections[FileMetrics].columns if table == FILE else snapshot.sections[SymbolMetrics].columns


def _is_stored(snapshot: Snapshot, metric: Metric) -> bool:
    return any(metric.name in stored_columns(snapshot, table) for table in (FILE, SYMBOL))


def _stored_column(snapshot: Snapshot, metric: Metric, table: str) -> Column:
    values = stored_columns(snapshot, table)[metric.name]
    return [value or 0 for value in values] if metric.absent == "zero" else values


STORED = Measure(_is_stored, _stored_column)
"""Reads the column that the exporter stored under the metric's name."""


def from_code(of_files: Callable[[Snapshot], Column]) -> Measure:
    """Measure files with a function that needs analysed code."""
    return Measure(_has_code, lambda snapshot, metric, table: of_files(snapshot))


def from_imports(
    of_vertices: Callable[[Snapshot], Column], of_symbols: Callable[[Snapshot], Column] | None = None
) -> Measure:
    """Measure the import graph. `of_vertices` returns the values of all files, followed by those of all externals."""

    def column(snapshot: Snapshot, metric: Metric, table: str) -> Column:
        if table == SYMBOL and of_symbols:
            return of_symbols(snapshot)
        values, file_count = of_vertices(snapshot), snapshot.tree.size(FILE)
        return values[file_count:] if table == EXTERNAL else values[:file_count]

    return Measure(_has_code, column)


def from_history(of_files: Callable[[History, str], Column]) -> Measure:
    """Measure files with a function of the git history and the metric's window."""
    return Measure(_has_history, lambda snapshot, metric, table: of_files(_history(snapshot), _window(metric)))


def from_activity(value: Callable[[Activity], float | None]) -> Measure:
    """Measure files and folders with a function of their commits and authors in the metric's window."""

    def column(snapshot: Snapshot, metric: Metric, table: str) -> Column:
        return list(map(value, file_activities(snapshot, _history(snapshot), _window(metric))))

    def of_folder(snapshot: Snapshot, metric: Metric, folder: Node, selection: Selection) -> float | None:
        return value(folder_activity(snapshot, _history(snapshot), folder, _window(metric), selection))

    return Measure(_has_history, column, of_folder)


HEALTH = Measure(
    lambda snapshot, metric: has_health(snapshot),
    lambda snapshot, metric, table: file_health(snapshot),
    lambda snapshot, metric, folder, selection: function_lines(snapshot, folder, selection).health,
)
"""Measures a folder from the lines of its files, so that a large file weighs more than a small one."""


COVERAGE = Measure(
    lambda snapshot, metric: Coverage in snapshot.sections,
    lambda snapshot, metric, table: [
        lines_of(snapshot, Node(table, row)).share for row in range(snapshot.tree.size(table))
    ],
    lambda snapshot, metric, folder, selection: lines_of(snapshot, folder, selection).share,
)
"""Measures a folder from the lines of its measured files."""


DUPLICATION = Measure(
    lambda snapshot, metric: DuplicatedLines in snapshot.sections and _has_code(snapshot, metric),
    lambda snapshot, metric, table: file_shares(snapshot),
    lambda snapshot, metric, folder, selection: duplicated_share(snapshot, folder, selection),
)
"""Measures a folder from the lines of its files."""


def _has_code(snapshot: Snapshot, metric: Metric) -> bool:
    return any(snapshot.tree.files.languages)


def _has_history(snapshot: Snapshot, metric: Metric) -> bool:
    return snapshot.history is not None


def _history(snapshot: Snapshot) -> History:
    assert snapshot.history
    return snapshot.history


def _window(metric: Metric) -> str:
    return metric.window or LIFETIME
