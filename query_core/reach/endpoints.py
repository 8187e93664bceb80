"""Tells which of a symbol's callers are tests, and which are entry points of the program."""

from query_core.dataset.sections import ANONYMOUS
from query_core.metrics.columns import column
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.reach.conventions import is_main, is_public
from query_core.reach.roles import with_role
from query_core.reach.runnable import Part, is_benchmark, is_test, is_test_file, owner_of, part_of
from query_core.reach.walk import Walk
from query_core.support.memoization import for_each
from query_core.support.roles import TEST_CODE


def tests_among(walk: Walk) -> dict[Node, Node]:
    """Map each reached node that is a test, or a part of one, to that test. The result has no order.

    A test is something that a runner can run. A test file stands for its code outside all named functions.
    """
    test_of = for_each(walk.snapshot, _test_of)
    return {node: test for node in walk.reached & with_role(walk.snapshot, "test") if (test := test_of(node))}


def entries_among(walk: Walk) -> dict[Node, str]:
    """Map each reached entry point to its kind."""
    snapshot = walk.snapshot
    kind_of = for_each(snapshot, _entry_kind)
    return {node: kind for node in walk.reached - with_role(snapshot, *TEST_CODE) if (kind := kind_of(node))}


def _test_of(snapshot: Snapshot, node: Node) -> Node | None:
    tree, outermost = snapshot.tree, owner_of(snapshot, node) or node
    if is_test(snapshot, outermost):
        return outermost
    if outermost.table == SYMBOL:
        flags, is_constant = tree.symbols.flags[outermost.row], tree.symbols.kinds[outermost.row] == "constant"
        is_files_own = flags & ANONYMOUS or is_constant or is_main(tree.symbols, outermost.row)
        if not is_files_own or is_benchmark(snapshot, outermost) or part_of(snapshot, outermost) is not Part.OTHER:
            return None
    return file if is_test_file(snapshot, file := tree.file_node(node)) else None


def _entry_kind(snapshot: Snapshot, node: Node) -> str | None:
    """Return the kind of entry point that a node is, or None.

    `script` is a file that is run, and `import` a file whose top-level code runs when it is imported. `main` is the
    function where a program starts. `export` is a public function that nothing calls, apart from tests.
    """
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
