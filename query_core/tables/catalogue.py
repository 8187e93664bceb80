"""Lists the tables, finds their columns by name, and reads them. `table.get` and the polars frames both start here."""

from collections.abc import Iterable

from query_core.errors import QueryError
from query_core.execution.context import Context
from query_core.metrics.catalogue import window_in
from query_core.model.history import STANDARD_WINDOWS
from query_core.model.snapshot import Snapshot
from query_core.support.memoization import memoized
from query_core.tables.code import FILES, FOLDERS, FUNCTIONS
from query_core.tables.definition import Column, Table, Values
from query_core.tables.dependencies import CALLS, IMPORTS
from query_core.tables.findings import FINDINGS
from query_core.tables.history import AUTHORS, CHANGES, COMMITS
from query_core.tables.suggestions import nearest

TABLES = {
    table.name: table for table in (FILES, FUNCTIONS, FOLDERS, FINDINGS, IMPORTS, CALLS, COMMITS, CHANGES, AUTHORS)
}
USUAL_WINDOW = "90d"


def table_named(name: str) -> Table:
    if table := TABLES.get(name.strip().lower()):
        return table
    guess = f" Did you mean `{near}`?" if (near := nearest(name, TABLES)) else ""
    raise QueryError("invalid_input", f"There is no table {name[:80]!r}.{guess} The tables: {', '.join(TABLES)}.")


@memoized
def _columns(snapshot: Snapshot, table: str, window: str) -> dict[str, Column]:
    return {column.name: column for column in TABLES[table].columns(snapshot, window)}


def find_column(snapshot: Snapshot, table: str, name: str) -> Column | None:
    columns = _columns(snapshot, table, window_in(name.lower()) or USUAL_WINDOW)
    return columns.get(name) or columns.get(name.lower())


@memoized
def _values(snapshot: Snapshot, table: str, name: str) -> Values:
    column = find_column(snapshot, table, name)
    return column.values(snapshot) if column else []


class TableReader:
    """Reads one table of one snapshot."""

    def __init__(self, context: Context, snapshot: Snapshot, table: Table) -> None:
        self._context, self._snapshot = context, snapshot
        self._checked: set[str] = set()
        self.table = table
        self.is_measured = table.is_measured(snapshot)

    def open(self) -> int:
        """Warn of what the table as a whole lacks, and return its number of rows."""
        self.table.check(self._context, self._snapshot)
        return self.table.size(self._snapshot) if self.is_measured else 0

    def columns(self, windows: Iterable[str] = STANDARD_WINDOWS) -> list[Column]:
        by_window = (_columns(self._snapshot, self.table.name, window) for window in windows)
        return list({name: column for columns in by_window for name, column in columns.items()}.values())

    def find(self, name: str) -> Column | None:
        return find_column(self._snapshot, self.table.name, name)

    def check(self, column: Column) -> None:
        """Warn if a column is not fully measured."""
        if self.is_measured and column.name not in self._checked:
            self._checked.add(column.name)
            column.check(self._context, self._snapshot)

    def values(self, column: Column) -> Values:
        return _values(self._snapshot, self.table.name, column.name) if self.is_measured else []


def describe_unknown_column(snapshot: Snapshot, tables: list[str], name: str) -> str:
    """Say that none of the tables has a column, and name the nearest that one has, or else another table with it."""
    windows = [window_in(name.lower()) or USUAL_WINDOW, *STANDARD_WINDOWS]
    known = dict.fromkeys(known for table in tables for w in windows for known in _columns(snapshot, table, w))
    sentences = [f"There is no column `{name}` in {' or '.join(f'`{table}`' for table in tables)}."]
    if guess := nearest(name, known):
        sentences.append(f"Did you mean `{guess}`?")
    if others := [f"`{table}`" for table in TABLES if table not in tables and find_column(snapshot, table, name)]:
        sentences.append(f"It is a column of {' and '.join(others)}.")
    return " ".join(sentences if guess or others else [*sentences, "`table.list` lists the columns."])
