"""Prints each kind of answer as tables. Locations are written as `path:line`, which editors and terminals can open."""

from textwrap import shorten
from typing import Any

import msgspec

from coresample.support.decoding import SOFT_BREAK
from coresample.surfaces.check_formats.wording import explained
from coresample.surfaces.cli.inspection.tables import Cell, heading, line, table
from query_core.contract.results import Finding
from query_core.metrics.catalogue import metric_named
from query_core.model.history import window_phrase
from query_core.support.formatting import counted
from query_core.support.grouping import grouped

Data = dict[str, Any]

_COSTLIEST_LINES = 5
_CODE_WIDTH = 60


def priorities(data: Data) -> None:
    if not data["rows"]:
        line(data["whyEmpty"])
        return
    line("Fix first" if data["measured"] else "The most complex code", "bold")
    if "caveat" in data:
        line(data["caveat"])
    width = len(str(len(data["rows"])))
    for rank, row in enumerate(data["rows"], 1):
        name = f"{row['node']['name']}  " * (row["node"]["kind"] == "symbol")
        line(f"{rank:>{width}}. {name}{_location(row['node'])}")
        line(f"{'':{width}}  {' '.join(row['reasons'])}", "dim")
        if row["firstStep"]:
            line(f"{'':{width}}  First step: {row['firstStep']['text']}")
    if data["total"] > len(data["rows"]):
        line(f"{len(data['rows']):,} of {data['total']:,}. --limit shows more.", "dim")
    if data["measured"]:
        line()
        line(data["method"], "dim")


def hotspots(data: Data, window: str) -> None:
    line(f"Complex code that changed {window_phrase(window)}", "bold")
    is_named = any(row["node"]["kind"] == "symbol" for row in data["rows"])
    rows = [
        [row["score"], row["churn"], row["complexity"], *[row["node"]["name"]] * is_named, _location(row["node"])]
        for row in data["rows"]
    ]
    table(["Score", "Lines changed", "Complexity", *["Function"] * is_named, "Where"], rows, data["total"])


def findings(data: Data, *, apart: bool = False) -> None:
    if apart:
        line()
    rows: list[list[Cell]] = []
    for row in data["rows"]:
        about = f"{row['node']['name']}: " * (row["node"]["kind"] == "symbol")
        where = _location(row["node"], row.get("range", {}).get("startLine"))
        rows.append([row["severity"], where, about + explained(msgspec.convert(row, Finding)), row["rule"]])
    line(counted(data["total"], "finding") + f", and {data['waived']:,} waived" * bool(data["waived"]), "bold")
    table(["Severity", "Where", "What", "Rule"], rows, data["total"])
    for unrun in data["rulesNotRun"]:
        line(f"{unrun['rule']} was not run. {unrun['reason']}", "dim")


def node(data: Data) -> None:
    about = data["node"]
    line(about["name"] if about["kind"] == "symbol" else about["path"] or "The repository", "bold")
    facts = [about.get("symbolKind", about["kind"]), about.get("language"), about.get("role")]
    line(", ".join(filter(None, [*facts, _location(about) * (about["kind"] == "symbol")])), "dim")
    if about.get("purpose"):
        line(about["purpose"])
    if "syntaxErrorLine" in about:
        line(f"We could not parse line {about['syntaxErrorLine']}, so these figures may be too low.", "bold")
    line()
    rows = [
        [
            metric_named(metric["name"]).label + " in days" * (metric["unit"] == "days"),
            metric["value"],
            metric.get("percentile") or "",
        ]
        for metric in data["metrics"]
        if metric["value"] is not None
    ]
    table(["Metric", "Value", "Percentile"], rows)


def outline(data: Data) -> None:
    heading(counted(_total(data, "symbols"), "symbol"))
    rows = [
        [each["span"]["startLine"], each["symbolKind"], each["name"], each["metrics"].get("symbol_cognitive", "")]
        for each in data["symbols"]
    ]
    table(["Line", "Kind", "Name", "Complexity"], rows, _total(data, "symbols"))


