from typing import Annotated

from msgspec import Meta

from query_core.contract.arguments import SnapshotArguments, Window
from query_core.contract.results import Result
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.tables.catalogue import TABLES, USUAL_WINDOW, TableReader, table_named
from query_core.tables.definition import Table
from query_core.tables.question import Heading


class TableListArguments(SnapshotArguments, kw_only=True):
    table: Annotated[str, Meta(description="Lists only this table.")] = ""
    window: Window = USUAL_WINDOW


class ColumnInfo(Heading, kw_only=True):
    description: str


class TableInfo(Result, kw_only=True):
    name: str
    description: str
    measured: bool
    """False if the snapshot lacks what the table is made from, such as git history."""
    columns: list[ColumnInfo]
    """A column with a window in its name, such as `churn_90d`, is listed once. It exists for every other window too."""


class TableList(Result, kw_only=True):
    snapshot_id: int
    tables: list[TableInfo]


@command("table.list", "The tables that `table.get` and `coresample sql` read, with each column's type and meaning.")
def table_list(context: Context, args: TableListArguments) -> TableList:
    snapshot = context.snapshot(args.snapshot)

    def described(table: Table) -> TableInfo:
        reader = TableReader(context, snapshot, table)
        columns = [
            ColumnInfo(name=column.name, type=column.type, link=column.link, description=column.description)
            for column in reader.columns([args.window])
        ]
        return TableInfo(name=table.name, description=table.description, measured=reader.is_measured, columns=columns)

    tables = [table_named(args.table)] if args.table else TABLES.values()
    return TableList(snapshot_id=snapshot.record.id, tables=list(map(described, tables)))
