"""Finds the line of a Jupyter notebook's file that holds a line of its code.

Tools that understand notebooks count lines within a cell, or within the joined cells. The file itself is JSON.
"""

import re

from coresample.enrich.tool_findings.model import Location
from coresample.extract.languages.python.ipython import LINE_MAGICS, PYTHON_CELL_MAGICS
from coresample.support.notebooks.document import PYTHON, Cell, DamagedNotebookError, read_cells

_CELL_MAGIC = re.compile(r"^[ \t]*+%%(\S*)", re.MULTILINE)
# Ruff skips a cell that starts with a line magic without its `%`.
_AUTOMAGIC = re.compile(rf"[ \t]*+(?:{'|'.join(LINE_MAGICS)})(?!\S)(?![ \t]+(?:[-+*/%&|^]|//|\*\*)?=(?!\S))")


class Notebook:
    """Maps the lines of a notebook's cells to the lines of its file. An invalid notebook has no cells."""

    def __init__(self, text: str) -> None:
        try:
            cells = read_cells(text)
        except DamagedNotebookError:
            cells = []
        self._cells = [[line for line, _ in cell.lines] for cell in cells]
        both = list(zip(cells, self._cells, strict=True))
        self._code_cells = [lines for cell, lines in both if cell.is_code]
        self._joined = [line for cell, lines in both if _is_checked_by_ruff(cell) for line in lines]

    def in_file(self, location: Location) -> Location:
        """Convert a location in a cell to lines of the file. A location that does not exist becomes the whole file."""
        cells = {"cell": self._cells, "code_cell": self._code_cells}.get(location.counted_in)
        lines = self._joined if cells is None else cells[location.cell - 1] if 0 < location.cell <= len(cells) else []
        if not location.first or not 0 < location.first <= len(lines):
            return Location(location.path, literal=location.literal)
        last = min(max(location.first, location.last or 0), len(lines))
        return Location(location.path, lines[location.first - 1], lines[last - 1], location.literal)


def _is_checked_by_ruff(cell: Cell) -> bool:
    code = "\n".join(text for _, text in cell.lines)
    return (
        cell.kind == PYTHON and not _AUTOMAGIC.match(code) and PYTHON_CELL_MAGICS.issuperset(_CELL_MAGIC.findall(code))
    )
