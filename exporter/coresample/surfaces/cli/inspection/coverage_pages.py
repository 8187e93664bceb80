"""Prints coverage."""

from typing import Any

import msgspec

from coresample.surfaces.cli.inspection.tables import Cell, heading, line, table
from query_core.contract.results import Span
from query_core.coverage.results import named_lines
from query_core.support.formatting import counted, percent

Data = dict[str, Any]

_MOST_RANGES = 20


def totals(data: Data) -> None:
    if not data["measured"]:
        line(f"Not measured. {data['reason']}")
        return
    counts = [(data, "line", ""), (data["branches"], "branch", "branches"), (data["statements"], "statement", "")]
    said = [_share(tally, noun, plural) for tally, noun, plural in counts if tally and tally["total"]]
    line(f"Tests run {', '.join(said)}." if said else "It has no line that can run.", "bold")


def changed(data: Data) -> None:
    change = data["changed"]
    if change["total"]:
        heading(f"They run {_share(change, 'changed line')}.")
    elif change["complete"] and change["total"] == 0:
        heading("No changed line can run.")
    rows: list[list[Cell]] = [
        [file["covered"], file["total"], file["node"]["path"], _ranges(file["uncovered"])] for file in change["files"]
    ]
    table(["Covered", "Of", "File", "Not covered"], rows, _length(data, "changed.files"))
    _not_measured(change["notMeasured"], _length(data, "changed.notMeasured"), "changed file")


def untested(data: Data) -> None:
    if data["rows"]:
        heading("Where tests are needed most")
    width = len(str(len(data["rows"])))
    for rank, row in enumerate(data["rows"], 1):
        node = row["node"]
        line(f"{rank:>{width}}. {node['name']}  {node['path']}:{row['uncovered'][0]['startLine']}")
        line(f"{'':{width}}  {' '.join([*row['reasons'], row['advice']])}", "dim")
    if data["total"] > len(data["rows"]):
        line(f"{len(data['rows']):,} of {data['total']:,}. --limit shows more.", "dim")


def details(data: Data) -> None:
    """Print a folder's parts, or the uncovered lines of a file or symbol."""
    if data["parts"]:
        line()
        rows: list[list[Cell]] = [
            [(lines := part["lines"])["total"] - lines["covered"], percent(lines["share"]), part["node"]["path"]]
            for part in data["parts"]
        ]
        table(["Uncovered", "Covered", "Folder or file"], rows, _length(data, "parts"))
    elif data["uncovered"]:
        heading("Not covered")
        rows = [[f"{each['path']}:{each['startLine']}", _ranges([each])] for each in data["uncovered"]]
        table(["Where", "What"], rows, _length(data, "uncovered"))


def gaps(data: Data) -> None:
    if data["node"]["kind"] not in ("file", "symbol"):
        _not_measured(data["notMeasured"], _length(data, "notMeasured"), "file")
    if paths := data["unmatchedPaths"]:
        total = _length(data, "unmatchedPaths") or len(paths)
        heading(f"{counted(total, 'path')} of the data in no analysed file")
        table(["Path"], [[path] for path in paths], total)


def _not_measured(files: list[Data], total: int, noun: str) -> None:
    if files:
        heading(f"{counted(total or len(files), noun)} not measured")
        table(["File", "Why"], [[file["node"]["path"], file["reason"]] for file in files], total)


def _share(tally: Data, noun: str, plural: str = "") -> str:
    return f"{tally['covered']:,} of {counted(tally['total'], noun, plural)} ({percent(tally['share'])})"


def _ranges(ranges: list[Data]) -> str:
    return named_lines(msgspec.convert(ranges, list[Span]), _MOST_RANGES) if ranges else ""


def _length(data: Data, field: str) -> int:
    """Return the full length of a list that was cut, or else 0."""
    return next((int(cut["total"]) for cut in data["cuts"] if cut["field"] == field), 0)
