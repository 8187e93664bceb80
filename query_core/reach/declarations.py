"""Presents symbols as an outline shows them."""

from msgspec.structs import asdict

from query_core.metrics.metric import stored_columns
from query_core.model.nodes import Node
from query_core.model.snapshot import Snapshot
from query_core.presentation.details import NodeInFull, in_full


class Declared(NodeInFull, kw_only=True):
    parent_id: str
    metrics: dict[str, float]
    """The metrics that depend only on its own text."""


def declared(snapshot: Snapshot, node: Node) -> Declared:
    tree, parent = snapshot.tree, snapshot.tree.parent(node)
    return Declared(
        **asdict(in_full(snapshot, node, tree.ref(node))),
        parent_id=tree.id(parent) if parent else "",
        metrics=stored_metrics(snapshot, node),
    )


def stored_metrics(snapshot: Snapshot, node: Node) -> dict[str, float]:
    columns = stored_columns(snapshot, node.table)
    return {name: value for name, values in columns.items() if (value := values[node.row]) is not None}
