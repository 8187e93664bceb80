from typing import Annotated

from msgspec import Meta

from query_core.comparison.nodes import Comparison
from query_core.comparison.trend import Condition, Course, condition, finding_count, trend_between
from query_core.contract.arguments import MetricNames, NodeId, Ref, Roles, SnapshotArguments, Window
from query_core.contract.results import NodeRef, Result, Snapshot
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.sections import FunctionChanges
from query_core.execution.command import command
from query_core.execution.context import Context, find_snapshot
from query_core.metrics.node_history import HistoryGrain, NodeHistory, history_grain
from query_core.metrics.values import MetricReader
from query_core.model.history import DAY, Change, History
from query_core.model.nodes import DIRECTORY, FILE, SYMBOL, Node
from query_core.model.selection import Selection
from query_core.model.snapshot import Snapshot as LoadedSnapshot
from query_core.support.formatting import iso_date
from query_core.support.grouping import grouped

_FILE_METRICS = ["loc", "cognitive_sum", "cognitive_max"]
_SYMBOL_METRICS = ["symbol_loc", "symbol_cognitive"]
_WEEK = 7 * DAY
_FIRST_MONDAY = 4 * DAY
_MAX_WEEKS = 2600


class TrendArguments(SnapshotArguments, kw_only=True):
    id: NodeId = ""
    metrics: Annotated[MetricNames, Meta(description="By default, size and cognitive complexity.")] = []
    window: Window = "365d"
    exclude_roles: Roles = []
    since: Annotated[Ref | None, Meta(description="The first snapshot to list. By default, the oldest.")] = None
    limit: Annotated[int, Meta(ge=0, le=500, description="Keeps the newest snapshots.")] = 60


class TrendPoint(Result, kw_only=True):
    snapshot: Snapshot
    comparable: bool
    node: NodeRef | None
    """The node under the name that it had then. Null if it did not exist, or if the snapshot is not comparable."""
    values: dict[str, float | None]
    findings: int | None
    """All our findings on it and below it, or null if no rule could be run. `condition` has the count for trends."""
    condition: Condition | None
    """The figures from which the trend is judged. For a folder, they include only code files."""


class Week(Result, kw_only=True):
    start: str
    """The week's Monday, in UTC."""
    commits: int
    added: int | None
    """The lines added. Null for a week whose lines were not counted."""
    deleted: int | None


class Trend(Result, kw_only=True):
    snapshot_id: int
    node: NodeRef
    total: int
    rows: list[TrendPoint]
    """One row for each snapshot, oldest first."""
    course: Course | None
    """The trend from the first row that has the node to this snapshot. Null if no earlier row has the node."""
    measured: bool
    """False if the snapshot has no git history. `weeks` is then empty."""
    grain: HistoryGrain
    weeks: list[Week]


@command("trend.get", "A node's metrics across the snapshots, followed through renames, and its churn by week.")
def trend_get(context: Context, args: TrendArguments) -> Trend:
    snapshot = context.snapshot(args.snapshot)
    node, selection = snapshot.tree.require(args.id), Selection.without(args.exclude_roles)
    names = list(dict.fromkeys(args.metrics)) or (_SYMBOL_METRICS if node.table == SYMBOL else _FILE_METRICS)
    context.check_history(snapshot, node, args.window)

    records = sorted(context.manifest.snapshots, key=lambda record: (record.time or 0, record.id))
    first = 0 if args.since is None else records.index(find_snapshot(context.manifest, args.since))
    shown, earlier = records[max(first, len(records) - args.limit) :], records[: records.index(snapshot.record)]

    series = _Series(context, snapshot, node, selection, [record for record in shown if record in earlier])
    history, grain = snapshot.history, history_grain(snapshot, node)
    changes = NodeHistory(snapshot, history, node, selection).changes(args.window) if history else []
    since = snapshot.sections[FunctionChanges].since if grain == "function" else None
    return Trend(
        snapshot_id=snapshot.record.id,
        node=snapshot.tree.ref(node),
        total=len(records),
        rows=[series.point(record, names) for record in shown],
        course=series.overall(),
        measured=history is not None,
        grain=grain,
        weeks=_weeks(history, changes, args.window, since or 0) if history else [],
    )


class _Series:
    """Follows one node of the head through the other snapshots."""

    def __init__(
        self, context: Context, head: LoadedSnapshot, node: Node, selection: Selection, earlier: list[SnapshotRecord]
    ) -> None:
        self._context, self._head, self._node, self._selection = context, head, node, selection
        self._first = next((each for each in map(self._compare, earlier) if each and each.before(node)), None)
        """The comparison with the oldest snapshot that has the node."""
        self._uncompared = self._first.uncompared_in(node) if self._first and node.table == DIRECTORY else []

    def overall(self) -> Course | None:
        """Judge the change from the oldest snapshot that has the node to the head."""
        if self._first is None:
            return None
        base = self._context.snapshot(self._first.base.record.id)
        return trend_between(self._head, base, self._first, self._node, self._selection)

    def point(self, record: SnapshotRecord, metrics: list[str]) -> TrendPoint:
        other, comparison = self._context.snapshot(record.id), self._compare(record)
        is_head = record.id == self._head.record.id
        node = self._node if is_head else comparison.before(self._node) if comparison else None
        point = TrendPoint(
            snapshot=self._context.describe(record),
            comparable=comparison is not None,
            node=None,
            values={name: MetricReader(other, name, self._selection).value(node) for name in metrics},
            findings=None,
            condition=None,
        )
        if node:
            self._context.check_metrics(other, metrics)
            left_out = self._left_out(record, None if is_head else comparison)
            point.node, point.findings = other.tree.ref(node), finding_count(other, node, self._selection)
            point.condition = condition(other, node, self._selection.and_not(left_out))
        return point

    def _compare(self, record: SnapshotRecord) -> Comparison | None:
        is_comparable = record.index_version == self._head.record.index_version
        return Comparison(self._head, self._context.snapshot(record.id)) if is_comparable else None

    def _left_out(self, record: SnapshotRecord, comparison: Comparison | None) -> list[int | None]:
        """Return a snapshot's rows for the files that `overall` leaves out, so that every point agrees with it."""
        if self._first and record == self._first.base.record:
            return [then for _, then in self._uncompared]
        rows = [now for now, _ in self._uncompared]
        return [comparison.rows_before(FILE).get(now) for now in rows if now is not None] if comparison else rows


def _weeks(history: History, changes: list[Change], window: str, read_since: int) -> list[Week]:
    """Total the changes for each week of the window since the first commit that was read, including empty weeks."""
    times, counted_since = history.changes.commit_times, history.changes.lines_since or 0
    by_week = grouped((_monday(times[change.commit]) for change in changes), changes)
    start = max(history.start(window) or 0, min(times, default=history.now), history.now - _MAX_WEEKS * _WEEK)
    start = max(start, read_since)
    weeks = []
    for monday in range(_monday(start), history.now + 1, _WEEK):
        held = by_week.get(monday, [])
        counted = max(monday, start) >= counted_since and all(change.counted for change in held)
        weeks.append(
            Week(
                start=iso_date(monday),
                commits=len({change.commit for change in held}),
                added=sum(change.added for change in held) if counted else None,
                deleted=sum(change.deleted for change in held) if counted else None,
            )
        )
    return weeks


def _monday(time: int) -> int:
    return time - (time - _FIRST_MONDAY) % _WEEK
