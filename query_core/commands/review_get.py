from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from query_core.comparison.subject import Subject
from query_core.contract.arguments import Ref, Window
from query_core.contract.bounds import Bounded, BoundedArguments, Bounds, Depth
from query_core.contract.results import RuleNotRun, RuleSummary, Snapshot
from query_core.dataset.manifest import Manifest, Project
from query_core.dataset.sections import Completeness
from query_core.difference.combined import Difference, difference_from
from query_core.diffs.change import Change
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.findings.records import FindingRecord, rules_not_run, stale_waivers
from query_core.metrics.unparsed import UnparsedCode, unparsed_code
from query_core.review.change import reviewed_change
from query_core.review.copies import ReviewedCopies, reviewed_copies
from query_core.review.findings import SortedFindings
from query_core.review.remarks import remarks
from query_core.review.results import NotAnalysed, ReviewCounts, ReviewedChange, ReviewFindings
from query_core.review.unjudged import unjudged_files
from query_core.review.verdict import Verdict, judge
from query_core.selection.results import SelectionSummary
from query_core.selection.selection import summary_of
from query_core.settings.gate import DEFAULT_GATE, FailOn, Gate
from query_core.settings.waivers import Waiver
from query_core.support.ids import shown_path

_BASELINE = "If it is left out, a dataset that `check` wrote uses that check's base. Without one, every error is new."
_FAIL_ON = (
    "Which errors fail. `regressed` and `worsened` include the new ones. If it is left out, the source decides: a "
    "dataset that `check` wrote uses that check's choice, and any other dataset or store uses `regressed`. Only a "
    "dataset of version 0.1.0, which records no choice, falls back on `new`."
)
_REQUIRE_COMPLETE = "If it is left out, a dataset that `check` wrote uses that check's choice. Otherwise it is false."
_FALLBACK = replace(DEFAULT_GATE, fail_on="new")


class ReviewArguments(BoundedArguments, kw_only=True):
    baseline: Annotated[Ref | UnsetType | None, Meta(description=_BASELINE)] = UNSET
    fail_on: Annotated[FailOn | UnsetType, Meta(description=_FAIL_ON)] = UNSET
    require_complete: Annotated[bool | UnsetType, Meta(description=_REQUIRE_COMPLETE)] = UNSET
    window: Window = "365d"
    depth: Depth = 2


class Review(Bounded, kw_only=True):
    baseline_snapshot_id: int | UnsetType = UNSET
    comparable: bool | UnsetType = UNSET
    project: Project
    snapshot: Snapshot
    baseline_snapshot: Snapshot | None
    gate: Gate
    verdict: Verdict
    message: str
    counts: ReviewCounts
    findings: ReviewFindings
    rules: list[RuleSummary]
    """The rules of the open and the unconfirmed findings."""
    change: ReviewedChange | None
    """What the change did to the code. Null without a comparable baseline."""
    copies: ReviewedCopies | None
    """The copies that the change added, or edited without their twins. Null without a baseline."""
    tests: SelectionSummary | None
    """How many test files `tests.select` chooses without coverage. Null without a baseline, or if not measured."""
    window: str
    not_analysed: list[NotAnalysed]
    """The changed files that could not be checked in full, followed by the other gaps in the analysis."""
    unparsed: UnparsedCode | None
    """All of the snapshot's code in languages that we do not parse. Null if it was not measured."""
    rules_not_run: list[RuleNotRun]
    rule_changes: list[str]
    """How the branch changed the config. Only `coresample check` records this."""
    stale_waivers: list[Waiver]
    remarks: list[str]
    """Those of the gaps, the rules not run and the stale waivers that bear on this verdict, each as a sentence."""


@command("review.get", "A change as its reviewer sees it: the check's verdict, its findings, and where else to look.")
def review_get(context: Context, args: ReviewArguments) -> Review:
    gate = _gate(context.manifest, args)
    subject = context.compared(args.snapshot, _baseline(context.manifest, args))
    head, comparison, bounds = subject.head, subject.comparison, Bounds(args)
    verdict, message, failing = judge(subject, gate)
    findings, stale = SortedFindings(subject, failing, gate.fail_on), stale_waivers(head)
    difference = difference_from(comparison) if comparison else None
    rules = list({found.rule.id: found for found in (*findings.open, *findings.unconfirmed)}.values())
    missing = _not_analysed(subject, difference)
    result = Review(
        **subject.header(),
        project=context.manifest.project,
        snapshot=context.describe(head.record),
        baseline_snapshot=context.describe(comparison.base.record) if comparison else None,
        gate=gate,
        verdict=verdict,
        message=message,
        counts=findings.counts(),
        findings=findings.presented(bounds),
        rules=bounds.rows("rules", rules, FindingRecord.rule_summary),
        change=reviewed_change(comparison, difference, args.window, args.depth, bounds)
        if comparison and difference
        else None,
        copies=reviewed_copies(subject, bounds),
        tests=summary_of(Change.between(context, args.snapshot, subject.baseline_id)) if subject.baseline_id else None,
        window=args.window,
        not_analysed=bounds.first("notAnalysed", missing, len(missing)),
        unparsed=unparsed_code(head),
        rules_not_run=rules_not_run(head),
        rule_changes=bounds.rows("ruleChanges", context.manifest.rule_changes, str),
        stale_waivers=bounds.first("staleWaivers", stale, len(stale)),
        remarks=bounds.rows("remarks", remarks(subject, config_changed=bool(context.manifest.rule_changes)), str),
        cuts=[],
    )
    return bounds.fitted(result)


def _gate(manifest: Manifest, args: ReviewArguments) -> Gate:
    given = {"fail_on": args.fail_on, "require_complete": args.require_complete}
    return replace(manifest.gate or _FALLBACK, **{name: value for name, value in given.items() if value is not UNSET})


def _baseline(manifest: Manifest, args: ReviewArguments) -> Ref | None:
    if args.baseline is not UNSET:
        return args.baseline
    is_checked = manifest.gate and manifest.gate.rules_from
    return manifest.refs.get("base") if is_checked and args.snapshot in (None, "head", manifest.refs["head"]) else None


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
