"""Lists the sections of a summary. To add one, write a function that returns it, and add an entry to `SECTIONS`.

A summary holds only what the author of a change did, and can act on.
"""

from collections.abc import Callable

from coresample.surfaces.check_formats import api_sections, coverage_sections, finding_sections, lead_sections, wording
from coresample.surfaces.check_formats.summary import Code, Line, Section, Summary
from coresample.surfaces.check_formats.tests_line import tests_to_run
from coresample.surfaces.check_formats.unused_sections import left_unused
from query_core.commands.review_get import Review

SECTIONS: list[Callable[[Review], Section | None]] = [
    finding_sections.config_changes,
    finding_sections.failing,
    finding_sections.waivers,
    api_sections.api_changes,
    coverage_sections.uncovered_lines,
    finding_sections.not_failing,
    left_unused,
    finding_sections.unjudged,
    finding_sections.remarks,
    finding_sections.better,
    lead_sections.left_out_files,
    lead_sections.to_check_again,
]


def summarise(review: Review) -> Summary:
    sections = [each for build in SECTIONS if (each := build(review)) and (each.rows or each.note)]
    unparsed = review.unparsed.message if review.unparsed else None
    overview: Line = [" ".join(filter(None, [wording.overview(review), wording.health_line(review.change), unparsed]))]
    overview = [*overview, *tests_to_run(review)]
    if review.verdict != "passed" or any(section.needs_attention for section in sections):
        return Summary([overview], sections)
    briefs: list[str | Code] = [piece for section in sections if section.brief for piece in (" ", *section.brief)]
    return Summary([overview, briefs[1:] or ["Nothing needs your attention."]], [])
