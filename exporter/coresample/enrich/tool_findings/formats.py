"""Detects a tool report's format from its content, and reads it."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from coresample.enrich.tool_findings import gcc_json, joern, lsp, pyright, rustc, sarif, trace_links
from coresample.enrich.tool_findings.logs import read_log
from coresample.enrich.tool_findings.model import Run
from coresample.enrich.tool_findings.outcome import CUT_SHORT, ends_abruptly
from coresample.inputs.files.bounded import read_bounded
from coresample.inputs.files.coverage_formats import coverage_format
from coresample.support.decoding import decode
from coresample.support.errors import bad_input, not_found
from query_core.errors import QueryError

LARGEST_TOOL_REPORT = 500_000_000

_Format = tuple[str, Callable[[Any], bool], Callable[[Any], list[Run]]]

_JSON_FORMATS: list[_Format] = [
    ("SARIF", sarif.recognises, sarif.read),
    ("pyright's JSON", pyright.recognises, pyright.read),
    ("rustc's JSON", rustc.recognises, rustc.read),
    ("GCC's JSON", gcc_json.recognises, gcc_json.read),
    ("LSP diagnostics", lsp.recognises, lsp.read),
    ("Joern's JSON", joern.recognises, joern.read),
]
_TEXT_FORMATS = "the text of GCC, Clang, rustc, mypy, Ruff, ty or joern-scan, flake8's as `flake8=FILE`, trace links"
_SILENT_WHEN_CLEAN = ("gcc", "clang", "clang-tidy", "rustc", "javac", "flake8", "joern")
_NOT_UNDERSTOOD = "Its output is neither empty nor the log of a build, and was not understood."
_COMPILERS = ("gcc", "clang", "rustc", "javac", "swiftc", "kotlinc")
# These rules mark a compile error. Any other error is a warning that an option has promoted.
_COMPILE_ERROR = re.compile(r"error|E\d{4}|clang-diagnostic-error|-fpermissive")
# A build's log may start with `[1/9]`, and TOML with `[[links]]`.
_JSON_START = re.compile(r"\s*(\{|\[\s*(\[\s*)?[{\]]|\[\s*\Z|Content-(Length|Type):)", re.IGNORECASE)
_NEXT_VALUE = re.compile(r"^[ \t]*(?=\{|\[\s*+(?:\[\s*+)?(?:[{\]]|\Z))", re.MULTILINE)
_JSON_IN_A_LOG = re.compile(r'^(?=(?:\[\s*+){0,2}\{\s*+"[^"\n]*+"\s*+:)', re.MULTILINE)
_NAMED = re.compile(r"([A-Za-z][\w.+-]*)=(.+)", re.DOTALL)


def split_report_argument(given: Path) -> tuple[str, Path]:
    """Split a `TOOL=FILE` argument into the tool and the path. The tool is empty if the argument is a plain path."""
    named = None if given.exists() else _NAMED.fullmatch(str(given))
    return (named[1].lower(), Path(named[2]).expanduser()) if named else ("", given)


def read_tool_report(given: Path) -> list[Run]:
    tool, path = split_report_argument(given)
    if path.is_dir() or not path.exists():
        raise not_found(f"{path} is a folder; import each file." if path.is_dir() else f"There is no file {path}.")
    text = _text_of(path)
    if "\0" in text:
        raise bad_input(f"{path} cannot be imported: it is not text in UTF-8, or in UTF-16 with a byte order mark.")
    if name := coverage_format(text):
        raise bad_input(f"{path} holds test coverage ({name}), and no findings. Give it to --coverage, not --import.")
    runs = _runs(path, text, tool)
    for run in runs:
        name = re.sub(r"[^\w.+]+", "-", tool or run.tool.lower()).strip("-") or "unknown"
        run.tool = "imported-check" if name == "check" else name
    return runs


def _text_of(path: Path) -> str:
    written = read_bounded(path, LARGEST_TOOL_REPORT, "Have the tool write several files, or fewer findings.")
    return decode(written)


def _runs(path: Path, text: str, tool: str) -> list[Run]:
    """Parse a report's text.

    It may mix JSON and text, as build tools print their own lines around a compiler's JSON.
    """
    is_json = bool(_JSON_START.match(text))
    if not is_json and trace_links.recognises(text):
        with _reading_as("trace links", path):
            return trace_links.read(text)
    runs, rest = _json_runs(path, text, is_json=is_json)
    log = read_log(rest.rstrip(), tool)
    failure = log.failure or (CUT_SHORT if ends_abruptly(rest) else "")
    in_json = {run.tool for run in runs}
    runs += [run for run in log.runs if run.results or run.failure or run.tool not in in_json]
    if not runs and (is_json or tool in _SILENT_WHEN_CLEAN):
        # A run counts as clean only if the file shows that it was. Unrecognised text is no evidence of that.
        return [Run(tool or "unknown", failure=failure if log.shows_a_run else log.failure or _NOT_UNDERSTOOD)]
    if not runs:
        return [_failed_or_refused(path, text, tool, may_be_clean=log.shows_a_run and not failure)]
    for run in runs:
        run.failure = run.failure or failure or _failure_among_findings(run)
    return runs


def _json_runs(path: Path, text: str, *, is_json: bool) -> tuple[list[Run], str]:
    """Return the runs of the file's JSON, and the text around it."""
    found = None if is_json else _JSON_IN_A_LOG.search(text)
    if not (is_json or found):
        return [], text
    with _reading_as("JSON", path):
        values, rest = _json_values(text, found.end() if found else 0)
    for name, recognises, read in _JSON_FORMATS if values else ():
        if recognises(values[0]):
            with _reading_as(name, path):
                return read(values), rest
    if is_json and values:
        raise _unknown_format(path)
    return [], text


