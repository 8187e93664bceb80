from typing import Annotated, Any

from msgspec import Meta

from query_core.contract.arguments import Offset, SnapshotArguments
from query_core.contract.results import Result
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.tables.catalogue import TABLES, table_named
from query_core.tables.question import Answerer, Heading, Question
from query_core.tables.syntax import parse_condition, parse_orderings, parse_outputs

_COLUMNS = (
    "A list, or one text with commas. Each is a column, `*`, a calculation such as `loc / function_count as size`, "
    "or an aggregate: `count`, `sum`, `avg`, `min` or `max`. By default, a few usual ones and those that you name."
)
_WHERE = (
    "A SQL condition, such as `cognitive_max >= 15 and churn_90d_authors = 1`. It may use comparisons, arithmetic, "
    "`and`, `or`, `not`, `in`, `between`, `like`, `ilike` and `is null`."
)


class TableArguments(SnapshotArguments, kw_only=True):
    table: Annotated[str, Meta(description=f"One of {', '.join(TABLES)}.")]
    columns: Annotated[list[str] | str | None, Meta(description=_COLUMNS)] = None
    where: Annotated[str | None, Meta(description=_WHERE)] = None
    group_by: Annotated[
        list[str] | str | None, Meta(description="Gives one row for each value of these columns, with its `count`.")
    ] = None
    order_by: Annotated[
        list[str] | str | None, Meta(description="Columns to sort by: `loc`, `loc desc` or `-loc`. Nulls come last.")
    ] = None
    offset: Offset = 0
    limit: Annotated[int, Meta(ge=0, le=10_000)] = 50


class TablePage(Result, kw_only=True):
    snapshot_id: int
    table: str
    measured: bool
    """False if the snapshot lacks what the table is made from, such as git history. There are then no rows."""
    total: int
    """The number of rows that match, or of groups."""
    columns: list[Heading]
    rows: list[dict[str, Any]]
    """Each row is keyed by column, and has its `id` unless it is a group. A value that is not known is null."""


@command("table.get", "Any question about files, functions, findings, imports, calls or history, as rows of a table.")
def table_get(context: Context, args: TableArguments) -> TablePage:
    snapshot, table = context.snapshot(args.snapshot), table_named(args.table)
    question = Question(
        parse_outputs(_joined(args.columns), "columns"),
        parse_condition(args.where or "", "where"),
        parse_outputs(_joined(args.group_by), "group_by"),
        parse_orderings(_joined(args.order_by), "order_by"),
    )
    page = Answerer(context, snapshot, table).page(question, args.offset, args.limit)
    return TablePage(
        snapshot_id=snapshot.record.id,
        table=table.name,
        measured=table.is_measured(snapshot),
        total=page.total,
        columns=page.headings,
        rows=page.rows,
    )


def _joined(items: list[str] | str | None) -> str:
    return ", ".join(items) if isinstance(items, list) else items or ""
