"""Tells a file's format from its content, and reads it."""

import io
import json
import re
from collections.abc import Callable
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
_NEXT_VALUE = re.compile(r"^[ \t]*(?=[\[{])", re.MULTILINE)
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
    name, is_json = "JSON", bool(_JSON_START.match(text))
    try:
        values = [value for value in _json_values(text) if value != []] if is_json else []
        if is_json and not values:
            return [Run(tool or "unknown")]
        for name, recognises, read in _JSON_FORMATS if is_json else _TEXT_FORMATS:  # noqa: B007
            if recognises(values[0] if is_json else text):
                return read(values if is_json else text)
    except RecursionError as error:
        raise bad_input(f"{path} cannot be read as {name}: it is nested too deeply.") from error
    except ValueError as error:
        raise bad_input(f"{path} cannot be read as {name}: {str(error).rstrip('.')}.") from error
    if tool in _SILENT_WHEN_CLEAN and not is_json:
        return [Run(tool)]
    if not text.strip():
        if tool:
            return [Run(tool, failure="It wrote an empty file.")]
        raise bad_input(f"{path} is empty. If a compiler had nothing to say, name it: `--import gcc={path}`.")
    formats = ", ".join(name for name, *_ in (*_JSON_FORMATS, *_TEXT_FORMATS))
    hint = "" if is_json else f" If it is the log of a clean build, name the compiler: `--import gcc={path}`."
    raise bad_input(f"{path} is in none of the formats that can be imported: {formats}.{hint}")


def _json_values(text: str) -> list[Any]:
    """Compilers and servers write one value after another, with other lines between."""
    values: list[Any] = []
    end, decoder = 0, json.JSONDecoder()
    while True:
        if not text.startswith(("{", "["), end):
            if not (start := _NEXT_VALUE.search(text, end)):
                return values
            end = start.end()
        value, end = decoder.raw_decode(text, end)
        values.append(value)
