from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import asdict

from query_core.comparison.coupling import earlier_counts
from query_core.comparison.nodes import Comparison
from query_core.comparison.summary import ChangeSummary, summarise
from query_core.contract.arguments import Amount, BaselineArguments, Limit, Ref, Roles, Window
from query_core.contract.results import Finding, NodeRef, Result, Status
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.findings.records import FindingRecord, by_file, rules_not_run
from query_core.metrics.coupling import Pair, coupled_pairs, is_hidden
from query_core.metrics.hotspots import file_score, hotspots
from query_core.model.nodes import FILE, Node
from query_core.model.selection import Selection, kept_files
from query_core.support.rounding import difference


class ChangesArguments(BaselineArguments, kw_only=True):
    baseline: Annotated[Ref, Meta(description="The snapshot to compare with.")]
    window: Window = "30d"
    cutoff: Amount = 3000
    exclude_roles: Roles = []
    limit: Annotated[Limit, Meta(description="The maximum length of each list.")] = 20


class RisingFile(Result, kw_only=True):
    node: NodeRef
    before: float
    after: float
    delta: float


class Regression(RisingFile, kw_only=True):
    findings: list[str]


class AddedFile(Result, kw_only=True):
    node: NodeRef
    score: float


class FileChanges(Result, kw_only=True):
    crossed_cutoff: list[RisingFile]
    added: list[AddedFile]


class MovedFinding(Result, kw_only=True):
    finding: Finding
    before: float | None
    delta: float | None


class FindingChanges(Result, kw_only=True):
    new: list[Finding]
    worsened: list[MovedFinding]
    improved: list[MovedFinding]
    resolved: list[Finding]


class NewPair(Result, kw_only=True):
    a: NodeRef
    b: NodeRef
    count: int
    hidden: bool


class CouplingChanges(Result, kw_only=True):
    measured: bool
    added: list[NewPair]


class ChangeCounts(Result, kw_only=True):
    """The length of each list before `limit` is applied."""

    crossed_cutoff: int
    new_files: int
    new_findings: int
    worsened: int
    improved: int
    resolved: int
    new_coupling: int
    regressions: int


class Changes(Result, kw_only=True):
    snapshot_id: int
    baseline_snapshot_id: int
    comparable: bool
    files: FileChanges
    findings: FindingChanges
    coupling: CouplingChanges
    regressions: list[Regression]
    counts: ChangeCounts
    summary: ChangeSummary


class _Rise(NamedTuple):
    node: Node
    before: float
    after: float


@command("changes.get", "What got worse and better since a baseline: hotspots, findings and change coupling.")
def changes_get(context: Context, args: ChangesArguments) -> Changes:
    subject = context.subject(args)
    head, comparison, limit = subject.head, subject.comparison, args.limit
    context.check_window(head, args.window)
    selection = Selection.without(args.exclude_roles)
    kept = kept_files(head, selection)
    rises = [rise for rise in _rises(comparison, args.window) if kept[rise.node.row]] if comparison else []
    crossed = [rise for rise in rises if rise.before < args.cutoff <= rise.after]
    still_open = by_file(subject.open_findings())
    regressions = [rise for rise in rises if rise.node in still_open]
    added = [node for node in _added_files(comparison, args.window) if kept[node.row]] if comparison else []
    found = [row for row in subject.findings() if selection.keeps(row.snapshot, row.violation.node)]
    new, resolved = _with_status(found, "new"), _with_status(found, "resolved")
    worsened, improved = _moved(found, "worsened"), _moved(found, "improved")
    coupling_measured = bool(comparison and head.history and comparison.base.history)
    pairs = _new_pairs(comparison, args.window) if comparison and coupling_measured else []
    pairs = [pair for pair in pairs if kept[pair.a] and kept[pair.b]]

    def rising(rise: _Rise) -> RisingFile:
        delta = rise.after - rise.before
        return RisingFile(node=subject.ref(rise.node), before=rise.before, after=rise.after, delta=delta)

    assert subject.baseline_id
    return Changes(
        snapshot_id=head.record.id,
        baseline_snapshot_id=subject.baseline_id,
        comparable=comparison is not None,
        files=FileChanges(
            crossed_cutoff=list(map(rising, crossed[:limit])),
            added=[
                AddedFile(node=subject.ref(node), score=file_score(head, node, args.window)) for node in added[:limit]
            ],
        ),
        findings=FindingChanges(
            new=[found.present() for found in new[:limit]],
            worsened=worsened[:limit],
            improved=improved[:limit],
            resolved=[found.present() for found in resolved[:limit]],
        ),
        coupling=CouplingChanges(
            measured=coupling_measured,
            added=[
                NewPair(
                    a=subject.ref(Node(FILE, a)), b=subject.ref(Node(FILE, b)), count=n, hidden=is_hidden(head, a, b)
                )
                for a, b, n in pairs[:limit]
            ],
        ),
        regressions=[
            Regression(**asdict(rising(rise)), findings=sorted(found.id for found in still_open[rise.node]))
            for rise in regressions[:limit]
        ],
        counts=ChangeCounts(
            crossed_cutoff=len(crossed),
            new_files=len(added),
            new_findings=len(new),
            worsened=len(worsened),
            improved=len(improved),
            resolved=len(resolved),
            new_coupling=len(pairs),
            regressions=len(regressions),
        ),
        summary=summarise(
            new=len(new),
            worsened=len(worsened),
            crossed=len(crossed),
            improved=len(improved),
            resolved=len(resolved),
            unread=len({*comparison.unread.in_head, *comparison.unread.in_base}) if comparison else 0,
            checked=comparison is not None and len(rules_not_run(head)) < len(head.rules),
        ),
    )


def _rises(comparison: Comparison, window: str) -> list[_Rise]:
    """List the files that both snapshots have and whose hotspot score rose, starting with the largest rise."""
    rises = [
        _Rise(row.node, before, row.score)
        for row in hotspots(comparison.head, "file", window)
        if (old := comparison.before(row.node)) and row.score > (before := file_score(comparison.base, old, window))
    ]
    return sorted(rises, key=lambda rise: (rise.before - rise.after, rise.node))


def _added_files(comparison: Comparison, window: str) -> list[Node]:
    head = comparison.head
    files = (Node(FILE, row) for row, role in enumerate(head.tree.files.roles) if role != "generated")
    added = [node for node in files if comparison.before(node) is None]
    return sorted(added, key=lambda node: -file_score(head, node, window))


def _with_status(findings: list[FindingRecord], status: Status) -> list[FindingRecord]:
    """Select the findings with a status, and clear that status, because the list that holds them already tells it."""
    return [found._replace(status=None) for found in findings if found.status == status]


def _moved(findings: list[FindingRecord], status: Status) -> list[MovedFinding]:
    """List the findings with a status together with their change in value, starting with the largest change."""
    rows = []
    for found in _with_status(findings, status):
        before = found.before.violation.value if found.before else None
        rows.append(
            MovedFinding(finding=found.present(), before=before, delta=difference(found.violation.value, before))
        )
    return sorted(rows, key=lambda row: -abs(row.delta or 0))


def _new_pairs(comparison: Comparison, window: str) -> list[Pair]:
    earlier = earlier_counts(comparison, window)
    return [pair for pair in coupled_pairs(comparison.head, window) if (pair.a, pair.b) not in earlier]
