"""Formats a review as plain text, for a terminal or a log."""

from collections.abc import Iterator

from coresample.support.plain_text import columns, printable
from coresample.surfaces.check_formats import wording
from query_core.commands.review_get import Review
from query_core.contract.results import Finding
from query_core.review.results import ReviewedChange

_MAX_HINTS, _MAX_OTHER_FINDINGS = 10, 50


def text(review: Review) -> str:
    return "".join(f"{printable(line)}\n" for line in _lines(review))


def verdict_line(review: Review) -> str:
    return f"coresample {wording.TITLES[review.verdict]}: {review.message} {wording.findings_tally(review)}"


def _lines(review: Review) -> Iterator[str]:
    if review.rule_changes:
        yield from _block(
            review.rule_changes[0], [[change] for change in review.rule_changes[1:]] or [[""]], _MAX_OTHER_FINDINGS
        )
    yield from _block("Failing", list(map(_finding, review.findings.failing)), len(review.findings.failing))
    yield from _block("Not failing", list(map(_finding, review.findings.other)), _MAX_OTHER_FINDINGS)
    if review.change:
        yield from _change(review.change)
    yield from _block(
        "Stale waivers, which cover no finding", [[w.rule, w.node] for w in review.stale_waivers], _MAX_OTHER_FINDINGS
    )
    unjudged = [[wording.gap_sentence(gap)] for gap in wording.unjudged(review)]
    yield from _block("Changed, and not analysed or judged in full", unjudged, len(unjudged))
    gaps = [[wording.gap_sentence(gap)] for gap in review.not_analysed if not gap.unjudged]
    yield from _block("Not analysed", gaps + [[rule] for rule in wording.unrun_rules(review)], _MAX_HINTS)
    yield verdict_line(review)


def _change(change: ReviewedChange) -> Iterator[str]:
    functions = [
        [
            wording.location(row.node, row.node.span.start_line if row.node.span else None),
            row.node.name,
            wording.complexity(row),
        ]
        for row in change.functions
        if not row.in_tests
    ]
    yield from _block("Changed functions, with their complexity", functions, _MAX_HINTS)
    left_out = [
        [row.node.path, f"in {row.count} of {row.commits} commits of {row.partner.path}"]
        for row in change.left_out or ()
    ]
    yield from _block("Usually change too, and did not", left_out, _MAX_HINTS)
    yield wording.edits_tally(change)
    if health := wording.health_line(change):
        yield health
    if change.counts.callers or change.counts.tests:
        yield f"{wording.to_check_again(change)}. `coresample diff` lists them."


def _finding(finding: Finding) -> list[str]:
    lines = wording.lines_of(finding)
    return [
        wording.location(finding.node, lines.start_line if lines else None),
        " ".join(filter(None, [finding.status or "", finding.severity])),
        f"{wording.sentence(finding)} [{wording.rule_name(finding)}]",
    ]


def _block(title: str, rows: list[list[str]], most: int) -> Iterator[str]:
    if rows:
        yield from (title, *(f"  {line}" for line in columns(rows[:most])))
        yield from [f"  … and {len(rows) - most:,} more", ""] if len(rows) > most else [""]
