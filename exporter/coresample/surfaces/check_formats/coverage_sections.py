"""Builds the section of a summary that lists the changed lines which no test runs."""

from coresample.surfaces.check_formats.summary import Code, Line, Section, file_at
from query_core.commands.review_get import Review
from query_core.coverage.results import ChangedCoverage, FileCovered, named_lines
from query_core.support.formatting import counted, percent

_MOST_RANGES = 8


def uncovered_lines(review: Review) -> Section | None:
    """A change whose lines are all covered stays clean, and gets one sentence."""
    coverage = review.change.coverage if review.change else None
    if coverage is None or not (coverage.total or coverage.not_measured):
        return None
    rows = [_uncovered(file) for file in coverage.files if file.uncovered]
    rows += [[file_at(file.node), f": not measured. {file.reason}"] for file in coverage.not_measured]
    if rows:
        return Section(f"Coverage: {_tally(coverage)}", rows, room=2)
    said = f"Tests run {'the' if coverage.total == 1 else 'all'} {counted(coverage.total or 0, 'changed line')}."
    return Section("Coverage", note=[said], needs_attention=False, brief=[said])


def _tally(coverage: ChangedCoverage) -> str:
    unknown = f"{counted(len(coverage.not_measured), 'changed file')} not measured"
    if not coverage.total:
        return unknown
    ran = (
        f"tests run {coverage.covered:,} of {counted(coverage.total, 'changed line')} ({percent(coverage.share or 0)})"
    )
    return ran if coverage.complete else f"{ran}, with {unknown}"


def _uncovered(file: FileCovered) -> Line:
    first = file.uncovered[0]
    place = Code(file_at(file.node, first.start_line).text, file.node, first)
    return [
        place,
        f": no test runs {named_lines(file.uncovered, _MOST_RANGES)} ({file.covered:,} of {file.total:,} covered).",
    ]
