from functools import partial
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from query_core.comparison.subject import Subject
from query_core.contract.arguments import Ref, Window
from query_core.contract.bounds import Bounded, BoundedArguments, Bounds, Depth
from query_core.contract.results import Finding, RuleNotRun, RuleSummary, Snapshot
from query_core.dataset.manifest import Project
from query_core.dataset.sections import Completeness
from query_core.difference.combined import Difference, difference_from
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.findings.records import FindingRecord, rules_not_run, stale_waivers, waived
from query_core.review.change import reviewed_change
from query_core.review.results import NotAnalysed, ReviewCounts, ReviewedChange, ReviewFindings
from query_core.review.unjudged import unjudged_files
from query_core.review.verdict import FailOn, Verdict, is_caused, judge
from query_core.settings.waivers import Waiver
from query_core.support.ids import shown_path


class ReviewArguments(BoundedArguments, kw_only=True):
    baseline: Annotated[Ref | None, Meta(description="Without a baseline, every error counts as new.")] = None
    fail_on: Annotated[FailOn, Meta(description="Which errors fail. `worsened` includes the new ones.")] = "new"
    require_complete: bool = False
    window: Window = "365d"
    depth: Depth = 2


class Review(Bounded, kw_only=True):
    baseline_snapshot_id: int | UnsetType = UNSET
    comparable: bool | UnsetType = UNSET
    project: Project
    snapshot: Snapshot
    baseline_snapshot: Snapshot | None
    verdict: Verdict
    message: str
    counts: ReviewCounts
    findings: ReviewFindings
    rules: list[RuleSummary]
    """The rules of the open and the unconfirmed findings."""
    change: ReviewedChange | None
    """What the change did to the code. Null without a comparable baseline."""
    window: str
    not_analysed: list[NotAnalysed]
    """The changed files that could not be checked in full, followed by the other gaps in the analysis."""
    rules_not_run: list[RuleNotRun]
    rule_changes: list[str]
    """How the branch changed the config. Only `coresample check` records this."""
    stale_waivers: list[Waiver]


@command("review.get", "A change as its reviewer sees it: the check's verdict, its findings, and where else to look.")
def review_get(context: Context, args: ReviewArguments) -> Review:
    subject = context.compared(args.snapshot, args.baseline)
    head, comparison, bounds = subject.head, subject.comparison, Bounds(args)
    verdict, message, failing = judge(subject, args.fail_on, require_complete=args.require_complete)
    still_open, failing_ids = subject.open_findings(), {found.id for found in failing}
    worse = [found for found in still_open if found.status in (None, "new", "worsened") and is_caused(subject, found)]
    lists = {
        "failing": failing,
        "other": [found for found in worse if found.id not in failing_ids],
        "better": [
            found for status in ("resolved", "improved") for found in subject.findings() if found.status == status
        ],
        "open": still_open,
        "unconfirmed": comparison.statuses.unconfirmed if comparison else [],
    }
    statuses = [found.status for found in (*worse, *lists["better"])]
    difference = difference_from(comparison) if comparison else None
    stale, rules = (
        stale_waivers(head),
        list({found.rule.id: found for found in (*still_open, *lists["unconfirmed"])}.values()),
    )
    missing = _not_analysed(subject, difference)
    result = Review(
        **subject.header(),
        project=context.manifest.project,
        snapshot=context.describe(head.record),
        baseline_snapshot=context.describe(comparison.base.record) if comparison else None,
        verdict=verdict,
        message=message,
        counts=ReviewCounts(
            failing=len(failing),
            open=len(still_open),
            new=statuses.count("new"),
            worsened=statuses.count("worsened"),
            improved=statuses.count("improved"),
            resolved=statuses.count("resolved"),
            undated=statuses.count(None) if comparison else 0,
            unconfirmed=len(lists["unconfirmed"]),
            waived=len({found.id for covered in waived(head) for found in covered}),
        ),
        findings=ReviewFindings(
            **{name: bounds.rows(f"findings.{name}", lists[name], partial(_presented, subject)) for name in lists}
        ),
        rules=bounds.rows("rules", rules, FindingRecord.rule_summary),
        change=reviewed_change(comparison, difference, args.window, args.depth, bounds)
        if comparison and difference
        else None,
        window=args.window,
        not_analysed=bounds.first("notAnalysed", missing, len(missing)),
        rules_not_run=rules_not_run(head),
        rule_changes=bounds.rows("ruleChanges", context.manifest.rule_changes, str),
        stale_waivers=bounds.first("staleWaivers", stale, len(stale)),
        cuts=[],
    )
    return bounds.fitted(result)


def _presented(subject: Subject, found: FindingRecord) -> Finding:
    finding = found.present()
    if found.status == "new" and (before := subject.baseline_value(found)) is not None:
        finding.baseline_value = before
    return finding


def _not_analysed(subject: Subject, difference: Difference | None) -> list[NotAnalysed]:
    """List the gaps in the files that the change touched, and then every reason why the snapshot is incomplete."""
    tree, completeness = subject.head.tree, subject.head.sections[Completeness]

    def of_file(file_id: str, code: str, message: str, line: int | None, *, unjudged: bool) -> NotAnalysed:
        node, path = tree.find(file_id), shown_path(file_id.partition("#")[0])
        ref = tree.ref(node) if node else None
        return NotAnalysed(code=code, message=message, node=ref, path=path, line=line, unjudged=unjudged, new=True)

    rows = []
    if subject.comparison and difference:
        rows = [of_file(*row, unjudged=True) for row in unjudged_files(subject.comparison)]
        rows += [
            of_file(tree.id(gap.node), gap.code, gap.message, gap.line, unjudged=False)
            for gap in difference.gaps
            if gap.node and gap.code.startswith("unresolved")
        ]
    return rows + [
        NotAnalysed(
            code=reason.code, message=reason.message, node=None, path=None, line=None, unjudged=False, new=False
        )
        for part in completeness.parts()
        for reason in part.reasons
    ]
