"""Defines what a summary is made of, so that one section can be written as both Markdown and plain text."""

from collections.abc import Sequence
from typing import NamedTuple

from coresample.surfaces.check_formats import wording
from query_core.contract.results import NodeRef, Span


class Code(NamedTuple):
    """A name or a path. With a node, Markdown links it to the head's code on the forge."""

    text: str
    node: NodeRef | None = None
    lines: Span | None = None


Line = Sequence[str | Code]
"""The pieces of one line. Each format escapes them, so they may hold users' text."""


class Section(NamedTuple):
    title: str
    rows: Sequence[Line] = ()
    note: Line = ()
    """A paragraph below the rows."""
    config: str = ""
    """TOML for the reader to copy."""
    room: int = 1
    """How many times the usual number of rows are shown. The rest are counted."""
    whole_in_text: bool = False
    """Whether plain text, which has no limit on its size, shows every row."""
    folded: bool = False
    needs_attention: bool = True
    """If no section does, the change is clean, and its summary has at most three lines."""
    brief: Line = ()
    """A sentence that stands for the section in the summary of a clean change."""


class Summary(NamedTuple):
    lead: list[Line]
    """The lines below the verdict."""
    sections: list[Section]


def file_at(node: NodeRef, line: int | None = None) -> Code:
    return Code(wording.location(node, line), node, Span(start_line=line, end_line=line) if line else None)


def named(node: NodeRef) -> Code:
    return Code(node.name if node.kind == "symbol" else node.path, node, node.span or None)


def placed(node: NodeRef, lines: Span | None = None) -> Line:
    """Name a node with its file and first line."""
    lines = lines or node.span or None
    where = Code(wording.location(node, lines.start_line if lines else None), node, lines)
    return [Code(node.name), " in ", where] if node.kind == "symbol" else [where]


def and_more(total: int) -> str:
    """End a sentence that names the first of `total` things."""
    return f", and {total - 1:,} more." if total > 1 else "."
