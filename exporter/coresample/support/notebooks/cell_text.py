"""Writes a notebook as the text that is analysed, shown and compared: its cells, at the lines of the real file.

     4   "cell_type": "code",                 4
     5   "outputs": [{"text": "3"}],          5
     6   "source": [                          6  # %% [python]
     7    "x = 1\\n",                          7  x = 1
     8    "x + 2"                             8  x + 2
     9   ]                                    9

Markdown is written as comments. Where one line of the file holds several, as in minified JSON, `SOFT_BREAK` joins them.
"""

import re
from collections import defaultdict

from coresample.support.decoding import SOFT_BREAK
from coresample.support.notebooks.document import PYTHON, Cell, DamagedNotebookError, read_cells

DAMAGED = "not a valid notebook"
"""The kind of the one empty cell that stands for a damaged file, in which outputs cannot be told from cells."""
LFS_POINTER = "stored in Git LFS"

_HEADING = re.compile(r"# %% \[([^\]]+)\]")
_INLINE_DATA = re.compile(r"(?<=;base64,)[\w+/=]{200,}")
_UNSHOWABLE = re.compile(f"[\0{SOFT_BREAK}\ud800-\udfff]")


def cell_text(document: str) -> str:
    """Turn a notebook's JSON into its cell text, which has as many lines."""
    try:
        cells = read_cells(document)
    except DamagedNotebookError as error:
        cells = [Cell(LFS_POINTER if document.startswith("version https://git-lfs") else DAMAGED, error.line, [])]
    line_count = document.count("\n") + (not document.endswith("\n")) if document else 0
    rows = defaultdict(list)
    for cell in cells:
        rows[min(cell.start, line_count)].append(heading(cell))
        for line, text in _without_blank_end(cell.lines):
            rows[line].append(_written(text, is_code=cell.is_code))
    return "".join(SOFT_BREAK.join(rows.get(line, ())) + "\n" for line in range(1, line_count + 1))


def heading(cell: Cell) -> str:
    return f"# %% [{cell.kind}]"


def cells_in(text: str) -> list[Cell]:
    """Read the cells back from a cell text."""
    cells: list[Cell] = []
    for line, row in enumerate(text.split("\n"), 1):
        for part in row.split(SOFT_BREAK):
            if found := _HEADING.fullmatch(part):
                cells.append(Cell(found[1], line, []))
            elif cells:
                cells[-1].lines.append((line, part))
    return [cell._replace(lines=_without_blank_end(cell.lines)) for cell in cells]


def code_in(text: str) -> str:
    """Return the lines of a cell text's code cells, with nothing between them."""
    return "".join(f"{code}\n" for cell in cells_in(text) if cell.is_code for _, code in cell.lines)


def other_kernel(text: str) -> str:
    """Return the language of a notebook that has code and none in Python, or `LFS_POINTER`, or an empty string."""
    kinds = [cell.kind for cell in cells_in(text) if cell.is_code and cell.kind != DAMAGED]
    return kinds[0] if kinds and PYTHON not in kinds else ""


def is_damaged(text: str) -> bool:
    """Return whether the file is no notebook, so that nothing is known of its cells."""
    return text.strip() in (heading(Cell(kind, 1, [])) for kind in (DAMAGED, LFS_POINTER))


def _written(line: str, *, is_code: bool) -> str:
    line = _UNSHOWABLE.sub("\ufffd", line if is_code else f"# {_INLINE_DATA.sub('…', line)}".rstrip())
    # A space keeps a user's own comment from reading as a heading.
    return f"{line} " if _HEADING.fullmatch(line) else line


def _without_blank_end(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    end = len(lines)
    while end and not lines[end - 1][1].strip():
        end -= 1
    return lines[:end]
