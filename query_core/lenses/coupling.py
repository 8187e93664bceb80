"""Lists the files that often change together with a file."""

from query_core.contract.results import NodeRef, Result
from query_core.metrics.coupling import is_hidden, partners
from query_core.model.nodes import Node
from query_core.model.snapshot import Snapshot


class Partner(Result, kw_only=True):
    node: NodeRef
    count: int
    hidden: bool


class CouplingLens(Result, kw_only=True):
    measured: bool
    partners: list[Partner]


def coupling(snapshot: Snapshot, file: Node, window: str) -> CouplingLens:
    return CouplingLens(
        measured=snapshot.history is not None,
        partners=[
            Partner(node=snapshot.tree.file_ref(other), count=count, hidden=is_hidden(snapshot, file.row, other))
            for other, count in partners(snapshot, file.row, window)
        ],
    )
