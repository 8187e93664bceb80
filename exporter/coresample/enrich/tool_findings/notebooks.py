"""Finds the line of a Jupyter notebook's file that holds a line of its code.

Tools that understand notebooks count lines within a cell, or within the joined cells. The file itself is JSON.
"""

import json
import re
from functools import cached_property
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from coresample.enrich.tool_findings.model import Location

_STRING_OR_BREAK = re.compile(r'\n|"(?:[^"\\\n]++|\\.)*+"?(?P<key>[ \t]*+:)?')
_END_OF_A_STRING = re.compile(r'(?:\\r)?(?:\\n)?",?$')
_CELL_MAGIC = re.compile(r"^[ \t]*+%%(\S*)", re.MULTILINE)
# The rest of a cell with one of these magics is Python, so Ruff checks it.
_PYTHON_MAGICS = {"capture", "debug", "ipytest", "prun", "pypy", "python", "python3", "time", "timeit"}
# IPython runs these line magics without their `%`. Ruff skips a cell that starts with one.
_LINE_MAGICS = """
    alias alias_magic autoawait autocall automagic bookmark cd code_wrap colors conda config debug dhist dirs
    doctest_mode edit env gui history killbgscripts load load_ext loadpy logoff logon logstart logstate logstop lsmagic
    macro magic mamba matplotlib micromamba notebook page pastebin pdb pdef pdoc pfile pinfo pinfo2 pip popd pprint
    precision prun psearch psource pushd pwd pycat pylab quickref recall rehashx reload_ext rerun reset reset_selective
    run save sc set_env sx system tb time timeit unalias unload_ext who who_ls whos xdel xmode
"""
_AUTOMAGIC = re.compile(rf"[ \t]*+(?:{'|'.join(_LINE_MAGICS.split())})(?!\S)(?![ \t]+(?:[-+*/%&|^]|//|\*\*)?=(?!\S))")


class _String(NamedTuple):
    """A JSON string, with the number of the file's line that holds it."""

    line: int
    text: str


class _Editor(Struct, rename="camel"):
    language_id: _String


class _Metadata(Struct):
    vscode: _Editor | None = None


class _Cell(Struct, dict=True):
    cell_type: _String
    source: Any
    metadata: _Metadata = msgspec.field(default_factory=_Metadata)

    @cached_property
    def pieces(self) -> list[_String]:
        """Return the cell's source as a list of strings. The format also allows a single string."""
        is_one = isinstance(self.source, list) and self.source and isinstance(self.source[0], int)
        return msgspec.convert([self.source] if is_one else self.source, list[_String])

    def file_lines(self) -> list[int]:
        """Return, for each line of the cell, the line of the file on which it starts."""
        lines, is_at_start = list[int](), True
        for piece in self.pieces:
            if piece.text:
                lines += [piece.line] * (is_at_start + piece.text.count("\n", 0, -1))
                is_at_start = piece.text.endswith("\n")
        last = self.pieces[-1].line if self.pieces else self.cell_type.line
        return [*lines, last] if is_at_start else lines

    def is_checked_by_ruff(self) -> bool:
        code, editor = "".join(piece.text for piece in self.pieces), self.metadata.vscode
        return (
            self.cell_type.text == "code"
            and (editor is None or editor.language_id.text == "python")
            and not _AUTOMAGIC.match(code)
            and _PYTHON_MAGICS.issuperset(_CELL_MAGIC.findall(code))
        )


class _Document(Struct):
    cells: list[_Cell]


class Notebook:
    """Maps the lines of a notebook's cells to the lines of its file. An invalid notebook has no cells."""

    def __init__(self, text: str) -> None:
        try:
            cells = msgspec.convert(json.loads(_with_line_numbers(text)), _Document).cells
            self._cells = [cell.file_lines() for cell in cells]
        except (ValueError, RecursionError):
            cells, self._cells = [], []
        both = list(zip(cells, self._cells, strict=True))
        self._code_cells = [lines for cell, lines in both if cell.cell_type.text == "code"]
        self._joined = [line for cell, lines in both if cell.is_checked_by_ruff() for line in lines]

    def in_file(self, location: Location) -> Location:
        """Convert a location in a cell to lines of the file. A location that does not exist becomes the whole file."""
        cells = {"cell": self._cells, "code_cell": self._code_cells}.get(location.counted_in)
        lines = self._joined if cells is None else cells[location.cell - 1] if 0 < location.cell <= len(cells) else []
        if not location.first or not 0 < location.first <= len(lines):
            return Location(location.path, literal=location.literal)
        last = min(max(location.first, location.last or 0), len(lines))
        return Location(location.path, lines[location.first - 1], lines[last - 1], location.literal)


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def without_list_syntax(line: str) -> str:
    """Strip the trailing `\\n` and comma, which a cell's last line gains when a line is added below it."""
    return _END_OF_A_STRING.sub('"', line)


def _with_line_numbers(text: str) -> str:
    """Replace each string value with the pair `[line, string]`, because JSON parsers do not report positions."""
    line = 1

    def numbered(found: re.Match[str]) -> str:
        nonlocal line
        line += found[0] == "\n"
        return found[0] if found[0] == "\n" or found["key"] else f"[{line},{found[0]}]"

    return _STRING_OR_BREAK.sub(numbered, text)
