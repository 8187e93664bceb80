"""Reads Joern's output: the text of `joern-scan`, and the `toJson` of findings, flows and traversals."""

import re
from collections.abc import Collection, Iterator
from typing import Any

import msgspec
from msgspec import Struct, field

from coresample.enrich.tool_findings.model import Line, Location, Result, Rule, Run, Severity

_SCANNED = re.compile(r"^Result: (\d+(?:\.\d+)?) : (.*): ((?:[A-Za-z]:)?[^:\n]*):(\d{1,9}):.*", re.MULTILINE)
_NO_FILE = ("", "<empty>", "<unknown>", "N/A")


class _Pair(Struct):
    key: str
    value: str = ""


class _Item(Struct, rename="camel"):
    """A node, a location, a finding or a flow. Its `code` field holds source text, so it is never read."""

    label: str = field(name="_label", default="")
    name: str = ""
    symbol: str = ""
    node_label: str = ""
    filename: str = ""
    line_number: Line | None = None
    line_number_end: Line | None = None
    evidence: "list[_Item]" = []
    key_value_pairs: list[_Pair] = []
    elements: "list[_Item]" = []


class _Export(Struct):
    """A traversal's results, in an optional wrapper with the metadata that Joern does not write."""

    results: list[_Item | list[_Item]]
    query: str = ""
    name: str = "traversal"
    title: str = ""
    severity: Severity = "warning"
    version: str = ""
    database: str = ""
    revision: str = ""


def recognises(value: Any) -> bool:
    if isinstance(value, dict):
        return value.get("tool") == "joern"
    first = value[0] if isinstance(value, list) else None
    first = first[0] if first and isinstance(first, list) else first
    return isinstance(first, dict) and bool({"_label", "elements", "keyValuePairs", "lineNumber"} & first.keys())


def read(values: list[Any]) -> list[Run]:
    exports = msgspec.convert([{"results": v} if isinstance(v, list) else v for v in values], list[_Export])
    return [
        Run(
            "joern",
            [_result(_Item(elements=item) if isinstance(item, list) else item, export) for item in export.results],
            version=export.version,
            category="" if export.name == "traversal" else export.name,
            revisions=[export.revision] if export.revision else [],
            database=export.database,
        )
        for export in exports
    ]


def take_findings(lines: list[str], expected: Collection[str]) -> Iterator[tuple[str, Result]]:
    """Yield each `Result:` line of joern-scan as a finding, and blank it."""
    for number, written in enumerate(lines):
        if found := _SCANNED.match(written):
            score, title, path, line = found.groups()
            rule = Rule(re.sub(r"\W+", "-", title.lower()).strip("-"), query=title)
            location = Location("" if path in _NO_FILE else path, int(line))
            lines[number] = ""
            yield "joern", Result(rule, _severity(float(score)), title, location)


def _result(item: _Item, export: _Export) -> Result:
    about, steps = {pair.key: pair.value for pair in item.key_value_pairs}, item.elements or item.evidence
    flagged = item.elements[-1] if item.elements else item.evidence[0] if item.evidence else item
    name = about.get("name") or export.name
    found = f"A flow reaches {_named(flagged)}." if item.elements else f"The query matches {_named(flagged)}."
    return Result(
        Rule(name, about.get("description", "").strip(), query=export.query or about.get("name", "")),
        _severity(float(about["score"])) if "score" in about else export.severity,
        about.get("title") or export.title or found,
        _location(flagged),
        [[(_location(step), _named(step)) for step in steps]] if len(steps) > 1 else [],
    )


def _location(item: _Item) -> Location:
    return Location("" if item.filename in _NO_FILE else item.filename, item.line_number, item.line_number_end)


def _named(item: _Item) -> str:
    """Describe an item by its kind and name. A location's `symbol` is used only if it is a plain identifier."""
    name = item.name or (item.symbol if item.symbol.isidentifier() else "")
    return f"{(item.node_label or item.label or 'node').lower().replace('_', ' ')} {name}".strip()


def _severity(score: float) -> Severity:
    """Convert a score from 0 to 10, as in CVSS, to a severity."""
    return "error" if score >= 7 else "warning" if score >= 4 else "info"
