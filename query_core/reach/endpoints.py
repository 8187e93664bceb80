"""Tells which of a symbol's callers are tests, and which are entry points of the program."""

from collections.abc import Callable
from functools import cache, partial
from typing import TypeVar

from query_core.dataset.sections import INNER
from query_core.metrics.columns import column
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.reach.conventions import is_main, is_public
from query_core.reach.roles import TEST_CODE, with_role
from query_core.reach.walk import Walk
from query_core.support.memoization import memoized
from query_core.support.names import own_name

T = TypeVar("T")


def tests_among(walk: Walk) -> dict[Node, Node]:
    """Map each reached node that is a test, or a function inside a test, to that test. The result has no order.

    A function in a test file is a helper, and not a test, if the walk also reached something that calls it.
    """
    snapshot, tree = walk.snapshot, walk.snapshot.tree
    inside = walk.reached & with_role(snapshot, "test")
    named = set(filter(_for_each_node(snapshot, _is_surely_a_test), inside))
    found = {node: node for node in named}
    for node in inside - named:
        test = node
        while test.table == SYMBOL and tree.symbols.flags[test.row] & INNER:
            test = tree.parent(test) or tree.file_node(test)
        if _is_named_as_test(snapshot, test) or walk.reached.isdisjoint(snapshot.calls.callers_of(test)):
            found[node] = test
    return found


def entries_among(walk: Walk) -> dict[Node, str]:
    """Map each reached entry point to its kind."""
    snapshot = walk.snapshot
    kind_of = _for_each_node(snapshot, _entry_kind)
    return {node: kind for node in walk.reached - with_role(snapshot, *TEST_CODE) if (kind := kind_of(node))}


@memoized
def _for_each_node(snapshot: Snapshot, judge: Callable[[Snapshot, Node], T]) -> Callable[[Node], T]:
    """Return a function that classifies a node on demand, and caches the result for the snapshot."""
    return cache(partial(judge, snapshot))


def _is_surely_a_test(snapshot: Snapshot, node: Node) -> bool:
    """Return whether a node is an outermost function with a test's name, which is a test whatever calls it."""
    return _is_named_as_test(snapshot, node) and not snapshot.tree.symbols.flags[node.row] & INNER


def _is_named_as_test(snapshot: Snapshot, node: Node) -> bool:
    return node.table == SYMBOL and own_name(snapshot.tree.symbols.names[node.row]).lower().startswith("test")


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
