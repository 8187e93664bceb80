"""Defines what a table and a column are. A column is computed only when a question names it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from query_core.execution.context import Context
from query_core.model.snapshot import Snapshot

T = TypeVar("T")

ValueType = Literal["text", "integer", "number", "boolean", "date", "timestamp"]
"""A date is written `2024-01-31` and a timestamp `2024-01-31T12:00:00Z`, both in UTC, so they sort as text does."""
Link = Literal["node", "finding", "commit", "author"]
Values = Sequence[Any]
"""One value for each row. A value that is not known is None."""
Check = Callable[[Context, Snapshot], None]
"""Warns of what was not measured, or was measured only in part."""


def no_check(context: Context, snapshot: Snapshot) -> None:
    pass


class Column(NamedTuple):
    name: str
    type: ValueType
    description: str
    values: Callable[[Snapshot], Values]
    link: Link | None = None
    """The kind of thing whose id the column holds."""
    check: Check = no_check


class Table(NamedTuple):
    name: str
    description: str
    size: Callable[[Snapshot], int]
    columns: Callable[[Snapshot, str], list[Column]]
    """Lists the columns, starting with `id`. Those that have a window are given for the window that is passed."""
    usual_columns: tuple[str, ...]
    """The columns of an answer to a question that names none."""
    is_measured: Callable[[Snapshot], bool] = lambda snapshot: True
    check: Check = no_check


def taken(values: Sequence[T], rows: Iterable[int]) -> list[T]:
    return list(map(values.__getitem__, rows))


def null_if_empty(texts: Iterable[str]) -> list[str | None]:
    return [text or None for text in texts]


def row_numbers(size: Callable[[Snapshot], int]) -> Column:
    """Return the `id` column of a table whose rows have no name of their own."""
    return Column("id", "integer", "The row's number in this snapshot.", lambda snapshot: range(size(snapshot)))
