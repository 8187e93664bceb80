from typing import Annotated

from msgspec import Meta

from query_core.comparison.trend import Course, trend_between
from query_core.contract.arguments import Limit, Offset, Ref
from query_core.contract.results import NodeRef, Result, Snapshot
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.metrics.parts import PartsArguments, parts_of
from query_core.metrics.values import MetricReader
from query_core.model.nodes import Node


class TrendListArguments(PartsArguments, kw_only=True):
    since: Annotated[Ref | None, Meta(description="The snapshot to compare with. By default, the oldest.")] = None
    offset: Offset = 0
    limit: Limit = 50


class PartCourse(Result, kw_only=True):
    node: NodeRef
    course: Course


class TrendList(Result, kw_only=True):
    snapshot_id: int
    since: Snapshot | None
    """The snapshot that was compared with. Null if there is none, and there are then no rows."""
    expanded: list[str]
    whole: PartCourse | None
    """The trend of the root as a whole."""
    total: int
    rows: list[PartCourse]
    """The parts, starting with the one that has the most lines."""


@command("trend.list", "Whether each part of a folder got better or worse since an earlier snapshot.")
def trend_list(context: Context, args: TrendListArguments) -> TrendList:
    snapshot = context.snapshot(args.snapshot)
    parts = parts_of(snapshot, args)
    result = TrendList(
        snapshot_id=snapshot.record.id, since=None, expanded=parts.expanded, whole=None, total=0, rows=[]
    )
    alike = (record for record in context.manifest.snapshots if record.index_version == snapshot.record.index_version)
    oldest = min(alike, key=lambda record: (record.time or 0, record.id))
    then = context.snapshot(args.since or oldest.id)
    if then is snapshot:
        return result
    subject = context.compared(snapshot.record.id, then.record.id)
    if (comparison := subject.comparison) is None:
        return result

    def row(node: Node) -> PartCourse:
        return PartCourse(
            node=subject.ref(node), course=trend_between(snapshot, then, comparison, node, args.selection)
        )

    size = MetricReader(snapshot, "loc", args.selection)
    order = sorted(parts.files, key=lambda node: (-(size.value(node) or 0), snapshot.tree.id(node)))
    result.since, result.whole, result.total = context.describe(then.record), row(parts.root), len(order)
    result.rows = list(map(row, order[args.offset : args.offset + args.limit]))
    return result
