from functools import partial
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from query_core.command import command
from query_core.comparison.subject import Subject
from query_core.context import Context
from query_core.contract.arguments import Ref, Window
from query_core.contract.bounds import Bounded, BoundedArguments, Bounds, Depth
from query_core.contract.results import Finding, RuleNotRun, RuleSummary, Snapshot
from query_core.dataset.manifest import Project
from query_core.dataset.sections import Completeness
from query_core.difference.gaps import gaps
from query_core.difference.whole import Difference, difference_from
from query_core.findings.found import Found, rules_not_run, stale_waivers, waived
from query_core.review.change import reviewed_change
from query_core.review.results import NotAnalysed, ReviewCounts, ReviewedChange, ReviewFindings
from query_core.review.verdict import FailOn, Verdict, is_caused, judge
from query_core.waivers import Waiver


class ReviewArguments(BoundedArguments, kw_only=True):
    baseline: Annotated[Ref | None, Meta(description="Without one, every error counts as new.")] = None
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
    """Those of the open findings."""
    change: ReviewedChange | None
    """Null without a comparable baseline."""
    window: str
    not_analysed: list[NotAnalysed]
    """The new gaps first."""
    rules_not_run: list[RuleNotRun]
    rule_changes: list[str]
    """What the branch did to the config. Only `coresample check` records it."""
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
    }
    statuses = [found.status for found in (*worse, *lists["better"])]
    difference = difference_from(comparison) if comparison else None
    stale, rules = stale_waivers(head), list({found.rule.id: found.rule for found in still_open}.values())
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
            waived=len({found.id for covered in waived(head) for found in covered}),
        ),
        findings=ReviewFindings(
            **{name: bounds.rows(f"findings.{name}", lists[name], partial(_presented, subject)) for name in lists}
        ),
        rules=bounds.rows("rules", rules, lambda rule: rule.summary()),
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


def _presented(subject: Subject, found: Found) -> Finding:
    finding = found.present()
    if found.status == "new" and (before := subject.baseline_value(found)) is not None:
        finding.baseline_value = before
    return finding


def _not_analysed(subject: Subject, difference: Difference | None) -> list[NotAnalysed]:
    """The gaps in the files that the change touched, and then all that leaves the snapshot incomplete."""
    tree, completeness = subject.head.tree, subject.head.sections[Completeness]
    rows = []
    if difference:
        touched = {match.node for match in difference.files.changed}
        old = (gap for gap in gaps(subject.head) if gap.node in touched and not gap.code.startswith("unresolved"))
        rows = [
            NotAnalysed(code=gap.code, message=gap.message, node=tree.ref(gap.node), line=gap.line, new=True)
            for gap in dict.fromkeys([*difference.gaps, *old])
            if gap.node
        ]
    return rows + [
        NotAnalysed(code=reason.code, message=reason.message, node=None, line=None, new=False)
        for part in completeness.parts()
        for reason in part.reasons
    ]
