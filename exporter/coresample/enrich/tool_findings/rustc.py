"""Reads rustc's `--error-format=json`, alone or within cargo's `--message-format=json`."""

from typing import Any

import msgspec
from msgspec import Struct

from coresample.enrich.tool_findings.model import Line, Location, Result, Rule, Run
from coresample.enrich.tool_findings.outcome import CUT_SHORT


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
    return isinstance(value, dict) and (
        bool({"$message_type", "spans"} & value.keys()) or str(value.get("reason")).startswith(("compiler-", "build-"))
    )


def read(values: list[Any]) -> list[Run]:
    run, lines = Run("rustc"), msgspec.convert(values, list[dict[str, Any]])
    for line in lines:
        if line.get("reason") == "compiler-message":
            _add_diagnostic(run, msgspec.convert(line.get("message"), _Diagnostic))
        elif "level" in line:
            _add_diagnostic(run, msgspec.convert(line, _Diagnostic))
    run.failure = run.failure or _cargo_failure([line for line in lines if "reason" in line])
    return [run]


def _add_diagnostic(run: Run, diagnostic: _Diagnostic) -> None:
    """Add a diagnostic as a finding, or as the run's failure if it is a crash or an error without a location."""
    is_error = diagnostic.level.startswith("error")
    span = next((span for span in diagnostic.spans if span.is_primary), None)
    if is_error and (span is None or diagnostic.level != "error"):
        run.failure = run.failure or diagnostic.message
    elif span and (is_error or diagnostic.level == "warning"):
        message = f"{diagnostic.message}: {span.label}" if span.label else diagnostic.message
        while span.expansion:  # Report a diagnostic inside a macro where the macro was used.
            span = span.expansion.span
        rule = Rule(diagnostic.code.code if diagnostic.code else diagnostic.level)
        location = Location(span.file_name, span.line_start, span.line_end)
        run.results.append(Result(rule, "error" if is_error else "warning", message, location))


def _cargo_failure(messages: list[dict[str, Any]]) -> str:
    if any(message.get("success") is False for message in messages):
        return "cargo says that the build failed."
    return CUT_SHORT if messages and messages[-1]["reason"] != "build-finished" else ""
