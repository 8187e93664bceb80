"""Tells a file's format from its content, and reads it."""

import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from exporter.errors import bad_input, not_found
from exporter.files.bounded import read_bounded
from exporter.importers import compiler_text, gcc_json, joern, lsp, pyright, rustc, sarif, trace_links
from exporter.importers.reported import Run

LARGEST_IMPORT = 500_000_000

_Format = tuple[str, Callable[[Any], bool], Callable[[Any], list[Run]]]

_JSON_FORMATS: list[_Format] = [
    ("SARIF", sarif.recognises, sarif.read),
    ("pyright's JSON", pyright.recognises, pyright.read),
    ("rustc's JSON", rustc.recognises, rustc.read),
    ("GCC's JSON", gcc_json.recognises, gcc_json.read),
    ("LSP diagnostics", lsp.recognises, lsp.read),
    ("Joern's JSON", joern.recognises, joern.read),
]
_TEXT_FORMATS: list[_Format] = [
    ("trace links", trace_links.recognises, trace_links.read),
    ("joern-scan's results", joern.recognises_scan, joern.read_scan),
    ("GCC's or Clang's text", compiler_text.recognises, compiler_text.read),
]
_SILENT_WHEN_CLEAN = ("gcc", "clang", "clang-tidy", "rustc", "joern")
# A build's log may start with `[1/9]`, and TOML with `[[links]]`.
_JSON_START = re.compile(r"\s*(\{|\[\s*(\[\s*)?[{\]]|\[\s*\Z|Content-(Length|Type):)", re.IGNORECASE)
_NEXT_VALUE = re.compile(r"^[ \t]*(?=\{|\[\s*+(?:\[\s*+)?(?:[{\]]|\Z))", re.MULTILINE)
_JSON_IN_A_LOG = re.compile(r'^[ \t]*(?=(?:\[\s*+){0,2}\{\s*+")', re.MULTILINE)
_NAMED = re.compile(r"([A-Za-z][\w.+-]*)=(.+)", re.DOTALL)


def import_path(given: Path) -> tuple[str, Path]:
    """`TOOL=FILE` names the tool."""
    named = None if given.exists() else _NAMED.fullmatch(str(given))
    return (named[1].lower(), Path(named[2]).expanduser()) if named else ("", given)


def read_import(given: Path) -> list[Run]:
    tool, path = import_path(given)
    if path.is_dir() or not path.exists():
        raise not_found(f"{path} is a folder; import each file." if path.is_dir() else f"There is no file {path}.")
    text = _text_of(path)
    if "\0" in text:
        raise bad_input(f"{path} cannot be imported: it is not UTF-8 text. If it is UTF-16, save it as UTF-8.")
    runs = _runs(path, text, tool)
    for run in runs:
        name = re.sub(r"[^\w.+]+", "-", tool or run.tool.lower()).strip("-") or "unknown"
        run.tool = "imported-check" if name == "check" else name
    return runs


def _text_of(path: Path) -> str:
    written = read_bounded(path, LARGEST_IMPORT, "Have the tool write several files, or fewer findings.")
    return io.TextIOWrapper(io.BytesIO(written), "utf-8-sig", "replace").read()


def _runs(path: Path, text: str, tool: str) -> list[Run]:
    """A build tool may print lines of its own before a compiler's JSON."""
    is_json = bool(_JSON_START.match(text))
    for name, recognises, read in () if is_json else _TEXT_FORMATS:
        if recognises(text):
            with _reading_as(name, path):
                return read(text)
    with _reading_as("JSON", path):
        found = _JSON_IN_A_LOG.search(text) if not is_json else None
        values = _json_values(text, found.end() if found else 0) if is_json or found else []
    if is_json and not values:
        return [Run(tool or "unknown")]
    for name, recognises, read in _JSON_FORMATS if values else ():
        if recognises(values[0]):
            with _reading_as(name, path):
                return read(values)
    if tool in _SILENT_WHEN_CLEAN and not is_json:
        return [Run(tool)]
    if not text.strip():
        if tool:
            return [Run(tool, failure="It wrote an empty file.")]
        raise bad_input(f"{path} is empty. If a compiler had nothing to say, name it: `--import gcc={path}`.")
    formats = ", ".join(name for name, *_ in (*_JSON_FORMATS, *_TEXT_FORMATS))
    hint = "" if is_json else f" If it is the log of a clean build, name the compiler: `--import gcc={path}`."
    raise bad_input(f"{path} is in none of the formats that can be imported: {formats}.{hint}")


@contextmanager
def _reading_as(name: str, path: Path) -> Iterator[None]:
    try:
        yield
    except RecursionError as error:
        raise bad_input(f"{path} cannot be read as {name}: it is nested too deeply.") from error
    except ValueError as error:
        raise bad_input(f"{path} cannot be read as {name}: {str(error).rstrip('.')}.") from error


def _json_values(text: str, position: int) -> list[Any]:
    """Compilers and servers write one value after another, with other lines between. Empty arrays are left out."""
    values: list[Any] = []
    decoder = json.JSONDecoder()
    while True:
        if not text.startswith(("{", "["), position):
            if not (start := _NEXT_VALUE.search(text, position)):
                return values
            position = start.end()
        value, position = decoder.raw_decode(text, position)
        if value != []:
            values.append(value)
