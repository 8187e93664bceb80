"""Builds typed polars frames from the columns of the core's tables."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

import msgspec
import polars as pl

from coresample.support.errors import bad_input
from query_core.contract.arguments import Ref, Window
from query_core.dataset.source import Source
from query_core.execution.context import Context
from query_core.execution.loaded import LoadedSnapshots
from query_core.model.history import STANDARD_WINDOWS
from query_core.model.snapshot import Snapshot
from query_core.tables.catalogue import TABLES, TableReader
from query_core.tables.definition import Column, Values

_TYPES = {"integer": pl.Int64, "number": pl.Float64, "boolean": pl.Boolean}


class TableSource:
    """One snapshot of a source. It stays the same one if a store gets newer snapshots."""

    def __init__(self, source: Source, ref: Ref | None) -> None:
        self._source, self._ref, self._loaded = source, ref, LoadedSnapshots(source)
        with self.reading() as (_, snapshot):
            self._ref = snapshot.record.id

    @contextmanager
    def reading(self) -> Iterator[tuple[Context, Snapshot]]:
        with self._source.reading() as manifest:
            context = Context(self._source, manifest, self._loaded, {})
            yield context, context.snapshot(self._ref)


def series(column: Column, values: Values) -> pl.Series:
    stored = pl.Series(column.name, values, _TYPES.get(column.type, pl.String))
    if column.type == "date":
        return stored.str.to_date("%Y-%m-%d")
    return stored.str.to_datetime("%Y-%m-%dT%H:%M:%SZ", time_zone="UTC") if column.type == "timestamp" else stored


class Frames(Mapping[str, pl.DataFrame]):
    """Maps each table's name to a frame of all its columns, which is built when it is first looked up."""

    def __init__(self, source: TableSource, windows: Iterable[str]) -> None:
        self._source = source
        self._windows = [*STANDARD_WINDOWS, *([windows] if isinstance(windows, str) else windows)]
        self._built: dict[str, pl.DataFrame] = {}
        self._warned: set[str] = set()
        try:
            msgspec.convert(self._windows, list[Window])
        except msgspec.ValidationError:
            raise bad_input("A window is a number of days, such as `45d`, or `lifetime`.") from None

    def __getitem__(self, name: str) -> pl.DataFrame:
        if name not in self._built:
            with self._source.reading() as (context, snapshot):
                self._built[name] = self._frame(TableReader(context, snapshot, TABLES[name]))
            for message in context.warnings:
                if message not in self._warned:
                    self._warned.add(message)
                    warnings.warn(message, stacklevel=2)
        return self._built[name].clone()

    def __contains__(self, name: object) -> bool:
        return name in TABLES

    def __iter__(self) -> Iterator[str]:
        return iter(TABLES)

    def __len__(self) -> int:
        return len(TABLES)

    def __repr__(self) -> str:
        return f"<tables {', '.join(TABLES)}>"

    def _frame(self, reader: TableReader) -> pl.DataFrame:
        reader.open()
        built = {column: series(column, reader.values(column)) for column in reader.columns(self._windows)}
        # Nobody chose these columns, and one that is all null speaks for itself. The others may mislead.
        for column, values in built.items():
            if values.count():
                reader.check(column)
        return pl.DataFrame(list(built.values()))
