"""Answers a question about one table: it filters the rows, groups them, sorts them, and computes one page."""

from itertools import compress
from typing import Any, NamedTuple

from query_core.contract.results import Result
from query_core.execution.context import Context
from query_core.model.snapshot import Snapshot
from query_core.tables.catalogue import TableReader, describe_unknown_column
from query_core.tables.definition import Link, Table, ValueType
from query_core.tables.evaluation import Groups, Rows, same_as
from query_core.tables.operators import require
from query_core.tables.syntax import AGGREGATES, COMPARISONS, MAX_LENGTH, Expression, Ordering, Output, Place

_IMPLIED = Place("columns", 0)
_COUNT = Output(Expression("count", _IMPLIED, value=False), "count")


class Heading(Result, kw_only=True):
    name: str
    type: ValueType
    link: Link | None
    """The kind of thing whose id the column holds."""


class Question(NamedTuple):
    columns: list[Output]
    where: Expression | None
    group_by: list[Output]
    order_by: list[Ordering]


class Page(NamedTuple):
    headings: list[Heading]
    rows: list[dict[str, Any]]
    total: int


class Answerer:
    def __init__(self, context: Context, snapshot: Snapshot, table: Table) -> None:
        self._context, self._snapshot = context, snapshot
        self._reader = TableReader(context, snapshot, table)
        self._repeated_terms = 0

    def page(self, written: Question, offset: int, limit: int) -> Page:
        question = self._resolved(written)
        rows = Rows(self._reader, range(self._reader.open()))
        if question.where:
            condition = rows.evaluate(question.where)
            require(condition, ("boolean",), question.where.place, "where")
            rows = Rows(self._reader, list(compress(rows.rows, condition.expanded(len(rows.rows)))))
        found: Rows | Groups = rows
        if _is_grouped(question):
            found = Groups(rows, [key.expression for key in question.group_by])
            outputs = _unique([*_keys_not_shown(question), *question.columns], then=_COUNT)
            orderings = question.order_by or [Ordering(_COUNT.expression, descending=True)]
            orderings = [*orderings, *(Ordering(key.expression, descending=False) for key in question.group_by)]
        else:
            outputs = _unique([_plain("id"), *(question.columns or self._usual_columns(question))])
            orderings = question.order_by
        # A table that was not measured has no rows, and must not have a count of 0 either.
        order = _sorted(found, orderings) if self._reader.is_measured else []
        page = found.part(order[offset : offset + limit])
        headings, columns = [], []
        for output in outputs:
            vector = page.evaluate(output.expression)
            value_type = "text" if vector.type == "null" else vector.type
            headings.append(Heading(name=output.name, type=value_type, link=self._link(output.expression)))
            columns.append(vector.expanded(len(page.rows)))
        names = [output.name for output in outputs]
        return Page(headings, [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)], len(order))

    def _resolved(self, question: Question) -> Question:
        """Check every name, and replace aliases and positions by the expressions that they stand for."""
        counts = {"count": _COUNT.expression}
        aliases = {key.name.lower(): self._bound(key.expression, {}) for key in question.group_by if key.has_alias}
        known = counts | {name: key for name, key in aliases.items() if not self._reader.find(name)}
        columns = [output for written in question.columns for output in self._outputs(written, known)]
        aliases = counts | aliases | {output.name.lower(): output.expression for output in columns}
        new_names = {name: expression for name, expression in aliases.items() if not self._reader.find(name)}

        def ordering(written: Ordering) -> Ordering:
            expression = _at_position(written.expression, columns)
            if expression is None and written.expression.operator == "column":
                expression = aliases.get(written.expression.value.lower())
            if expression:
                return written._replace(expression=self._repeated(expression, written.expression.place))
            return written._replace(expression=self._bound(written.expression, new_names))

        def key(written: Output) -> list[Output]:
            if expression := _at_position(written.expression, columns):
                return [Output(self._repeated(expression, written.expression.place), written.name)]
            return self._outputs(written, new_names)

        return Question(
            columns,
            self._bound(question.where, new_names) if question.where else None,
            [output for written in question.group_by for output in key(written)],
            list(map(ordering, question.order_by)),
        )

    def _outputs(self, written: Output, aliases: dict[str, Expression]) -> list[Output]:
        if written.expression.operator == "all":
            return [_plain(column.name) for column in self._reader.columns()]
        expression = self._bound(written.expression, aliases)
        is_renamed = written.has_alias or written.expression.operator != "column"
        column = None if is_renamed else self._reader.find(written.expression.value)
        return [Output(expression, column.name if column else written.name, written.has_alias)]

    def _bound(self, expression: Expression, aliases: dict[str, Expression]) -> Expression:
        if expression.operator != "column":
            if expression.operator in COMPARISONS and any(map(_is_null, expression.operands)):
                self._context.warn("A comparison with null is never true. Write `is null` or `is not null`.")
            return expression._replace(operands=tuple(self._bound(each, aliases) for each in expression.operands))
        name = expression.value
        if column := self._reader.find(name):
            return expression._replace(value=column.name)
        if name.lower() in aliases:
            return self._repeated(aliases[name.lower()], expression.place)
        problem = describe_unknown_column(self._snapshot, [self._reader.table.name], name[:80])
        if expression.place.argument == "where" and expression.place.offset and "_" not in name:
            problem += " If it is a text, put it in single quotes."
        raise expression.place.error(problem)

    def _repeated(self, expression: Expression, place: Place) -> Expression:
        """Use an expression again. Aliases of aliases could otherwise make a short question take for ever."""
        self._repeated_terms += sum(1 for _ in expression.walk())
        if self._repeated_terms > MAX_LENGTH:
            raise place.error("the question is too long once its aliases are written out")
        return expression._replace(place=place)

    def _usual_columns(self, question: Question) -> list[Output]:
        """Return the table's usual columns, and those by which the question filters and sorts."""
        asked = [*filter(None, [question.where]), *(ordering.expression for ordering in question.order_by)]
        named = [part.value for expression in asked for part in expression.walk() if part.operator == "column"]
        return list(map(_plain, [*self._reader.table.usual_columns, *named]))

    def _link(self, expression: Expression) -> Link | None:
        column = self._reader.find(expression.value) if expression.operator == "column" else None
        return column.link if column else None


