"""Tells which of a symbol's callers are tests, and which are ways into the program."""

from collections.abc import Callable
from functools import cache, partial
from typing import TypeVar

from query_core.dataset.sections import INNER
from query_core.memory import remembered
from query_core.metrics.columns import column
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.names import own_name
from query_core.reach.conventions import is_main, is_public
from query_core.reach.roles import TEST_CODE, with_role
from query_core.reach.walk import Walk

T = TypeVar("T")


def tests_among(walk: Walk) -> dict[Node, Node]:
    """The test that each node stands for, in no order. The node is the test itself, or a function inside it.

    A helper in a test file is no test if the walk went on to something that calls it.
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
    """The ways into the program, each with its kind."""
    snapshot = walk.snapshot
    kind_of = _for_each_node(snapshot, _entry_kind)
    return {node: kind for node in walk.reached - with_role(snapshot, *TEST_CODE) if (kind := kind_of(node))}


@remembered
def _for_each_node(snapshot: Snapshot, judge: Callable[[Snapshot, Node], T]) -> Callable[[Node], T]:
    """Judges each node once, and only if it is asked about."""
    return cache(partial(judge, snapshot))


def _is_surely_a_test(snapshot: Snapshot, node: Node) -> bool:
    """An outermost function that is a test whatever calls it."""
    return _is_named_as_test(snapshot, node) and not snapshot.tree.symbols.flags[node.row] & INNER


def _is_named_as_test(snapshot: Snapshot, node: Node) -> bool:
    return node.table == SYMBOL and own_name(snapshot.tree.symbols.names[node.row]).lower().startswith("test")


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
