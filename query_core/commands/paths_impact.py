from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from query_core.comparison.nodes import Comparison
from query_core.comparison.subject import Subject
from query_core.contract.arguments import BaselineArguments, Window
from query_core.contract.results import Compared, Finding, NodeRef, Result
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.findings.records import FindingRecord
from query_core.metrics.hotspots import file_complexities, file_score, hotspots_by_node
from query_core.model.nodes import FILE, Node
from query_core.support.ids import shown_path
from query_core.support.paths import is_absolute, within_repository
from query_core.support.rounding import difference


class PathsArguments(BaselineArguments, kw_only=True):
    paths: Annotated[list[str], Meta(max_length=500)]
    root: Annotated[str | None, Meta(description="The checkout's folder, under which absolute paths lie.")] = None
    window: Window = "30d"

    def __post_init__(self) -> None:
        if self.root is not None and not is_absolute(self.root):
            raise ValueError("root: expected an absolute path")


class FindingDelta(Result, kw_only=True):
    new: int
    worsened: int
    improved: int
    resolved: int


class FileDelta(Result, kw_only=True):
    in_baseline: bool
    score_before: float | None
    score: float | None
    complexity_before: float | None
    complexity: float | None
    findings: FindingDelta


class HotspotPlace(Result, kw_only=True):
    score: float
    rank: int | None


class IndexedPath(Result, kw_only=True, tag_field="status", tag="indexed"):
    input: str
    path: str
    node: NodeRef
    complexity: float | None
    hotspot: HotspotPlace
    findings: list[Finding]
    delta: FileDelta | UnsetType | None = UNSET


class UnindexedPath(Result, kw_only=True, tag_field="status", tag="not-indexed"):
    input: str
    path: str


class OutsidePath(Result, kw_only=True, tag_field="status", tag="outside-repo"):
    input: str


_Row = IndexedPath | UnindexedPath | OutsidePath


class TotalDelta(Result, kw_only=True):
    score: float
    findings: FindingDelta


class PathTotals(Result, kw_only=True):
    indexed: int
    not_indexed: int
    outside_repo: int
    score: float
    max_complexity: float | None
    top_rank: int | None
    open_findings: int
    delta: TotalDelta | UnsetType | None = UNSET


class PathsImpact(Compared, kw_only=True):
    rows: list[_Row]
    ranked: int
    rollup: PathTotals


@command("paths.impact", "For a list of paths, such as those of a patch: their hotspot scores and findings.")
def paths_impact(context: Context, args: PathsArguments) -> PathsImpact:
    subject = context.subject(args)
    context.check_window(subject.head, args.window)
    findings_by_path: dict[str, list[FindingRecord]] = defaultdict(list)
    for finding in subject.findings():
        if finding.is_in_a_file:
            findings_by_path[finding.path].append(finding)
    rows = _rows(subject, args, findings_by_path)
    totals = _totals(rows)
    if subject.baseline_id:
        totals.delta = _total_delta(rows, totals.score, findings_by_path) if subject.comparison else None
    ranked = len(hotspots_by_node(subject.head, "file", args.window))
    return PathsImpact(**subject.header(), rows=rows, ranked=ranked, rollup=totals)


def _rows(subject: Subject, args: PathsArguments, findings_by_path: dict[str, list[FindingRecord]]) -> list[_Row]:
    """Return one row for each distinct path, however many spellings of it were given."""
    files = {shown_path(file_id): Node(FILE, row) for row, file_id in enumerate(subject.head.tree.files.ids)}
    rows: dict[tuple[bool, str], _Row] = {}
    for given in args.paths:
        inside, path = key = within_repository(given, args.root)
        if key in rows:
            continue
        if not inside:
            rows[key] = OutsidePath(input=given)
        elif path in files:
            rows[key] = _indexed(subject, given, files[path], findings_by_path[path], args.window)
        else:
            rows[key] = UnindexedPath(input=given, path=path)
    return list(rows.values())


def _totals(rows: list[_Row]) -> PathTotals:
    indexed = [row for row in rows if isinstance(row, IndexedPath)]
    return PathTotals(
        indexed=len(indexed),
        not_indexed=sum(isinstance(row, UnindexedPath) for row in rows),
        outside_repo=sum(isinstance(row, OutsidePath) for row in rows),
        score=sum(row.hotspot.score for row in indexed),
        max_complexity=max((row.complexity for row in indexed if row.complexity is not None), default=None),
        top_rank=min((row.hotspot.rank for row in indexed if row.hotspot.rank), default=None),
        open_findings=sum(len(row.findings) for row in indexed),
    )


def _total_delta(rows: list[_Row], score: float, findings_by_path: dict[str, list[FindingRecord]]) -> TotalDelta:
    before = sum(row.delta.score_before or 0 for row in rows if isinstance(row, IndexedPath) and row.delta)
    # A deleted file is not indexed, but its resolved findings still count.
    paths = (row.path for row in rows if not isinstance(row, OutsidePath))
    findings = (finding for path in paths for finding in findings_by_path[path])
    return TotalDelta(score=score - before, findings=_finding_delta(findings))


def _indexed(subject: Subject, given: str, file: Node, found: list[FindingRecord], window: str) -> IndexedPath:
    ref, score = subject.ref(file), file_score(subject.head, file, window)
    row = IndexedPath(
        input=given,
        path=ref.path,
        node=ref,
        complexity=file_complexities(subject.head)[file.row],
        hotspot=HotspotPlace(
            score=score, rank=hotspots_by_node(subject.head, "file", window)[file].rank if score else None
        ),
        findings=[finding.present() for finding in found if finding.status != "resolved"],
    )
    if subject.baseline_id:
        row.delta = _file_delta(subject.comparison, file, row, found, window) if subject.comparison else None
    return row


def _file_delta(
    comparison: Comparison, file: Node, now: IndexedPath, found: list[FindingRecord], window: str
) -> FileDelta:
    old = comparison.before(file)
    score = file_score(comparison.base, old, window) if old else None
    complexity = file_complexities(comparison.base)[old.row] if old else None
    return FileDelta(
        in_baseline=old is not None,
        score_before=score,
        score=difference(now.hotspot.score, score),
        complexity_before=complexity,
        complexity=difference(now.complexity, complexity),
        findings=_finding_delta(found),
    )


def _finding_delta(found: Iterable[FindingRecord]) -> FindingDelta:
    counts = Counter(finding.status for finding in found)
    return FindingDelta(
        new=counts["new"], worsened=counts["worsened"], improved=counts["improved"], resolved=counts["resolved"]
    )