def costliest_lines(explained: Data, source: Data) -> None:
    texts = {
        number: text.strip()
        for window in source["windows"]
        for number, text in enumerate(window["text"].split("\n"), window["startLine"])
    }
    by_line = grouped((entry["line"] for entry in explained["lines"]), explained["lines"])
    costs = {number: sum(entry["cost"] for entry in entries) for number, entries in by_line.items()}
    shown = sorted(costs, key=lambda number: -costs[number])[:_COSTLIEST_LINES]
    heading(
        f"Costliest lines: {sum(map(costs.__getitem__, shown)):,} of its own complexity of {explained['complexity']:,}"
    )
    rows: list[list[Cell]] = [
        [
            costs[number],
            _location(explained["node"], number),
            ", ".join(dict.fromkeys(entry["construct"] for entry in by_line[number])),
            *[shorten(texts.get(number, ""), _CODE_WIDTH, placeholder=" …")] * bool(texts),
        ]
        for number in shown
    ]
    table(["Cost", "Where", "What", *["Code"] * bool(texts)], rows)


def source(data: Data) -> None:
    for window in data["windows"]:
        line()
        width = len(str(window["endLine"]))
        for number, text in enumerate(window["text"].split("\n"), window["startLine"]):
            for part in text.split(SOFT_BREAK):
                line(f"{number:>{width}}  {part.expandtabs(4)}".rstrip())
    if "missing" in data:
        line(f"Not all of its source is here ({data['missing']}). {data.get('advice', '')}".rstrip(), "dim")


def callers(data: Data) -> None:
    total = _total(data, "rows")
    line(f"{counted(total, 'caller') if total else 'No known caller'} of {data['node']['name']}", "bold")
    _reached(data, "rows")
    _unresolved_calls(data, "unplacedCalls")
    _mentions(data)
    _blind_spots(data)


def impact(data: Data) -> None:
    line(f"An edit to {data['node']['name']}, {_location(data['node'])}", "bold")
    for field, title in (("callers", "Callers"), ("importers", "Files that import it"), ("entries", "Entry points")):
        heading(f"{title}: {_found(data, field)}")
        _reached(data, field)
    heading(f"Tests that reach it: {_found(data, 'tests')}")
    rows = [[each["tests"], each["node"]["path"]] for each in data["testFiles"]]
    table(["Tests", "File"], rows, _total(data, "testFiles"))
    _unresolved_calls(data, "unplacedCallers")
    _mentions(data)
    _blind_spots(data)


def _reached(data: Data, field: str) -> None:
    rows = [
        [row["depth"], _name(row["node"]) + " (perhaps)" * (not row["certain"]), _location(row["node"], row["line"])]
        for row in data[field]
    ]
    table(["Steps", "What", "Where"], rows, _total(data, field))


def _unresolved_calls(data: Data, field: str) -> None:
    if total := _total(data, field):
        heading(f"{counted(total, 'call')} with the same name and an unknown target may lead here too")
        table(
            ["In", "Where"], [[_name(row["node"]), _location(row["node"], row["line"])] for row in data[field]], total
        )


def _mentions(data: Data) -> None:
    if total := _total(data, "unparsedMentions"):
        heading(f"Named in {counted(total, 'file')} that we do not parse")
        rows = [[row["name"], _location(row["node"], row["line"])] for row in data["unparsedMentions"]]
        table(["Name", "Where"], rows, total)


def _blind_spots(data: Data) -> None:
    spots = [spot for spot in data["blindSpots"] if spot["code"] != "unknown_callee"]
    hidden = _total(data, "blindSpots") - len(data["blindSpots"])
    if not spots and not hidden:
        line()
        line("We found no other way to it in this repository.", "dim")
        return
    heading("There may be more, by ways that we do not follow")
    for spot in spots:
        place = spot["at"] or spot["node"]
        is_named = place is None or (place["kind"] == "file" and not spot["line"])
        line(f"  {spot['message']}" + ("" if is_named else f" ({_location(place, spot['line'])})"))
    if hidden:
        line(f"  and {hidden:,} more", "dim")


def _found(data: Data, field: str) -> str:
    """Calls by a framework or by name are not seen, so an empty list is not a count of 0."""
    return f"{total:,}" if (total := _total(data, field)) else "none found"


def _total(data: Data, field: str) -> int:
    return next((int(cut["total"]) for cut in data["cuts"] if cut["field"] == field), len(data[field]))


def _name(ref: Data) -> str:
    return str(ref["name"]) if ref["kind"] == "symbol" else "(top level)"


def _location(ref: Data, at: int | None = None) -> str:
    at = at or ref.get("span", {}).get("startLine")
    return f"{ref['path']}:{at}" if at else str(ref["path"])
