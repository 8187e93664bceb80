"""Relates a function to the functions that are declared inside it."""

from query_core.dataset.sections import INNER
from query_core.metrics.columns import column
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot

OWN_COMPLEXITY, WHOLE_COMPLEXITY = "symbol_own_cognitive", "symbol_cognitive"
INCLUDING_INNER_FUNCTIONS = frozenset({WHOLE_COMPLEXITY, "symbol_cyclomatic", "symbol_max_nesting"})


def is_function(snapshot: Snapshot, node: Node) -> bool:
    return node.table == SYMBOL and column(snapshot, WHOLE_COMPLEXITY, SYMBOL)[node.row] is not None


def functions_in(snapshot: Snapshot, node: Node) -> list[Node]:
    """List the functions at any depth inside a file or a symbol, in source order."""
    found, pending = [], list(snapshot.tree.children(node))
    while pending:
        found.append(pending.pop())
        pending += snapshot.tree.children(found[-1])
    return sorted(symbol for symbol in found if is_function(snapshot, symbol))


def enclosing_ids(snapshot: Snapshot, node: Node) -> list[str]:
    """Return a node's id, and for a symbol inside a function, the ids of the symbols up to the outermost function."""
    tree, ids = snapshot.tree, [snapshot.tree.id(node)]
    while node.table == SYMBOL and tree.symbols.flags[node.row] & INNER and (parent := tree.parent(node)):
        ids.append(tree.id(node := parent))
    return ids
