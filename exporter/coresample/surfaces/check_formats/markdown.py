"""Formats a review as Markdown for a comment or a job summary. It always fits in a GitHub comment."""

import re
from collections.abc import Iterator
from html import escape

from coresample.support.plain_text import printable
from coresample.surfaces.check_formats import wording
from coresample.surfaces.check_formats.sections import summarise
from coresample.surfaces.check_formats.summary import Code, Line, Section, Summary
from query_core.commands.review_get import Review

# A comment holds 65,536 characters. The rest is room for what a workflow adds, such as a link to the report.
MOST_BYTES = 60_000
_ROWS = (10, 5, 2, 0)
_LONGEST_TEXT = 300
_SIGNS = {"passed": "✅", "failed": "❌", "unable": "⚠️"}
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$!]|:(?=\S)|^[-+=#]|(?<=www)\.")
_MENTION = re.compile(r"([@#]|\bGH-)(?=\w)")


def text(written: str) -> str:
    """Escape user text, so that it cannot become markup, a link, an emoji, a mention or an issue reference."""
    return _MENTION.sub("\\1\u2060", _MARKUP.sub(r"\\\g<0>", _one_line(written)))


def code(written: str) -> str:
    line = _one_line(written)
    fence = "`" * (1 + _longest_fence(line))
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"


def _longest_fence(written: str) -> int:
    return max(map(len, re.findall("`+", written)), default=0)


def _one_line(written: str) -> str:
    line = printable(" ".join(written.split()))
    return line if len(line) <= _LONGEST_TEXT else f"{line[: _LONGEST_TEXT // 2]}…{line[-_LONGEST_TEXT // 2 :]}"


def headline(verdict: str, message: str) -> str:
    """Format a verdict. The message's first sentence is the heading, and commands in backticks stay code."""
    first, _, rest = message.partition(". ")
    is_name = any(sign in first.partition(" ")[0] for sign in "./")
    said = text(first if is_name else first[:1].lower() + first[1:]).removesuffix(".")
    parts = re.split(r"`([^`]+)`", rest)
    more = " ".join(code(part) if number % 2 else text(part) for number, part in enumerate(parts)).replace("` .", "`.")
    return f"### {_SIGNS[verdict]} coresample {wording.TITLES[verdict]}: {said}" + (
        f"\n{more.strip()}\n" if rest else ""
    )


def markdown(review: Review) -> str:
    summary = summarise(review)
    pages = ("\n".join(_lines(review, summary, rows)).rstrip() + "\n" for rows in _ROWS)
    return next(page for page in pages if len(page.encode()) <= MOST_BYTES)


def _lines(review: Review, summary: Summary, rows: int) -> Iterator[str]:
    yield headline(review.verdict, review.message).rstrip()
    yield from (_line(review, line) for line in summary.lead)
    for section in summary.sections:
        body = _body(review, section, rows * section.room)
        if section.folded:
            yield from ("", f"<details><summary>{escape(section.title)}</summary>", "", *body, "", "</details>")
        else:
            yield from ("", f"**{text(section.title)}**", "", *body)


def _body(review: Review, section: Section, most: int) -> Iterator[str]:
    yield from (f"- {_line(review, row)}" for row in section.rows[:most])
    if len(section.rows) > most:
        yield f"- … and {len(section.rows) - most:,} more"
    if section.note:
        yield from [""] if section.rows else []
        yield _line(review, section.note)
    if section.config and most:
        fence = "`" * max(3, 1 + _longest_fence(section.config))
        yield from ("", f"{fence}toml", section.config, fence)


def _line(review: Review, line: Line) -> str:
    def part(piece: str | Code) -> str:
        if isinstance(piece, str):
            return " " * piece.startswith(" ") + text(piece) + " " * (piece.endswith(" ") and not piece.isspace())
        url = piece.node and wording.forge_link(review, piece.node, piece.lines)
        return f"[{code(piece.text)}]({url})" if url else code(piece.text)

    return "".join(map(part, line))
