from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from query_core.comparison.subject import Subject
from query_core.contract.arguments import BaselineArguments
from query_core.contract.optional import unless_empty, unless_none
from query_core.contract.results import Compared, Excerpt, Finding, NodeRef, PathStep, Result, RuleSummary
from query_core.dataset.source import NoText
from query_core.errors import QueryError
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.findings.excerpts import MAX_CONTEXT_LINES, excerpt, flagged_lines
from query_core.findings.records import FindingRecord
from query_core.metrics.columns import has_metric
from query_core.metrics.peers import compare_with_peers
from query_core.model.nodes import REPO
from query_core.review.copies import ChangedCopy, changed_copy

_MAX_RELATED = 10


class FindingArguments(BaselineArguments, kw_only=True):
    id: str
    context_lines: Annotated[int, Meta(ge=0, le=MAX_CONTEXT_LINES)] = 5


class Measured(Result, kw_only=True):
    value: float | None
    threshold: float | None
    percentile: float | None
    sibling_median: float | None
    baseline_value: float | UnsetType | None = UNSET


class FindingReport(Compared, kw_only=True):
    finding: Finding
    rule: RuleSummary
    measured: Measured
    why: str
    excerpt: Excerpt | None
    excerpt_missing: str | UnsetType = UNSET
    members: list[NodeRef] | UnsetType = UNSET
    """The files of an import cycle."""
    paths: list[list[PathStep]] | UnsetType = UNSET
    """The data-flow paths to the flagged lines, as another tool reports them. coresample does not check them."""
    copies: ChangedCopy | UnsetType = UNSET
    """For a new copy or a forgotten twin, where the copies are."""
    related: list[Finding]


@command("finding.get", "One open finding: its rule, the measured value, the flagged source and related findings.")
def finding_get(context: Context, args: FindingArguments) -> FindingReport:
    subject = context.subject(args)
    finding = next((finding for finding in subject.open_findings() if finding.id == args.id), None)
    if finding is None:
        raise QueryError("not_found", f"There is no open finding {args.id!r}. `findings.list` gives the ids.")
    report = FindingReport(
        **subject.header(),
        finding=finding.present(),
        rule=finding.rule_summary(),
        measured=_measured(subject, finding),
        why=" ".join(dict.fromkeys([finding.rule_summary().text, finding.violation.message])),
        excerpt=None,
        members=unless_empty([subject.ref(member) for member in finding.violation.members]),
        paths=unless_empty(finding.tool_finding.paths(finding.snapshot) if finding.tool_finding else None),
        copies=unless_none(changed_copy(subject, finding)),
        related=[other.present() for other in _related(subject, finding)[:_MAX_RELATED]],
    )
    if flagged := flagged_lines(finding):
        report.finding.range = flagged[0]
    try:
        report.excerpt = excerpt(finding, args.context_lines)
    except NoText as missing:
        report.excerpt_missing = missing.reason
    return report


def _measured(subject: Subject, finding: FindingRecord) -> Measured:
    node, metric = finding.violation.node, finding.violation.metric
    measured = Measured(
        value=finding.violation.value, threshold=finding.violation.threshold, percentile=None, sibling_median=None
    )
    if metric and has_metric(subject.head, metric):
        measured.percentile, measured.sibling_median, *_ = compare_with_peers(subject.head, metric, node)
    if metric and subject.comparison:
        measured.baseline_value = subject.baseline_value(finding)
    return measured


def _related(subject: Subject, finding: FindingRecord) -> list[FindingRecord]:
    """List the other findings on the same node, and then the same rule's findings on nodes one import away."""
    node, others = finding.violation.node, [other for other in subject.open_findings() if other.id != finding.id]
    edges = [] if node == REPO else subject.head.edges.touching(node, references=False)
    adjacent = {end for edge in edges for end in (edge.source, edge.target)} - {node}
    return [other for other in others if other.violation.node == node] + [
        other for other in others if other.rule.id == finding.rule.id and other.violation.node in adjacent
    ]
