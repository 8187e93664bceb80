"""Builds the sections of a summary that point to code which the change did not touch, and perhaps should have."""

from coresample.surfaces.check_formats import wording
from coresample.surfaces.check_formats.summary import Code, Line, Section, file_at, placed
from query_core.commands.review_get import Review
from query_core.contract.results import Span
from query_core.reach.rows import Reached
from query_core.support.formatting import counted

# The report also lists weaker pairs. In a summary they would appear in many changes, with nothing to do.
_NEARLY_ALWAYS = 0.9

_REASONS = 2


def left_out_files(review: Review) -> Section | None:
    usual = review.change.left_out if review.change else None
    found = [row for row in usual or () if row.count >= _NEARLY_ALWAYS * row.commits]
    if not found:
        return None
    rows: list[Line] = [
        [file_at(row.node), f" was in {row.count} of {row.commits} recent commits of ", Code(row.partner.path)]
        for row in found
    ]
    brief: Line = [file_at(found[0].node), " usually changes with ", Code(found[0].partner.path), ", and did not."]
    return Section("Usually change too, and did not", rows, needs_attention=False, brief=brief)


def to_check_again(review: Review) -> Section | None:
    """Give no count of 0, because a way that we do not follow may lead to the changed code."""
    if review.change is None:
        return None
    counts, found = review.change.counts, review.change.revalidate
    rows = list(map(_reached, found.callers))
    reasons = [spot.message for spot in found.blind_spots[:_REASONS]]
    unknown = [" ".join(["There may be more.", *reasons])] if reasons else []
    title = f"{'' if found.complete else 'At least '}{counted(counts.callers, 'caller')} to check again"
    return Section(title, rows, unknown, room=2, folded=True, needs_attention=False) if rows else None


def _reached(row: Reached) -> Line:
    verb, names = wording.how_reached(row)
    line = Span(start_line=row.line, end_line=row.line) if row.line else None
    return [*placed(row.node, line), f" {verb} ", Code(" → ".join(names))]
