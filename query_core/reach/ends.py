"""Tells which of a symbol's callers are tests, and which are ways into the program."""

from query_core.dataset.sections import INNER
from query_core.metrics.columns import column
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.names import own_name
from query_core.reach.conventions import is_main, is_public
from query_core.reach.walks import Hop, Walk


def in_test_code(snapshot: Snapshot, node: Node) -> bool:
    return snapshot.tree.role(node) in ("test", "fixture")


def hops_among(walk: Walk, *, in_tests: bool | None) -> list[Hop]:
    """Those in tests, the others, or with None both."""
    return [hop for hop in walk.hops.values() if in_tests is None or in_tests == in_test_code(walk.snapshot, hop.node)]


def tests_among(walk: Walk) -> dict[Node, Node]:
    """Each test, with the node by which the walk came to it: the test itself, or a function inside it.

    A helper in a test file is no test if the walk went on to something that calls it.
    """
    tree = walk.snapshot.tree
    found: dict[Node, Node] = {}
    for node in walk.hops:
        if tree.role(node) == "test":
            test = node
            while test.table == SYMBOL and tree.symbols.flags[test.row] & INNER:
                test = tree.parent(test) or tree.file_node(test)
            is_named = test.table == SYMBOL and own_name(tree.symbols.names[test.row]).lower().startswith("test")
            if is_named or not any(map(walk.hops.__contains__, walk.snapshot.calls.callers_of(test))):
                found.setdefault(test, node)
    return found


def entry_kind(snapshot: Snapshot, node: Node) -> str | None:
    """`script`: a file that is run. `import`: one whose top-level code runs when it is imported. `export`: a public
    function that only tests call, if anything does. `main`: where a program starts."""
    tree = snapshot.tree
    if in_test_code(snapshot, node):
        return None
    if node.table == FILE:
        is_run = tree.role(node) in ("entry", "script") or tree.id(node).endswith("__main__.py")
        return "script" if is_run or not column(snapshot, "fan_in", FILE)[node.row] else "import"
    if is_main(tree.symbols, node.row):
        return "main"
    if not is_public(tree, node):
        return None
    callers = snapshot.calls.callers_of(node)
    return "export" if all(caller == node or tree.role(caller) == "test" for caller in callers) else None
