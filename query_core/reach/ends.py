"""Tells which of a symbol's callers are tests, and which are ways into the program."""

from itertools import compress

from query_core.dataset.sections import EXPORTED, INNER, INVOKED
from query_core.memory import remembered
from query_core.metrics.columns import column
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.names import own_name
from query_core.reach.conventions import is_main, is_public
from query_core.reach.roles import TEST_CODE, with_role
from query_core.reach.walk import Walk


def tests_among(walk: Walk) -> dict[Node, Node]:
    """The test that each node stands for, in no order. The node is the test itself, or a function inside it.

    A helper in a test file is no test if the walk went on to something that calls it.
    """
    snapshot, tree = walk.snapshot, walk.snapshot.tree
    inside, named = walk.reached & with_role(snapshot, "test"), _named_as_tests(snapshot)
    found = {node: node for node in inside & named}
    for node in inside - named:
        test = node
        while test.table == SYMBOL and tree.symbols.flags[test.row] & INNER:
            test = tree.parent(test) or tree.file_node(test)
        if _is_named_as_test(snapshot, test) or walk.reached.isdisjoint(snapshot.calls.callers_of(test)):
            found[node] = test
    return found


@remembered
def _named_as_tests(snapshot: Snapshot) -> set[Node]:
    """The outermost functions that are tests whatever calls them."""
    flags = snapshot.tree.symbols.flags
    named = (node for node in with_role(snapshot, "test") if _is_named_as_test(snapshot, node))
    return {node for node in named if not flags[node.row] & INNER}


def _is_named_as_test(snapshot: Snapshot, node: Node) -> bool:
    return node.table == SYMBOL and own_name(snapshot.tree.symbols.names[node.row]).lower().startswith("test")


@remembered
def entries(snapshot: Snapshot) -> dict[Node, str]:
    """Every way into the program, with its kind."""
    tree = snapshot.tree
    symbols = compress(tree.symbol_nodes, map((EXPORTED | INVOKED).__and__, tree.symbols.flags))
    candidates = {*tree.file_nodes, *symbols} - with_role(snapshot, *TEST_CODE)
    return {node: kind for node in candidates if (kind := _entry_kind(snapshot, node))}


def _entry_kind(snapshot: Snapshot, node: Node) -> str | None:
    """`script`: a file that is run. `import`: one whose top-level code runs when it is imported. `export`: a public
    function that only tests call, if anything does. `main`: where a program starts."""
    tree = snapshot.tree
    if node.table == FILE:
        is_run = tree.role(node) in ("entry", "script") or tree.id(node).endswith("__main__.py")
        return "script" if is_run or not column(snapshot, "fan_in", FILE)[node.row] else "import"
    if is_main(tree.symbols, node.row):
        return "main"
    if not is_public(tree, node):
        return None
    graph, tests = snapshot.calls, with_role(snapshot, "test")
    others = (graph.callers_by_callee[callee] - tests - {node} for callee in graph.callees_of(node))
    return None if any(others) else "export"
