"""Formats a review as GitHub workflow commands, which annotate lines of code."""

from collections import Counter

from coresample.support.plain_text import printable
from coresample.surfaces.check_formats import wording
from coresample.surfaces.check_formats.text import verdict_line
from query_core.commands.review_get import Review
from query_core.review.results import ReviewedFinding
from query_core.support.formatting import counted

_SHOWN_OF_EACH_LEVEL = 10
_IN_MESSAGES = {ord(sign): f"%{ord(sign):02X}" for sign in "%\r\n"}
_IN_PROPERTIES = _IN_MESSAGES | {ord(sign): f"%{ord(sign):02X}" for sign in ":,"}


def workflow_command(level: str, message: str, **properties: str | int) -> str:
    """Format one workflow command.

    Line breaks get the runner's escapes, and other control characters are made visible.
    """
    listed = ",".join(f"{name}={str(value).translate(_IN_PROPERTIES)}" for name, value in properties.items())
    return printable(f"::{level}{' ' if listed else ''}{listed}::{message.translate(_IN_MESSAGES)}") + "\n"


def annotations(review: Review) -> str:
    """Format the findings as annotations, worst first. GitHub shows only ten of each level, so the rest are counted."""
    lines, levels = [], Counter[str]()
    reserved = {"notice": 1, "warning": int(bool(wording.unjudged(review)))}
    for level, findings in (("error", review.findings.failing), ("warning", wording.news(review))):
        for finding in findings:
            own = level if finding.severity in ("error", "warning") else "notice"
            levels[own] += 1
            # One notice is the verdict, and one warning may list the files that were not judged.
            if levels[own] <= _SHOWN_OF_EACH_LEVEL - reserved.get(own, 0):
                lines.append(_annotation(own, finding))
    left_out = levels.total() - len(lines)
    notes = [*review.rule_changes[:1], *([f"{counted(left_out, 'more finding')} not annotated."] if left_out else [])]
    notes += review.remarks[:_SHOWN_OF_EACH_LEVEL]
    if unjudged := wording.unjudged(review):
        # One annotation holds them all, so that the limit of ten drops none of them.
        sentences = "\n".join(map(wording.gap_sentence, unjudged))
        lines.insert(0, workflow_command("warning", sentences, title="Changed, and not analysed or judged in full"))
    level = "error" if review.verdict == "unable" else "notice"
    return "".join(
        [
            *lines,
            workflow_command(
                level, " ".join([verdict_line(review), wording.overview(review), *notes]), title="coresample"
            ),
        ]
    )


def _annotation(level: str, finding: ReviewedFinding) -> str:
    properties: dict[str, str | int] = {"file": finding.node.path} if wording.in_a_file(finding.node) else {}
    if lines := wording.lines_of(finding):
        properties |= {"line": lines.start_line, "endLine": lines.end_line}
    way_out = ["Or accept it with a waiver in the config."] if finding.advice else []
    message = "\n".join([wording.sentence(finding), *wording.what_to_do(finding), *way_out])
    return workflow_command(level, message, **properties, title=wording.rule_name(finding))
