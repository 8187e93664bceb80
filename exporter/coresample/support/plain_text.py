"""Formats text for a terminal or a log."""

import re

_NOT_PRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDEST_COLUMN = 50


def printable(text: str) -> str:
    """Escape control characters, so that a path or a name cannot send escape sequences to the terminal."""
    return _NOT_PRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def columns(rows: list[list[str]], widest: int = _WIDEST_COLUMN) -> list[str]:
    """Format rows as lines with aligned cells. A very long cell shifts only the rest of its own row."""
    widths = [max((len(cell) for cell in cells if len(cell) <= widest), default=0) for cells in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
