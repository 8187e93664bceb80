"""Prints headings and tables. A terminal gets colour and wrapped cells; a pipe gets each row whole, on one line."""

import sys
from collections.abc import Sequence
from functools import cache

from rich.console import Console
from rich.table import Table
from rich.text import Text

from coresample.support.plain_text import printable

_ANY_WIDTH = 100_000
_STYLES = {"error": "red", "warning": "yellow"}

Cell = str | int | float


@cache
def _console() -> Console:
    return Console(width=None if sys.stdout.isatty() else _ANY_WIDTH, highlight=False)


def line(text: str = "", style: str = "") -> None:
    _console().print(Text(printable(text), style), soft_wrap=True)


def heading(text: str) -> None:
    line()
    line(text, "bold")


def table(titles: Sequence[str], rows: Sequence[Sequence[Cell]], total: int = 0) -> None:
    """Print a table. `total` is the number of rows before any limit was applied."""
    drawn = Table(box=None, pad_edge=False, header_style="dim")
    for index, title in enumerate(titles):
        is_figure = any(not isinstance(row[index], str) for row in rows)
        drawn.add_column(title, justify="right" if is_figure else "left", no_wrap=is_figure, overflow="fold")
    for row in rows:
        drawn.add_row(*(Text(_shown(cell), _STYLES.get(str(cell), "")) for cell in row))
    for rendered in _console().render_lines(drawn, pad=False) if rows else ():
        text = Text.assemble(*((segment.text, segment.style or "") for segment in rendered))
        text.rstrip()
        _console().print(text, soft_wrap=True)
    if total > len(rows):
        line(f"{len(rows):,} of {total:,}. --limit shows more.", "dim")


def _shown(cell: Cell) -> str:
    return printable(cell) if isinstance(cell, str) else f"{cell:,.3f}".rstrip("0").rstrip(".")
