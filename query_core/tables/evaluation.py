"""Evaluates expressions over some rows of a table, or over groups of them."""

from collections.abc import Callable, Sequence
from math import fsum
from typing import Any

from query_core.support.grouping import grouped
from query_core.tables.catalogue import TableReader
from query_core.tables.definition import taken
from query_core.tables.operators import NUMERIC, Vector, apply, constant, require
from query_core.tables.syntax import AGGREGATES, Expression


def same_as(expression: Expression) -> tuple[Any, ...]:
    """Return a key that is equal for two expressions which differ only in where and how they were written."""
    return expression.operator, repr(expression.value), tuple(map(same_as, expression.operands))


class Rows:
    """Some rows of a table. The columns that an expression names must exist."""

    def __init__(self, reader: TableReader, rows: Sequence[int]) -> None:
        self._reader, self.rows = reader, rows
        self._columns: dict[str, Vector] = {}

    def evaluate(self, expression: Expression) -> Vector:
        if expression.operator == "literal":
            return constant(expression.value)
        if expression.operator == "column":
            return self._column(expression.value)
        if expression.operator in AGGREGATES:
            raise expression.place.error(f"`{expression.operator}` works on groups, so it cannot be used here")
        return apply(expression, list(map(self.evaluate, expression.operands)))

    def part(self, indexes: Sequence[int]) -> "Rows":
        return Rows(self._reader, taken(self.rows, indexes))

    def _column(self, name: str) -> Vector:
        if name not in self._columns:
            column = self._reader.find(name)
            assert column
            self._reader.check(column)
            values = self._reader.values(column)
            is_whole = self.rows == range(len(values))
            self._columns[name] = Vector(column.type, values if is_whole else taken(values, self.rows))
        return self._columns[name]


class Groups:
    """Rows that are grouped by the values of some keys. Without keys, there is always exactly one group."""

    def __init__(self, source: Rows, keys: list[Expression], groups: list[list[int]] | None = None) -> None:
        self._source, self._keys = source, keys
        self._by_key = {same_as(key): source.evaluate(key) for key in keys}
        size = len(source.rows)
        if groups is None:
            labels = zip(*(vector.expanded(size) for vector in self._by_key.values()), strict=True)
            groups = list(grouped(labels, range(size)).values()) if keys else [list(range(size))]
        self.rows = groups

    def evaluate(self, expression: Expression) -> Vector:
        if expression.operator == "literal":
            return constant(expression.value)
        if key := self._by_key.get(same_as(expression)):
            return key if key.is_constant else Vector(key.type, [key.values[rows[0]] for rows in self.rows])
        if expression.operator in AGGREGATES:
            return self._aggregate(expression)
        if expression.operator == "column":
            name = expression.value
            raise expression.place.error(
                f"`{name}` has many values in a group. Add it to `group_by`, or use an aggregate such as `max({name})`"
            )
        return apply(expression, list(map(self.evaluate, expression.operands)))

    def part(self, indexes: Sequence[int]) -> "Groups":
        return Groups(self._source, self._keys, taken(self.rows, indexes))

    def _aggregate(self, expression: Expression) -> Vector:
        name = expression.operator
        if not expression.operands:
            return Vector("integer", list(map(len, self.rows)))
        operand = self._source.evaluate(expression.operands[0])
        if name in ("sum", "avg"):
            require(operand, (*NUMERIC, "boolean"), expression.operands[0].place, name)
        values = operand.expanded(len(self._source.rows))
        known = ([value for value in taken(values, rows) if value is not None] for rows in self.rows)
        groups = map(set, known) if expression.value else known
        if name == "count":
            return Vector("integer", list(map(len, groups)))
        is_whole = operand.type != "number"
        functions: dict[str, Callable[[Any], Any]] = {
            "min": min,
            "max": max,
            "sum": sum if is_whole else fsum,
            "avg": lambda group: fsum(group) / len(group),
        }
        results = [functions[name](group) if group else None for group in groups]
        return Vector("number" if name == "avg" else "integer" if name == "sum" and is_whole else operand.type, results)
