"""Reads a language server's `textDocument/publishDiagnostics`, as whole messages or only their parameters."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from coresample.enrich.tool_findings.model import Line, Location, Result, Rule, Run, Severity

_METHOD = "textDocument/publishDiagnostics"
_SEVERITIES: dict[int | None, Severity] = {1: "error", 2: "warning", 3: "info", 4: "info", None: "warning"}


class _Position(Struct):
    line: Line
    character: int


class Range(Struct):
    start: _Position
    end: _Position

    def lines(self) -> tuple[int, int]:
        """Return the first and last line, counted from 1. LSP counts from 0, and its end position is exclusive."""
        return self.start.line + 1, self.end.line + (self.end.character > 0)


class _Link(Struct):
    href: str


class _Diagnostic(Struct, rename="camel"):
    range: Range
    message: str
    severity: Literal[1, 2, 3, 4] | None = None
    code: int | str | None = None
    code_description: _Link | None = None
    source: str | None = None


class _Published(Struct):
    uri: str
    diagnostics: list[_Diagnostic]


def recognises(value: Any) -> bool:
    first = value[0] if isinstance(value, list) else value
    return isinstance(first, dict) and bool(
        {"jsonrpc", "method"} & first.keys() or {"uri", "diagnostics"} <= first.keys()
    )


def read(values: list[Any]) -> list[Run]:
    """Return one run for each diagnostic source. A later message about a file replaces the earlier ones."""
    listed = [message for value in values for message in (value if isinstance(value, list) else [value])]
    given = [
        message.get("params", message)
        for message in msgspec.convert(listed, list[dict[str, Any]])
        if message.get("method") == _METHOD or "diagnostics" in message
    ]
    if not given:
        raise ValueError(f"it holds no {_METHOD}")
    published = msgspec.convert(given, list[_Published])
    runs = {_tool(diagnostic): Run(_tool(diagnostic)) for file in published for diagnostic in file.diagnostics}
    for file in {file.uri: file for file in published}.values():
        for diagnostic in file.diagnostics:
            url = diagnostic.code_description.href if diagnostic.code_description else ""
            rule = Rule("" if diagnostic.code is None else str(diagnostic.code), url=url)
            location = Location.from_uri(file.uri, *diagnostic.range.lines())
            runs[_tool(diagnostic)].results.append(
                Result(rule, _SEVERITIES[diagnostic.severity], diagnostic.message, location)
            )
    return list(runs.values()) or [Run("lsp")]


def _tool(diagnostic: _Diagnostic) -> str:
    return diagnostic.source or "lsp"
