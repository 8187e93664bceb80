"""What `calls.callers` and `calls.callees` share."""

from typing import Annotated

from msgspec import Meta

from query_core.contract.arguments import NodeId
from query_core.contract.bounds import Bounded, BoundedArguments, Bounds, Depth
from query_core.contract.results import NodeRef
from query_core.errors import QueryError, invalid_arguments
from query_core.ids import file_id
from query_core.model.nodes import DIRECTORY, FILE, Node
from query_core.model.snapshot import Snapshot
from query_core.paths import within_repository
from query_core.reach.roles import by_test_code
from query_core.reach.rows import Call, Reached, WalkRows
from query_core.reach.walk import Walk

InTests = Annotated[bool | None, Meta(description="Lists only the callers in tests and fixtures, or only the others.")]


class TraversalArguments(BoundedArguments, kw_only=True):
    id: NodeId
    depth: Depth = 1


class Traversal(Bounded, kw_only=True):
    node: NodeRef
    rows: list[Reached]
    """Nearest first."""
    unplaced: int
    """The calls that were not placed, and could add to `rows`."""
    unplaced_calls: list[Call]
    complete: bool
    """True only if nothing is unplaced or cut, and all source was analysed."""


def require_code(snapshot: Snapshot, node_id: str) -> Node:
    node = snapshot.tree.require(node_id)
    if node.table == DIRECTORY:
        raise invalid_arguments("id: a folder makes no calls; give a file or a symbol")
    return require_parsed(snapshot, node)


def require_parsed(snapshot: Snapshot, node: Node) -> Node:
    """An empty answer would say that we looked."""
    files, file = snapshot.tree.files, snapshot.tree.file_of(node)
    if not files.languages[file]:
        code = files.skipped[file] or "no_extractor"
        raise QueryError("not_computed", f"{files.ids[file]!r} was not parsed ({code}), so it has no symbols or calls.")
    return node


def require_path(snapshot: Snapshot, path: str) -> Node:
    """The parsed file at a path, or with that id."""
    tree, normal = snapshot.tree, within_repository(path)[1]
    file = tree.file_rows.get(file_id(normal), tree.file_rows.get(normal))
    if file is None:
        raise QueryError("not_found", f"The snapshot has no file {path!r}. Paths start at the repository's top.")
    return require_parsed(snapshot, Node(FILE, file))


def traversal(walk: Walk, args: TraversalArguments, *, in_tests: bool | None = None) -> Traversal:
    bounds = Bounds(args)
    rows = WalkRows(walk, bounds)
    result = Traversal(
        snapshot_id=walk.snapshot.record.id,
        node=walk.snapshot.tree.ref(walk.starts[0]),
        rows=rows.reached("rows", by_test_code(walk.snapshot, walk.reached, inside=in_tests)),
        unplaced=len(walk.unplaced),
        unplaced_calls=rows.unplaced("unplacedCalls"),
        complete=walk.complete,
        cuts=[],
    )
    bounds.complete_unless_cut(result)
    return bounds.fitted(result)
