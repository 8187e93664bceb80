"""Prints unused code."""

from typing import Any

from coresample.surfaces.cli.inspection.tables import Cell, heading, line, table
from query_core.support.formatting import counted

Data = dict[str, Any]


def rows(data: Data) -> None:
    line(data["summary"], "bold")
    if "entryPoint" in data:
        line(data["entryPoint"])
    if data["rows"]:
        line()
    table(["Lines", "Kind", "What", "Unchanged since", "Evidence"], list(map(_row, data["rows"])), data["total"])
    if data["notJudged"]:
        heading("Not judged")
    for gap in data["notJudged"]:
        line(f"{counted(gap['files'], 'file')}, such as {gap['example']['path']}: {gap['reason']}")


def _row(row: Data) -> list[Cell]:
    path = row["node"]["path"]
    what = f"{row['name']} in {path}:{row['span']['startLine']}" if "span" in row else path
    return [row["lines"], row["kind"], what, (row["lastChanged"] or "")[:10], row["evidence"]]
