from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType, field

from query_core.contract.arguments import NodeId, Offset, SnapshotArguments
from query_core.contract.results import NodeRef, Result, Span
from query_core.errors import QueryError, invalid_arguments
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.metrics.values import MetricReader
from query_core.model.edges import Edge
from query_core.model.nodes import DIRECTORY, SYMBOL, Node


class NeighborsArguments(SnapshotArguments, kw_only=True):
    id: NodeId
    direction: Literal["both", "in", "out"] = "both"
    edge_kinds: Annotated[list[str], Meta(description="Any of `imports`, `re-exports` and `references`.")] = []
    metrics: Annotated[list[str], Meta(max_length=10)] = field(default_factory=lambda: ["loc", "utilization"])
    offset: Offset = 0
    limit: Annotated[int, Meta(ge=1, le=100)] = 20


class Neighbor(Result, kw_only=True):
    node: NodeRef
    kind: str
    weight: int | None
    specifier: str | UnsetType = UNSET
    lines: list[Span] | UnsetType = UNSET
    """The lines of the import statements in the importing file."""
    type_only: bool | UnsetType = UNSET
    deferred: bool | UnsetType = UNSET
    implied: bool | UnsetType = UNSET
    """Whether the dependency needs no import statement, as within a Go package. `lines` then holds the first use."""
    values: dict[str, float | None]


class NeighborTotals(Result, kw_only=True):
    inbound: int
    outbound: int


class Neighbors(Result, kw_only=True):
    snapshot_id: int
    node: NodeRef
    inbound: list[Neighbor]
    outbound: list[Neighbor]
    total: NeighborTotals


@command("node.neighbors", "What imports or uses a file, symbol or external package, and what it imports.")
def node_neighbors(context: Context, args: NeighborsArguments) -> Neighbors:
    snapshot = context.snapshot(args.snapshot)
    tree = snapshot.tree
    node = tree.require(args.id, external=True)
    if node.table == DIRECTORY:
        raise invalid_arguments("id: a folder has no edges; give a file, a symbol or an external")
    if "calls" in args.edge_kinds:
        raise QueryError("not_computed", "This command lists no calls. Use `calls.callers` or `calls.callees`.")
    context.check_metrics(snapshot, args.metrics)
    readers = {name: MetricReader(snapshot, name) for name in args.metrics}
    edges = snapshot.edges.touching(node, references=node.table == SYMBOL or "references" in args.edge_kinds)
    edges = [edge for edge in edges if edge.kind in args.edge_kinds or not args.edge_kinds]
    inbound = [(edge.source, edge) for edge in edges if edge.target == node and args.direction != "out"]
    outbound = [(edge.target, edge) for edge in edges if edge.source == node and args.direction != "in"]

    def row(other: Node, edge: Edge) -> Neighbor:
        values = {name: reader.value(other) for name, reader in readers.items()}
        neighbor = Neighbor(node=tree.ref(other), kind=edge.kind, weight=edge.weight, values=values)
        if edge.specifier is not None:
            neighbor.specifier, neighbor.lines = edge.specifier, [site.span for site in edge.sites]
            neighbor.type_only, neighbor.deferred, neighbor.implied = edge.type_only, edge.deferred, edge.implied
        return neighbor

    def page(side: list[tuple[Node, Edge]]) -> list[Neighbor]:
        side.sort(key=lambda end: (-end[1].weight, tree.id(end[0]), end[1].kind))
        return [row(*end) for end in side[args.offset : args.offset + args.limit]]

    return Neighbors(
        snapshot_id=snapshot.record.id,
        node=tree.ref(node),
        inbound=page(inbound),
        outbound=page(outbound),
        total=NeighborTotals(inbound=len(inbound), outbound=len(outbound)),
    )
