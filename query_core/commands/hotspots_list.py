from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from query_core.comparison.subject import Subject
from query_core.contract.arguments import Amount, BaselineArguments, Limit, Offset, Roles, Scope, Window
from query_core.contract.optional import unless_none
from query_core.contract.results import Compared, NodeRef, Result
from query_core.dataset.sections import FunctionChanges
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.metrics.hotspots import Grain, Hotspot, hotspots, hotspots_by_node
from query_core.metrics.node_history import has_own_history
from query_core.support.ids import in_scope

_GRAINS = (
    "`file`: churn × complexity × recency. `symbol`: uses × complexity × its file's churn. "
    "`function`: its own churn × complexity."
)


class HotspotsArguments(BaselineArguments, kw_only=True):
    grain: Annotated[Grain, Meta(description=_GRAINS)] = "file"
    scope: Scope = ""
    exclude_roles: Roles = []
    window: Window = "30d"
    cutoff: Annotated[Amount | None, Meta(description="Keeps scores of at least this.")] = None
    offset: Offset = 0
    limit: Limit = 20


class HotspotRow(Result, kw_only=True):
    node: NodeRef
    churn: float
    complexity: float
    recency: float
    score: float
    utilization: float | UnsetType = UNSET
    baseline_score: float | UnsetType | None = UNSET
    mark: Literal["new", "worsened"] | UnsetType = UNSET


class Hotspots(Compared, kw_only=True):
    measured: bool
    """False if the snapshot has no git history."""
    measured_files: int | UnsetType = UNSET
    """With the grain `function`, the number of files in which each function's churn was measured."""
    total: int
    rows: list[HotspotRow]


@command("hotspots.list", "What is complex and keeps changing: files, symbols or functions, by falling score.")
def hotspots_list(context: Context, args: HotspotsArguments) -> Hotspots:
    subject = context.subject(args)
    snapshot, tree = subject.head, subject.head.tree
    tree.require(args.scope)
    (context.check_function_window if args.grain == "function" else context.check_window)(snapshot, args.window)
    kept = [
        hotspot
        for hotspot in hotspots(snapshot, args.grain, args.window)
        if hotspot.score >= (args.cutoff or 0)
        and not tree.has_role(hotspot.node, args.exclude_roles)
        and in_scope(args.scope, tree.id(hotspot.node))
    ]
    result = Hotspots(
        **subject.header(),
        measured=snapshot.history is not None,
        total=len(kept),
        rows=[_row(subject, hotspot, args) for hotspot in kept[args.offset : args.offset + args.limit]],
    )
    if args.grain == "function":
        result.measured_files = len(snapshot.sections[FunctionChanges].measured_files) if snapshot.history else 0
    return result


def _row(subject: Subject, hotspot: Hotspot, args: HotspotsArguments) -> HotspotRow:
    row = HotspotRow(
        node=subject.ref(hotspot.node),
        churn=hotspot.churn,
        complexity=hotspot.complexity,
        recency=hotspot.recency,
        score=hotspot.score,
        utilization=unless_none(hotspot.utilization),
    )
    comparison = subject.comparison
    if comparison and comparison.head.tree.file_of(hotspot.node) not in comparison.unread.on_either_side:
        before = comparison.before(hotspot.node)
        ranked = hotspots_by_node(comparison.base, args.grain, args.window).get(before) if before else None
        row.baseline_score = ranked.hotspot.score if ranked else None
        if ranked and hotspot.score > ranked.hotspot.score:
            row.mark = "worsened"
        # If the baseline did not measure the functions of this file, a missing row does not mean that this one is new.
        elif not ranked and (args.grain != "function" or not before or has_own_history(comparison.base, before)):
            row.mark = "new"
    return row
