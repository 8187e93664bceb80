"""Builds the section of a summary that lists what a change left unused."""

from coresample.surfaces.check_formats import wording
from coresample.surfaces.check_formats.summary import Code, Line, Section, file_at
from query_core.commands.review_get import Review
from query_core.unused.results import UnusedRow


def left_unused(review: Review) -> Section | None:
    """This is a warning, and never fails the check."""
    rows = review.change.left_unused if review.change else None
    return Section("Left unused", list(map(_row, rows)), room=2) if rows else None


def _row(row: UnusedRow) -> Line:
    if not row.span:
        return [file_at(row.node), f": {row.evidence}"]
    where = Code(wording.location(row.node, row.span.start_line), row.node, row.span)
    return [Code(row.name), " in ", where, f": {row.evidence}"]
