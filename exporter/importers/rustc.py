"""rustc's `--error-format=json`, alone or within cargo's `--message-format=json`."""

from typing import Any

import msgspec
from msgspec import Struct

from exporter.importers.reported import Line, Place, Result, Rule, Run

_SUMMARIES = ("aborting due to", "could not compile")


class _Expansion(Struct):
    span: "_Span"


class _Span(Struct):
    file_name: str
    line_start: Line
    line_end: Line
    is_primary: bool = False
    label: str | None = None
    expansion: _Expansion | None = None


class _Code(Struct):
    code: str


class _Diagnostic(Struct):
    message: str
    level: str
    spans: list[_Span]
    code: _Code | None = None


def recognises(value: Any) -> bool:
    return isinstance(value, dict) and bool({"$message_type", "spans", "reason"} & value.keys())


def read(values: list[Any]) -> list[Run]:
    run, lines = Run("rustc"), msgspec.convert(values, list[dict[str, Any]])
    for line in lines:
        given = line.get("message") if line.get("reason") == "compiler-message" else line
        if given is line and "level" not in line:
            continue
        said = msgspec.convert(given, _Diagnostic)
        is_error = said.level.startswith("error")
        span = next((span for span in said.spans if span.is_primary), None)
        if is_error and (span is None or said.level != "error") and not said.message.startswith(_SUMMARIES):
            run.failure = run.failure or said.message
        elif span and (is_error or said.level == "warning"):
            message = f"{said.message}: {span.label}" if span.label else said.message
            while span.expansion:  # Out of a macro, to where it was used.
                span = span.expansion.span
            rule = Rule(said.code.code if said.code else said.level)
            place = Place(span.file_name, span.line_start, span.line_end)
            run.results.append(Result(rule, "error" if is_error else "warning", message, place))
    explained = run.failure or any(result.severity == "error" for result in run.results)
    if not explained and any(line.get("success") is False for line in lines):
        run.failure = "The build failed with no error in the code."
    return [run]
