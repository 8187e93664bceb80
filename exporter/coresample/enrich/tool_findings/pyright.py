"""Reads pyright's `--outputjson`."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from coresample.enrich.tool_findings.lsp import Range
from coresample.enrich.tool_findings.model import Location, Result, Rule, Run


class _Diagnostic(Struct):
    severity: Literal["error", "warning", "information"]
    message: str
    file: str = ""
    range: Range | None = None
    rule: str = ""


class _Summary(Struct, rename="camel"):
    files_analyzed: int


class _Report(Struct, rename="camel"):
    general_diagnostics: list[_Diagnostic]
    version: str = ""
    summary: _Summary | None = None


def recognises(value: Any) -> bool:
    return isinstance(value, dict) and "generalDiagnostics" in value


def read(values: list[Any]) -> list[Run]:
    return [
        Run(
            "pyright",
            list(map(_result, report.general_diagnostics)),
            version=report.version,
            failure="It analysed no file." if report.summary and not report.summary.files_analyzed else "",
        )
        for report in msgspec.convert(values, list[_Report])
    ]


def _result(diagnostic: _Diagnostic) -> Result:
    location = Location(diagnostic.file, *diagnostic.range.lines()) if diagnostic.range else Location(diagnostic.file)
    return Result(
        Rule(diagnostic.rule),
        "info" if diagnostic.severity == "information" else diagnostic.severity,
        diagnostic.message,
        location,
    )
