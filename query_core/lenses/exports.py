"""Lists the most important symbols of a file."""

from query_core.contract.results import Result
from query_core.dataset.sections import EXPORTED
from query_core.metrics.columns import column
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot

_MAX_PER_GROUP = 8


class Export(Result, kw_only=True):
    id: str
    name: str
    utilization: float
    cognitive: float | None
    consumers: int
    exported: bool


def exports(snapshot: Snapshot, file: Node, window: str) -> list[Export]:
    """List the file's most used exported symbols, followed by its most complex internal ones."""
    tree = snapshot.tree
    uses, complexities = column(snapshot, "utilization", SYMBOL), column(snapshot, "symbol_cognitive", SYMBOL)
    rows = [
        Export(
            id=tree.id(Node(SYMBOL, symbol)),
            name=tree.symbols.names[symbol],
            utilization=uses[symbol] or 0,
            cognitive=complexities[symbol],
            consumers=len(snapshot.edges.touching(Node(SYMBOL, symbol), references=True)),
            exported=bool(tree.symbols.flags[symbol] & EXPORTED),
        )
        for symbol in tree.symbol_range(file)
    ]
    rows.sort(key=lambda row: (1 if row.cognitive is None else -row.cognitive, row.name))
    exported = sorted((row for row in rows if row.exported), key=lambda row: -row.utilization)
    return exported[:_MAX_PER_GROUP] + [row for row in rows if not row.exported][:_MAX_PER_GROUP]
