from collections import Counter

from msgspec import UNSET, UnsetType

from query_core.comparison.subject import Subject
from query_core.contract.arguments import BaselineArguments, MetricNames, NodeId, Window
from query_core.contract.optional import unless_none
from query_core.contract.results import Compared, NodeRef, Result
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.lenses import Lenses, LensName, apply_lenses
from query_core.metrics.columns import metric_in, metric_names
from query_core.metrics.metric import Direction, Rollup
from query_core.metrics.peers import compare_with_peers
from query_core.metrics.values import MetricReader, contains_measured_nodes, metric_value
from query_core.model.nodes import Node
from query_core.model.snapshot import Snapshot
from query_core.presentation.details import NodeInFull, in_full
from query_core.support.rounding import difference


class NodeArguments(BaselineArguments, kw_only=True):
    id: NodeId
    metrics: MetricNames = []
    lenses: list[LensName] = []
    window: Window = "30d"


class NodeMetric(Result, kw_only=True):
    name: str
    unit: str | None
    direction: Direction
    rollup: Rollup
    value: float | None
    missing: str | UnsetType = UNSET
    percentile: float | None
    sibling_median: float | None
    sibling_rank: int | None
    sibling_count: int
    baseline: float | UnsetType | None = UNSET
    delta: float | UnsetType | None = UNSET


class NodeReport(Compared, kw_only=True):
    node: NodeInFull
    in_baseline: bool | UnsetType = UNSET
    ancestors: list[NodeRef]
    child_counts: dict[str, int]
    metrics: list[NodeMetric]
    lenses: Lenses | UnsetType = UNSET


@command("node.get", "One folder, file or symbol: its metrics, how they rank, and the requested lenses.")
def node_get(context: Context, args: NodeArguments) -> NodeReport:
    subject = context.subject(args)
    snapshot, tree = subject.head, subject.head.tree
    node = tree.require(args.id)
    names = list(dict.fromkeys(args.metrics)) or _metrics_for(snapshot, node)
    context.check_metrics(snapshot, names)
    if "score" in args.lenses or "coupling" in args.lenses:
        context.check_window(snapshot, args.window, lines="score" in args.lenses)
    return NodeReport(
        **subject.header(),
        node=in_full(snapshot, node, subject.ref(node)),
        in_baseline=subject.comparison.before(node) is not None if subject.comparison else UNSET,
        ancestors=[tree.ref(ancestor) for ancestor in tree.ancestors(node)],
        child_counts=dict(Counter(child.kind for child in tree.children(node))),
        metrics=[_metric(subject, node, name) for name in names],
        lenses=apply_lenses(args.lenses, snapshot, node, args.window) if args.lenses else UNSET,
    )


def _metrics_for(snapshot: Snapshot, node: Node) -> list[str]:
    metrics = (metric_in(snapshot, name) for name in metric_names(snapshot))
    return [
        metric.name
        for metric in metrics
        if node.table in metric.applies_to or contains_measured_nodes(node.table, metric)
    ]


def _metric(subject: Subject, node: Node, name: str) -> NodeMetric:
    reader = MetricReader(subject.head, name)
    reading = reader.read(node)
    row = NodeMetric(
        name=name,
        unit=reader.metric.unit,
        direction=reader.metric.direction,
        rollup=reader.metric.rollup,
        value=reading.value,
        missing=unless_none(reading.missing),
        **compare_with_peers(subject.head, name, node)._asdict(),
    )
    if comparison := subject.comparison:
        row.baseline = before = metric_value(comparison.base, name, comparison.comparable_before(node, name))
        row.delta = difference(reading.value, before)
    return row
