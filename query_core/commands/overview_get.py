from collections import Counter
from math import fsum
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType, field

from query_core.comparison.subject import Subject
from query_core.contract.arguments import Amount, BaselineArguments, Roles, Window
from query_core.contract.optional import unless_empty
from query_core.contract.results import Compared, NodeRef, Result, RuleNotRun, Snapshot
from query_core.dataset.manifest import Project
from query_core.dataset.sections import Completeness, Descriptions, Imports
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.findings.records import FindingRecord, rules_not_run
from query_core.metrics.columns import column
from query_core.metrics.coupling import coupled_pairs, is_hidden
from query_core.metrics.hotspots import hotspots
from query_core.metrics.structure import reading_order
from query_core.metrics.unparsed import UnparsedCode, unparsed_code
from query_core.model.calls import UNKNOWN_TARGET_STATES
from query_core.model.nodes import FILE
from query_core.model.selection import Selection, kept_files
from query_core.overview import signals
from query_core.overview.figures import Figures, FindingCounts, finding_counts, key_figures
from query_core.overview.look_first import LookFirst, look_first
from query_core.overview.signals import Signal, Weights
from query_core.overview.totals import Totals, suggested_window, totals
from query_core.support.rounding import difference, rounded

ShortLimit = Annotated[int, Meta(ge=0, le=50)]


class OverviewArguments(BaselineArguments, kw_only=True):
    window: Window = "30d"
    cutoff: Amount = 3000
    weights: Weights = field(default_factory=Weights)
    exclude_rules: Annotated[list[str], Meta(description="Rules to leave out of the findings signal.")] = []
    exclude_roles: Roles = []
    combined: bool = False
    reading_limit: ShortLimit = 6
    look_limit: ShortLimit = 8


class Kpis(Result, kw_only=True):
    hotspots_over_cutoff: int
    max_complexity: float
    knowledge_silos: int
    findings: FindingCounts


class CentralFile(Result, kw_only=True):
    node: NodeRef
    centrality: float
    importers: float
    """The imports of it by the selected files."""
    fan_in: float
    """The imports of it by files of every role, which is the metric `fan_in`."""
    purpose: str | UnsetType = UNSET


class Overview(Compared, kw_only=True):
    project: Project
    snapshot: Snapshot
    window: str
    suggested_window: str
    totals: Totals
    code_loc_delta: float | UnsetType | None = UNSET
    """The change in `totals.codeLoc` since the baseline, if there is one."""
    figures: Figures
    kpis: Kpis
    signals: list[Signal]
    combined: float | UnsetType | None = UNSET
    """100 minus the signals' penalties, and at least 0. Null when no signal was measured."""
    reading_order: list[CentralFile]
    look_first: list[LookFirst]
    completeness: Completeness
    unparsed: UnparsedCode | None
    """The code in languages that we do not parse, whatever `exclude_roles` is. Null if it was not measured."""
    calls_placed: float | None
    """The share of calls whose target is known (`in_tree` or `outside`). Null when there are no calls."""
    rules_not_run: list[RuleNotRun]


@command("overview.get", "Where to look first: key figures, attention signals, top hotspots and a reading order.")
def overview_get(context: Context, args: OverviewArguments) -> Overview:
    subject = context.subject(args)
    snapshot, files = subject.head, subject.head.tree.files
    context.check_window(snapshot, args.window)
    selection = Selection.without(args.exclude_roles)
    kept = kept_files(snapshot, selection)
    hot = [row for row in hotspots(snapshot, "file", args.window) if kept[row.node.row]]
    found = [row for row in subject.findings() if selection.keeps(row.snapshot, row.violation.node)]
    bus_factors = column(snapshot, f"bus_factor_{args.window}", FILE)
    kpis = Kpis(
        hotspots_over_cutoff=sum(row.score >= args.cutoff for row in hot),
        max_complexity=max((row.complexity for row in hot), default=0),
        knowledge_silos=sum(
            factor == 1 and kept[file] and files.roles[file] != "generated" for file, factor in enumerate(bus_factors)
        ),
        findings=finding_counts(subject, found),
    )
    weighed = _signals(subject, args, kpis, [row for row in found if row.rule.id not in args.exclude_rules], kept)
    combined = max(0, rounded(100 - fsum(signal.penalty for signal in weighed)))
    central = reading_order(snapshot, selection)
    imports = snapshot.sections[Imports]
    importers = Counter(to for source, to in zip(imports.sources, imports.targets, strict=True) if kept[source])
    purposes = snapshot.sections[Descriptions].file_purposes if Descriptions in snapshot.sections else []
    overview = Overview(
        **subject.header(),
        project=context.manifest.project,
        snapshot=context.describe(snapshot.record),
        window=args.window,
        suggested_window=suggested_window(snapshot, selection),
        totals=totals(snapshot, selection, args.window),
        figures=key_figures(subject, selection, args.window),
        kpis=kpis,
        signals=weighed,
        combined=(combined if any(signal.measured for signal in weighed) else None) if args.combined else UNSET,
        reading_order=[
            CentralFile(
                node=snapshot.tree.file_ref(file),
                centrality=score,
                importers=importers[file],
                fan_in=column(snapshot, "fan_in", FILE)[file] or 0,
                purpose=unless_empty(purposes[file] if purposes else None),
            )
            for file, score in central[: args.reading_limit]
        ],
        look_first=look_first(subject, hot[: args.look_limit], args.window, args.cutoff),
        completeness=snapshot.sections[Completeness],
        unparsed=unparsed_code(snapshot),
        calls_placed=_share_resolved(snapshot.sections[Completeness].calls or {}),
        rules_not_run=rules_not_run(snapshot),
    )
    if subject.comparison:
        before = totals(subject.comparison.base, selection, args.window)
        overview.code_loc_delta = difference(overview.totals.code_loc, before.code_loc)
    return overview


def _share_resolved(calls: dict[str, int]) -> float | None:
    total = sum(calls.values())
    return sum(count for state, count in calls.items() if state not in UNKNOWN_TARGET_STATES) / total if total else None


def _signals(
    subject: Subject, args: OverviewArguments, kpis: Kpis, found: list[FindingRecord], kept: list[bool]
) -> list[Signal]:
    snapshot, weights = subject.head, args.weights
    no_code = None if any(snapshot.tree.files.languages) else "No code was analysed."
    no_history = no_code or (None if snapshot.history else "It needs git history.")
    no_rules = "No rule could be run." if len(rules_not_run(snapshot)) == len(snapshot.rules) else None
    if snapshot.sections[Completeness].source.state == "unable":
        # The link rule may have run, but valid links in a README say nothing about code that could not be read.
        no_rules = no_code
    new = sum(row.status == "new" for row in found)
    others = sum(row.status not in ("new", "resolved") for row in found)
    hidden = sum(kept[a] and kept[b] and is_hidden(snapshot, a, b) for a, b, _ in coupled_pairs(snapshot, args.window))
    return [
        signals.hotspot_signal(weights.hotspots, kpis.hotspots_over_cutoff, args.cutoff, no_history),
        signals.findings_signal(weights.findings, new, others, no_rules),
        signals.complexity_signal(weights.complexity, kpis.max_complexity, no_history),
        signals.coupling_signal(weights.hidden_coupling, hidden, no_history),
    ]
