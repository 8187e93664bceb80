"""Finds the cells in a notebook's JSON (nbformat 3 or 4), and the line of the file that holds each of their lines."""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

PYTHON, MARKDOWN, RAW = "python", "markdown", "raw"

_DECODER = json.JSONDecoder(strict=False)
_SPACE = re.compile(r"[ \t\r\n]*")
_LINE_END = re.compile(r"\r\n?|\n")
_LANGUAGE = re.compile(r"[a-z][a-z0-9+#-]{0,19}")
_PYTHON_NAME = re.compile(r"i?python.*|pyspark|micropython")
_KERNEL_NAME = re.compile(r"ir\b|julia|bash|octave|scala|matlab")


class Cell(NamedTuple):
    kind: str
    """`MARKDOWN`, `RAW`, or the language of a code cell."""
    start: int
    """The line of the file on which the source opens."""
    lines: list[tuple[int, str]]
    """Each line of the source, after the line of the file on which it starts. Several may share one."""

    @property
    def is_code(self) -> bool:
        return self.kind not in (MARKDOWN, RAW)


class DamagedNotebookError(ValueError):
    def __init__(self, line: int) -> None:
        self.line = line


def read_cells(text: str) -> list[Cell]:
    """Return the cells in order, or raise `DamagedNotebookError`. An empty file has none."""
    reader = _Reader(text)
    try:
        return reader.notebook() if text.strip() else []
    except json.JSONDecodeError as error:
        raise DamagedNotebookError(error.lineno) from error
    except (ValueError, RecursionError) as error:
        raise DamagedNotebookError(reader.line()) from error


class _Reader:
    """Walks down to the sources, since JSON parsers report no positions. The library reads every other value."""

    def __init__(self, text: str) -> None:
        self._text, self._position = text, 0
        self._counted, self._line = 0, 1

    def notebook(self) -> list[Cell]:
        cells = {"cells": lambda: self._array(self._cell)}
        document = self._object({**cells, "worksheets": lambda: self._array(lambda: self._object(cells))})
        if self._peek() or not document.keys() & {"cells", "worksheets"}:
            raise ValueError
        kernel = _kernel_language(document.get("metadata"))
        sheets = [document, *document.get("worksheets", ())]
        return [_as_cell(fields, kernel) for sheet in sheets for fields in sheet.get("cells", ())]

    def line(self) -> int:
        self._peek()
        self._line += self._text.count("\n", self._counted, self._position)
        self._counted = self._position
        return self._line

    def _cell(self) -> dict[str, Any]:
        return {
            "line": self.line(),
            **self._object({"source": self._source, "input": self._source, "line": self._skip}),
        }

    def _source(self) -> tuple[int, list[tuple[int, str]]]:
        return self.line(), self._array(self._string) if self._peek() == "[" else [self._string()]

    def _string(self) -> tuple[int, str]:
        line, value = self.line(), self._value()
        if not isinstance(value, str | None):
            raise ValueError
        return line, value or ""

    def _object(self, readers: dict[str, Callable[[], Any]]) -> dict[str, Any]:
        def member() -> tuple[str, Any]:
            _, key = self._string()
            self._take(":")
            return key, readers.get(key, self._value if key in ("metadata", "cell_type") else self._skip)()

        return {key: value for key, value in self._array(member, "{}") if value is not None}

    def _array(self, item: Callable[[], Any], brackets: str = "[]") -> list[Any]:
        self._take(brackets[0])
        items: list[Any] = []
        while self._peek() != brackets[1]:
            if items:
                self._take(",")
            items.append(item())
        self._take(brackets[1])
        return items

    def _value(self) -> object:
        self._peek()
        value, self._position = _DECODER.raw_decode(self._text, self._position)
        return value

    def _skip(self) -> None:
        self._value()

    def _take(self, expected: str) -> None:
        if self._peek() != expected:
            raise ValueError
        self._position += 1

    def _peek(self) -> str:
        """Skip white space, and return the next character."""
        if space := _SPACE.match(self._text, self._position):
            self._position = space.end()
        return self._text[self._position : self._position + 1]


def _as_cell(fields: dict[str, Any], kernel: str) -> Cell:
    start, pieces = fields.get("source") or fields.get("input") or (fields["line"], [])
    if "input" in fields and pieces and not pieces[0][1].endswith("\n"):
        # Early versions of nbformat 3 left the line ends out.
        pieces = [*((line, f"{text}\n") for line, text in pieces[:-1]), pieces[-1]]
    lines = [(pieces[0][0] if pieces else start, list[str]())]
    for line, text in pieces:
        first, *others = _LINE_END.split(text)
        if text and not any(lines[-1][1]):
            lines[-1] = line, []
        lines[-1][1].append(first)
        lines += [(line, [other]) for other in others]
    if fields.get("cell_type") == "code":
        kind = _language(_text_at(fields, "metadata", "vscode", "languageId")) or kernel
    else:
        kind = MARKDOWN if fields.get("cell_type") in ("markdown", "heading") else RAW
    return Cell(kind, start, [(line, "".join(parts)) for line, parts in lines])


def _kernel_language(metadata: object) -> str:
    """A notebook that names no language is taken to be in Python."""
    places = (("kernelspec", "language"), ("language_info", "name"), ("language",))
    kernel = _KERNEL_NAME.match(_text_at(metadata, "kernelspec", "name"))
    by_name = {"ir": "r"}.get(kernel[0], kernel[0]) if kernel else PYTHON
    return next(filter(None, (_language(_text_at(metadata, *keys)) for keys in places)), by_name)


def _language(name: str) -> str:
    found = _LANGUAGE.match(name.lower())
    return "" if not found else PYTHON if _PYTHON_NAME.fullmatch(found[0]) else found[0]


def _text_at(value: object, *keys: str) -> str:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else ""
