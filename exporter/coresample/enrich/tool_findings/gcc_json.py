"""Reads GCC's `-fdiagnostics-format=json`, which has one array for each compiled file."""

from typing import Any

import msgspec
from msgspec import Struct

from coresample.enrich.tool_findings.compiler_text import rule_of
from coresample.enrich.tool_findings.model import Line, Location, Result, Run


class _Point(Struct):
    file: str = ""
    line: Line | None = None


class _Location(Struct):
    caret: _Point
    finish: _Point | None = None


class _Event(Struct):
    location: _Point | None = None
    description: str = ""


class _Diagnostic(Struct):
    kind: str
    message: str
    option: str = ""
    option_url: str = ""
    locations: list[_Location] = []
    path: list[_Event] = []


def recognises(value: Any) -> bool:
    return isinstance(value, list) and isinstance(value[0], dict) and {"kind", "message"} <= value[0].keys()


def read(values: list[Any]) -> list[Run]:
    run = Run("gcc")
    for diagnostic in (diagnostic for value in values for diagnostic in msgspec.convert(value, list[_Diagnostic])):
        is_error = diagnostic.kind not in ("warning", "pedwarn", "anachronism", "note")
        if (is_error and not diagnostic.locations) or diagnostic.kind in ("ice", "internal compiler error"):
            run.failure = run.failure or diagnostic.message
        elif diagnostic.kind != "note":
            at = diagnostic.locations[0] if diagnostic.locations else _Location(_Point())
            steps = [
                (Location(step.location.file, step.location.line), step.description)
                for step in diagnostic.path
                if step.location
            ]
            run.results.append(
                Result(
                    rule_of(diagnostic.option, is_error=is_error)._replace(url=diagnostic.option_url),
                    "error" if is_error else "warning",
                    diagnostic.message,
                    Location(at.caret.file, at.caret.line, (at.finish or at.caret).line),
                    [steps],
                )
            )
    return [run]
