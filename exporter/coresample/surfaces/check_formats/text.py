"""Formats a review as plain text, for a terminal or a log. The verdict comes last, where the reader's eye is."""

from collections.abc import Iterator

from coresample.support.plain_text import printable
from coresample.surfaces.check_formats import wording
from coresample.surfaces.check_formats.sections import summarise
from coresample.surfaces.check_formats.summary import Line, Section
from query_core.commands.review_get import Review

_ROWS, _FOLDED_ROWS = 20, 5


def text(review: Review) -> str:
    summary = summarise(review)
    lines = [*(line for each in summary.sections for line in _section(each)), *map(_line, summary.lead)]
    return "".join(f"{printable(line)}\n" for line in (*lines, verdict_line(review)))


def verdict_line(review: Review) -> str:
    return f"coresample {wording.TITLES[review.verdict]}: {review.message}"


def _section(section: Section) -> Iterator[str]:
    most = len(section.rows) if section.whole_in_text else _FOLDED_ROWS if section.folded else _ROWS * section.room
    yield section.title
    yield from (f"  {_line(row)}" for row in section.rows[:most])
    if len(section.rows) > most:
        yield f"  … and {len(section.rows) - most:,} more"
    if section.note:
        yield f"  {_line(section.note)}"
    yield from (f"    {line}".rstrip() for line in section.config.splitlines())
    yield ""


def _line(line: Line) -> str:
    return "".join(piece if isinstance(piece, str) else piece.text for piece in line)
