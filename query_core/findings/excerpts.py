"""Cuts the excerpt of source text that shows a finding."""

from msgspec.structs import replace

from query_core.contract.optional import unless_empty
from query_core.contract.results import Excerpt, LineCost, Span
from query_core.dataset.source import NoText
from query_core.findings.records import FindingRecord
from query_core.metrics.inner_functions import INCLUDING_INNER_FUNCTIONS, OWN_COMPLEXITY
from query_core.metrics.line_costs import costliest_block, line_costs, line_costs_in
from query_core.model.nodes import SYMBOL

MAX_EXCERPT_LINES = 80
MAX_CONTEXT_LINES = 20


def flagged_lines(finding: FindingRecord) -> list[Span]:
    """Return the lines that a finding flags, or else its symbol's span. A finding on a whole file has none."""
    node = finding.violation.node
    return list(finding.violation.flagged) or ([finding.snapshot.tree.span(node.row)] if node.table == SYMBOL else [])


def _costs(finding: FindingRecord) -> list[LineCost]:
    """Return the costs of the lines that a finding on a function's complexity measures. Other findings have none."""
    snapshot, violation = finding.snapshot, finding.violation
    if violation.metric == OWN_COMPLEXITY:
        return line_costs(snapshot, violation.node.row) or []
    return (line_costs_in(snapshot, violation.node) or []) if violation.metric in INCLUDING_INNER_FUNCTIONS else []


def wanted_lines(finding: FindingRecord, context_lines: int, line_count: int) -> tuple[int, int]:
    flagged = flagged_lines(finding)
    if not flagged:
        return 1, line_count
    first, last = min(span.start_line for span in flagged), max(span.end_line for span in flagged)
    if block := costliest_block(flagged[0], _costs(finding)):
        first = block.start_line
    return max(1, first - context_lines), min(line_count, last + context_lines)


def excerpt(finding: FindingRecord, context_lines: int) -> Excerpt:
    """Return the flagged lines with their context, or raise `NoText` if they are not available."""
    snapshot, node = finding.snapshot, finding.violation.node
    if finding.tool_finding and finding.tool_finding.rule.secret:
        raise NoText("secret")
    if not finding.is_in_a_file:
        raise NoText("not-a-source-file")
    file = snapshot.tree.file_of(node)
    text = snapshot.text(file)
    first, wanted_last = wanted_lines(finding, context_lines, text.line_count)
    for window in text.windows:
        # An export leaves out the lines of a secret, so there may be less context than was asked for.
        if (flagged := flagged_lines(finding)) and all(
            window.start_line <= span.start_line and span.end_line <= window.end_line for span in flagged
        ):
            first, wanted_last = max(first, window.start_line), min(wanted_last, window.end_line)
    last = min(wanted_last, first + MAX_EXCERPT_LINES - 1)
    windows = text.clip(first, last)
    if text.line_count and [(window.start_line, window.end_line) for window in windows] != [(first, last)]:
        raise NoText("not-in-export")
    return Excerpt(
        path=snapshot.tree.file_ref(file).path,
        start_line=first,
        end_line=max(first, last),
        text=windows[0].text if windows else "",
        content_hash=snapshot.content_hash(file).hex(),
        origin=text.origin,
        highlights=[
            replace(span, start_line=max(span.start_line, first), end_line=min(span.end_line, last))
            for span in flagged_lines(finding)
            if span.start_line <= last
        ],
        truncated=last < wanted_last,
        line_costs=unless_empty([entry for entry in _costs(finding) if first <= entry.line <= last]),
    )
