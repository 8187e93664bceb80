"""Text for a terminal or a log."""

import re

_NOT_PRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDEST_COLUMN = 50


def printable(text: str) -> str:
    """A path or a name can hold escape sequences, which must not reach the terminal as such."""
    return _NOT_PRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def columns(rows: list[list[str]]) -> list[str]:
    """The rows as lines, with their cells aligned. A very long cell pushes on its own row alone."""
    widths = [
        max((len(cell) for cell in cells if len(cell) <= _WIDEST_COLUMN), default=0)
        for cells in zip(*rows, strict=True)
    ]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
