"""Defines `coresample sql`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from coresample.support.decoding import decode
from coresample.support.plain_text import columns
from coresample.surfaces.cli import flags
from coresample.surfaces.cli.terminal import print_diagnostic, print_envelope, print_lines
from query_core.support.formatting import counted

if TYPE_CHECKING:
    from coresample.operations.tables.sql import SqlAnswer

_WIDEST_COLUMN = 120


@click.command(
    "sql",
    epilog=flags.examples(
        'sql "select id, cognitive_max from files where cognitive_max >= 15 and churn_90d_authors = 1"',
        'sql "select author, count(*) as fixes from commits where is_fix group by author" -o fixes.csv',
        "sql --list functions",
    ),
)
@click.argument("query", default="", help="A SELECT statement; `-` reads it from stdin. With --list, a table.")
@click.option("--list", "listing", is_flag=True, help="List the tables, or the columns of one.")
@click.option("--output", "-o", type=flags.PATH, metavar="OUT", help="Write a .csv, .parquet or .json file.")
@click.option("--snapshot", metavar="REF", help="Read this snapshot, such as `base`, instead of the newest.")
@flags.inspection
def command(query: str, listing: bool, output: Path | None, snapshot: str | None, **where: Any) -> None:
    """Run SQL over the tables of files, functions, calls and history."""
    from coresample.surfaces.cli.inspection import Inspector

    if listing:
        return _list_tables(Inspector(**where).final("table.list", table=query, snapshot=snapshot)["tables"])
    if not query:
        raise click.UsageError("Give a query, or --list to see the tables.")

    from coresample.operations.tables.frames import TableSource
    from coresample.operations.tables.output import check_output, write_frame
    from coresample.operations.tables.sql import Query

    parsed = Query(decode(sys.stdin.buffer.read()) if query == "-" else query)
    if output:
        check_output(output, [where["origin"] or Path(), *map(Path, parsed.texts)])
    answer = parsed.run(TableSource(Inspector(**where).source, snapshot))
    if output:
        write_frame(answer.frame, output)
    if where["as_json"]:
        print_envelope(_envelope(answer))
    for warning in answer.warnings:
        print_diagnostic("warning", warning)
    if output:
        return print_lines(f"Wrote {counted(answer.frame.height, 'row')} to {output}.")
    cells = [[_shown(value) for value in row] for row in answer.frame.iter_rows()]
    return print_lines(*columns([answer.frame.columns, *cells], _WIDEST_COLUMN))


def _shown(value: object) -> str:
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def _envelope(answer: "SqlAnswer") -> dict[str, Any]:
    envelope = {"ok": True, "data": {"total": answer.frame.height, "rows": answer.frame.to_dicts()}}
    return envelope | {"warnings": answer.warnings} if answer.warnings else envelope


def _list_tables(tables: list[dict[str, Any]]) -> None:
    if len(tables) > 1:
        listed = columns([[table["name"], table["description"]] for table in tables])
        return print_lines(*listed, "", "`coresample sql --list TABLE` shows a table's columns.")
    rows = [[column["name"], column["type"], column["description"]] for column in tables[0]["columns"]]
    windows = ["", "In place of 90d, a name may have any number of days, or `lifetime`."]
    return print_lines(*columns(rows), *(windows if any("_90d" in name for name, _, _ in rows) else ()))