def _failed_or_refused(path: Path, text: str, tool: str, *, may_be_clean: bool) -> Run:
    """Return a failed run for an empty file from a tool that always writes a report. Raise an error for any other."""
    if not text.strip():
        if tool:
            return Run(tool, failure="It wrote an empty file.")
        raise bad_input(
            f"{path} is empty. If it is from a compiler that printed nothing, name it: `--import gcc={path}`."
        )
    if may_be_clean:
        raise _unknown_format(path, f" If it is the log of a clean build, name the compiler: `--import gcc={path}`.")
    raise _unknown_format(path, " Check that the tool ran to its end, and wrote one of these.")


def _failure_among_findings(run: Run) -> str:
    """Return a failure if a finding shows that the tool left code unchecked, or else an empty string."""
    errors = {result.rule.id for result in run.results if result.severity == "error"}
    if run.tool in _COMPILERS and any(map(_COMPILE_ERROR.fullmatch, errors)):
        return "The code does not compile."
    return "It could not read a file." if run.tool in ("ruff", "flake8") and "E902" in errors else ""


def _unknown_format(path: Path, hint: str = "") -> QueryError:
    formats = ", ".join([*(name for name, *_ in _JSON_FORMATS), _TEXT_FORMATS])
    return bad_input(f"{path} is in none of the formats that can be imported: {formats}.{hint}")


@contextmanager
def _reading_as(name: str, path: Path) -> Iterator[None]:
    try:
        yield
    except RecursionError as error:
        raise bad_input(f"{path} cannot be read as {name}: it is nested too deeply.") from error
    except ValueError as error:
        raise bad_input(f"{path} cannot be read as {name}: {str(error).rstrip('.')}.") from error


def _json_values(text: str, position: int) -> tuple[list[Any], str]:
    """Parse a sequence of JSON values with other lines between them, as compilers and language servers write it.

    Return the values that are not empty arrays, and the text with all values replaced by blank lines.
    """
    values: list[Any] = []
    decoder, rest, end = json.JSONDecoder(), list[str](), 0
    while True:
        if not text.startswith(("{", "["), position):
            if not (start := _NEXT_VALUE.search(text, position)):
                return values, "".join([*rest, text[end:]])
            position = start.end()
        rest.append(text[end:position])
        value, end = decoder.raw_decode(text, position)
        rest.append("\n" * text.count("\n", position, end))
        position = end
        if value != []:
            values.append(value)
