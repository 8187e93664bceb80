"""Lets git compare two versions of a notebook by their cells alone, and moves the result to the lines of the files.

A hunk's lines are consecutive in both files. So git's hunk is split where it passes from one cell to the next, and
between lines of code that share one line of the file, as those of a minified notebook do.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from coresample.enrich.diff.versions import Version
from coresample.extract.languages.embedded.notebook import NOTEBOOK
from coresample.inputs.git.tree_diff import HunkShape
from coresample.support.notebooks.cell_text import cells_in, heading, is_damaged
from query_core.dataset.diff import FileLines, Move


class NotebookVersion:
    """The lines of a notebook's cells. A *position* counts these from 1, and 0 is no line."""

    def __init__(self, content: bytes) -> None:
        text = NOTEBOOK.decode(content)
        self.is_damaged, self.line_count = is_damaged(text), text.count("\n")
        # git prefers to end a hunk at a blank line, so one is put before each cell.
        rows = [row for cell in cells_in(text) for row in [(0, ""), (cell.start, heading(cell)), *cell.lines]]
        self.version = Version([code for _, code in rows], lacks_newline=False)
        self.lines = [0, *(line for line, _ in rows)]
        """The file's line at each position. It is 0 for the blank line before a cell."""

    def compared(self) -> bytes:
        return "".join(f"{line}\n" for line in self.version.lines).encode()

    def line_at(self, position: int) -> int:
        return self.lines[position] or self.lines[max(0, position - 1)]

    def is_consecutive(self, first: int, last: int) -> bool:
        lines = self.lines[first : last + 1]
        return lines == list(range(lines[0], lines[0] + len(lines)))


class _Row(NamedTuple):
    """A line of a hunk. A side that lacks it has the position of the line before."""

    sign: str
    old: int
    new: int


class NotebookPair(NamedTuple):
    old: NotebookVersion
    new: NotebookVersion

    def split(self, shapes: list[HunkShape]) -> list[HunkShape]:
        """Split the hunks, and drop the parts that only show another cell."""
        hunks = []
        for shape in shapes:
            runs = list(self._runs(shape))
            changed = {self.new.line_at(row.new) for run in runs for row in run if row.sign != " "}
            hunks += [
                _shape(run) for run in runs if any(row.sign != " " or self.new.lines[row.new] in changed for row in run)
            ]
        return hunks

    def in_files(self, lines: FileLines) -> FileLines:
        hunks = [
            replace(hunk, old_start=self.old.line_at(hunk.old_start), new_start=self.new.line_at(hunk.new_start))
            for hunk in lines.hunks
        ]
        return replace(lines, hunks=hunks, old_line_count=self.old.line_count, new_line_count=self.new.line_count)

    def _runs(self, shape: HunkShape) -> Iterator[list[_Row]]:
        old, new = shape.old_start - bool(shape.old_lines), shape.new_start - bool(shape.new_lines)
        run, last_old, last_new = list[_Row](), 0, 0
        for sign in shape.signs.decode():
            old, new = old + (sign != "+"), new + (sign != "-")
            has_old, has_new = sign != "+" and self.old.lines[old], sign != "-" and self.new.lines[new]
            if not (has_old or has_new):
                continue
            leaps_in_old = has_old and last_old and not self.old.is_consecutive(last_old, old)
            if leaps_in_old or (has_new and last_new and not self.new.is_consecutive(last_new, new)):
                yield run
                run, last_old, last_new = [], 0, 0
            run.append(_Row(" " if has_old and has_new else "-" if has_old else "+", old, new))
            last_old, last_new = old if has_old else last_old, new if has_new else last_new
        yield run


def moves_in_files(moves: list[Move], notebooks: dict[int, NotebookPair]) -> Iterator[Move]:
    """Leave out a move whose lines are not consecutive in a notebook's file."""

    def line(file: int, side: int, first: int, count: int) -> int:
        if file not in notebooks:
            return first
        version = notebooks[file][side]
        return version.lines[first] if version.is_consecutive(first, first + count - 1) else 0

    for move in moves:
        old = line(move.old_file, 0, move.old_line, move.line_count)
        if old and (new := line(move.new_file, 1, move.new_line, move.line_count)):
            yield replace(move, old_line=old, new_line=new)


def _shape(rows: list[_Row]) -> HunkShape:
    """As in git, an empty range is named by the line before it."""
    old, new = [row.old for row in rows if row.sign != "+"], [row.new for row in rows if row.sign != "-"]
    signs = bytearray("".join(row.sign for row in rows).encode())
    return HunkShape(min(old, default=rows[0].old), len(old), min(new, default=rows[0].new), len(new), signs)
