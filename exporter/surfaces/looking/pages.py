"""Lays each answer out for reading. A place is written `path:line`, which editors and terminals can follow."""

from typing import Any

import msgspec

from exporter.check.wording import explained
from exporter.surfaces.looking.tables import Cell, heading, line, table
from query_core.contract.results import Finding
from query_core.metrics.catalogue import metric_named
from query_core.prose import counted

Data = dict[str, Any]


def hotspots(data: Data, window: str) -> None:
    during = "in all its history" if window == "lifetime" else f"in the last {counted(int(window[:-1]), 'day')}"
    if not data["measured"]:
        line("Hotspots need git history, and there is none.")
    elif not data["rows"]:
        line(f"No complex code changed {during}. A longer --window may find some.")
    else:
        line(f"Complex code that changed {during}", "bold")
        is_named = data["rows"][0]["node"]["kind"] == "symbol"
        rows = [
            [row["score"], row["churn"], row["complexity"], *[row["node"]["name"]] * is_named, _place(row["node"])]
            for row in data["rows"]
        ]
        table(["Score", "Lines changed", "Complexity", *["Function"] * is_named, "Where"], rows, data["total"])


def findings(data: Data, *, apart: bool = False) -> None:
    if apart:
        line()
    rows: list[list[Cell]] = []
    for row in data["rows"]:
        about = f"{row['node']['name']}: " * (row["node"]["kind"] == "symbol")
        where = _place(row["node"], row.get("range", {}).get("startLine"))
        rows.append([row["severity"], where, about + explained(msgspec.convert(row, Finding)), row["rule"]])
    line(counted(data["total"], "finding") + f", and {data['waived']:,} waived" * bool(data["waived"]), "bold")
    table(["Severity", "Where", "What", "Rule"], rows, data["total"])
    for unrun in data["rulesNotRun"]:
        line(f"{unrun['rule']} was not run. {unrun['reason']}", "dim")


def node(data: Data) -> None:
    about = data["node"]
    line(about["name"] if about["kind"] == "symbol" else about["path"] or "The repository", "bold")
    facts = [about.get("symbolKind", about["kind"]), about.get("language"), about.get("role")]
    line(", ".join(filter(None, [*facts, _place(about) * (about["kind"] == "symbol")])), "dim")
    if about.get("purpose"):
        line(about["purpose"])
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


def source(data: Data) -> None:
    for window in data["windows"]:
        line()
        width = len(str(window["endLine"]))
        for number, text in enumerate(window["text"].split("\n"), window["startLine"]):
            line(f"{number:>{width}}  {text.expandtabs(4)}".rstrip())
    if "missing" in data:
        line(f"Not all of its source is here ({data['missing']}).", "dim")


def callers(data: Data) -> None:
    line(f"{counted(_total(data, 'rows'), 'caller')} of {data['node']['name']}", "bold")
    _reached(data, "rows")
    _unplaced(data, "unplacedCalls")


def impact(data: Data) -> None:
    line(f"An edit to {data['node']['name']}, {_place(data['node'])}", "bold")
    for field, title in (("callers", "Callers"), ("importers", "Files that import it"), ("entries", "Ways in")):
        heading(f"{title}: {_total(data, field):,}")
        _reached(data, field)
    heading(f"Tests that reach it: {_total(data, 'tests'):,}")
    rows = [[each["tests"], each["node"]["path"]] for each in data["testFiles"]]
    table(["Tests", "File"], rows, _total(data, "testFiles"))
    _unplaced(data, "unplacedCallers")


def _reached(data: Data, field: str) -> None:
    rows = [
        [row["depth"], _name(row["node"]) + " (perhaps)" * (not row["certain"]), _place(row["node"], row["line"])]
        for row in data[field]
    ]
    table(["Steps", "What", "Where"], rows, _total(data, field))


def _unplaced(data: Data, field: str) -> None:
    if total := _total(data, field):
        heading(f"{counted(total, 'call')} of the same name could not be placed, and may lead here too")
        table(["In", "Where"], [[_name(row["node"]), _place(row["node"], row["line"])] for row in data[field]], total)
    elif not data["complete"] and not data["cuts"] and not data["unplaced"]:
        line("Some files could not be analysed, so there may be more.", "dim")


def _total(data: Data, field: str) -> int:
    return next((int(cut["total"]) for cut in data["cuts"] if cut["field"] == field), len(data[field]))


def _name(ref: Data) -> str:
    return str(ref["name"]) if ref["kind"] == "symbol" else "(top level)"


def _place(ref: Data, at: int | None = None) -> str:
    at = at or ref.get("span", {}).get("startLine")
    return f"{ref['path']}:{at}" if at else str(ref["path"])
