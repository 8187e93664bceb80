from typing import Annotated

from msgspec import Meta

from query_core.command import command
from query_core.comparison.direction import Condition, Course, condition, course, finding_count
from query_core.comparison.nodes import Comparison
from query_core.context import Context
from query_core.contract.arguments import MetricNames, NodeId, Roles, SnapshotArguments, Window
from query_core.contract.results import NodeRef, Result, Snapshot
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.sections import FunctionChanges
from query_core.grouping import grouped
from query_core.metrics.node_history import HistoryGrain, NodeHistory, history_grain
from query_core.metrics.values import Gauge
from query_core.model.history import DAY, Change, History
from query_core.model.nodes import SYMBOL
from query_core.model.selection import Selection
from query_core.prose import iso_date

_FILE_METRICS = ["loc", "cognitive_sum", "cognitive_max"]
_SYMBOL_METRICS = ["symbol_loc", "symbol_cognitive"]
_WEEK = 7 * DAY
_FIRST_MONDAY = 4 * DAY
_MOST_WEEKS = 2600


class TrendArguments(SnapshotArguments, kw_only=True):
    id: NodeId = ""
    metrics: Annotated[MetricNames, Meta(description="By default, size and cognitive complexity.")] = []
    window: Window = "365d"
    exclude_roles: Roles = []
    limit: Annotated[int, Meta(ge=0, le=500, description="Keeps the newest snapshots.")] = 60


class TrendPoint(Result, kw_only=True):
    snapshot: Snapshot
    comparable: bool
    node: NodeRef | None
    """The node under the name that it had then. Null if it did not exist, or the snapshot is not comparable."""
    values: dict[str, float | None]
    findings: int | None
    """On the node and below it. Null if no rule could be run."""
    condition: Condition | None
    """What `course` judges. Of a folder, it takes in code alone."""


class Week(Result, kw_only=True):
    start: str
    """A Monday, in UTC."""
    commits: int
    added: int | None
    """Null for a week whose lines were not counted."""
    deleted: int | None


class Trend(Result, kw_only=True):
    snapshot_id: int
    node: NodeRef
    total: int
    rows: list[TrendPoint]
    """Oldest first."""
    course: Course | None
    """From the first row that has the node to this snapshot. Null if no earlier row has it."""
    measured: bool
    """False without history, which leaves `weeks` empty."""
    grain: HistoryGrain
    weeks: list[Week]


@command("trend.get", "A node's metrics across the snapshots, followed through renames, and its churn by week.")
def trend_get(context: Context, args: TrendArguments) -> Trend:
    snapshot = context.snapshot(args.snapshot)
    node, selection = snapshot.tree.require(args.id), Selection.without(args.exclude_roles)
    names = list(dict.fromkeys(args.metrics)) or (_SYMBOL_METRICS if node.table == SYMBOL else _FILE_METRICS)
    context.check_history(snapshot, node, args.window)

    def point(record: SnapshotRecord) -> TrendPoint:
        comparable = record.index_version == snapshot.record.index_version
        other = context.snapshot(record.id)
        then = node if record.id == snapshot.record.id else comparable and Comparison(snapshot, other).before(node)
        if then:
            context.check_metrics(other, names)
        return TrendPoint(
            snapshot=context.describe(record),
            comparable=comparable,
            node=other.tree.ref(then) if then else None,
            values={name: Gauge(other, name, selection).value(then or None) for name in names},
            findings=finding_count(other, then, selection) if then else None,
            condition=condition(other, then, selection) if then else None,
        )

    records = sorted(context.manifest.snapshots, key=lambda record: (record.time or 0, record.id))
    history, grain = snapshot.history, history_grain(snapshot, node)
    changes = NodeHistory(snapshot, history, node, selection).changes(args.window) if history else []
    since = snapshot.sections[FunctionChanges].since if grain == "function" else None
    rows = list(map(point, records[max(0, len(records) - args.limit) :]))
    earlier = {record.id for record in records[: records.index(snapshot.record)]}
    first = next((row.condition for row in rows if row.condition and row.snapshot.id in earlier), None)
    return Trend(
        snapshot_id=snapshot.record.id,
        node=snapshot.tree.ref(node),
        total=len(records),
        rows=rows,
        course=course(first, condition(snapshot, node, selection)) if first else None,
        measured=history is not None,
        grain=grain,
        weeks=_weeks(history, changes, args.window, since or 0) if history else [],
    )


def _weeks(history: History, changes: list[Change], window: str, read_since: int) -> list[Week]:
    """Every week of the window since the first commit that was read, the quiet ones too."""
    times, counted_since = history.changes.commit_times, history.changes.lines_since or 0
    by_week = grouped((_monday(times[change.commit]) for change in changes), changes)
    start = max(history.start(window) or 0, min(times, default=history.now), history.now - _MOST_WEEKS * _WEEK)
    start = max(start, read_since)
    weeks = []
    for monday in range(_monday(start), history.now + 1, _WEEK):
        held = by_week.get(monday, [])
        counted = max(monday, start) >= counted_since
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
