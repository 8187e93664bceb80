"""Collects the files and symbols of a role as sets, which can be intersected with the nodes of a walk."""

from itertools import compress

from query_core.dataset.sections import TEST
from query_core.model.nodes import Node
from query_core.model.snapshot import Snapshot
from query_core.support.memoization import memoized
from query_core.support.roles import TEST_CODE


@memoized
def with_role(snapshot: Snapshot, *roles: str) -> set[Node]:
    """Return the files and symbols for which `Tree.role` gives one of these roles."""
    tree = snapshot.tree
    files = (file for file, role in enumerate(tree.files.roles) if role in roles)
    nodes = set[Node]().union(*map(tree.file_and_symbols, files))
    marked = set(compress(tree.symbol_nodes, map(TEST.__and__, tree.symbols.flags)))
    return nodes | marked if "test" in roles else nodes - marked


def by_test_code(snapshot: Snapshot, nodes: set[Node], *, inside: bool | None) -> set[Node]:
    """Keep the nodes in tests and fixtures if `inside` is True, the others if it is False, and all if it is None."""
    if inside is None:
        return nodes
    return nodes & with_role(snapshot, *TEST_CODE) if inside else nodes - with_role(snapshot, *TEST_CODE)