def _plain(name: str) -> Output:
    return Output(Expression("column", _IMPLIED, value=name), name)


def _is_null(expression: Expression) -> bool:
    return expression.operator == "literal" and expression.value is None


def _at_position(expression: Expression, columns: list[Output]) -> Expression | None:
    """Return the column that a number stands for, as in SQL's `order by 2`."""
    if expression.operator != "literal":
        return None
    if type(expression.value) is not int or not 1 <= expression.value <= len(columns):
        raise expression.place.error("expected a column's name without quotes, or its position in `columns`")
    return columns[expression.value - 1].expression


def _is_grouped(question: Question) -> bool:
    parts = (part for output in question.columns for part in output.expression.walk())
    return bool(question.group_by) or any(part.operator in AGGREGATES for part in parts)


def _keys_not_shown(question: Question) -> list[Output]:
    shown = {same_as(output.expression) for output in question.columns}
    return [key for key in question.group_by if same_as(key.expression) not in shown]


def _unique(outputs: list[Output], then: Output | None = None) -> list[Output]:
    """Drop repeated outputs. Add `then`, unless an output has its name or its value."""
    by_name: dict[str, Output] = {}
    for output in outputs:
        if same_as(by_name.setdefault(output.name, output).expression) != same_as(output.expression):
            raise output.expression.place.error(f"two columns are named `{output.name}`")
    if then and all(same_as(output.expression) != same_as(then.expression) for output in outputs):
        by_name.setdefault(then.name, then)
    return list(by_name.values())


def _sorted(found: Rows | Groups, orderings: list[Ordering]) -> list[int]:
    """Sort by the last key first. Each sort is stable, so rows that tie keep the table's own order."""
    order = list(range(len(found.rows)))
    for expression, descending, nulls_first in reversed(orderings):
        values = found.evaluate(expression).expanded(len(order))
        nulls = [index for index in order if values[index] is None]
        known = [index for index in order if values[index] is not None] if nulls else order
        known.sort(key=values.__getitem__, reverse=descending)
        order = nulls + known if nulls_first else known + nulls
    return order
