"""The files and symbols of a role, as sets that a walk's can be met with."""

from itertools import compress

from query_core.dataset.sections import TEST
from query_core.memory import remembered
from query_core.model.nodes import Node
from query_core.model.snapshot import Snapshot

TEST_CODE = ("test", "fixture")


@remembered
def with_role(snapshot: Snapshot, *roles: str) -> set[Node]:
    """Those of which `Tree.role` gives one of these."""
    tree = snapshot.tree
    files = (file for file, role in enumerate(tree.files.roles) if role in roles)
    nodes = set[Node]().union(*map(tree.places, files))
    marked = set(compress(tree.symbol_nodes, map(TEST.__and__, tree.symbols.flags)))
    return nodes | marked if "test" in roles else nodes - marked


def by_test_code(snapshot: Snapshot, nodes: set[Node], *, inside: bool | None) -> set[Node]:
    """Those in tests and fixtures, the others, or with None both."""
    if inside is None:
        return nodes
    return nodes & with_role(snapshot, *TEST_CODE) if inside else nodes - with_role(snapshot, *TEST_CODE)
