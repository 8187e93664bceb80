"""Finds the parsed file or the symbol that a command about code is asked about."""

from query_core.errors import QueryError, invalid_arguments
from query_core.model.nodes import DIRECTORY, FILE, Node
from query_core.model.snapshot import Snapshot
from query_core.support.ids import file_id
from query_core.support.paths import within_repository


def require_code(snapshot: Snapshot, node_id: str) -> Node:
    node = snapshot.tree.require(node_id)
    if node.table == DIRECTORY:
        raise invalid_arguments("id: a folder makes no calls; give a file or a symbol")
    return _parsed(snapshot, node)


def _parsed(snapshot: Snapshot, node: Node) -> Node:
    """Return the node, or raise if its file was not parsed. An empty answer would wrongly say that it has no calls."""
    files, file = snapshot.tree.files, snapshot.tree.file_of(node)
    if not files.languages[file]:
        code = files.skipped[file] or "no_extractor"
        raise QueryError("not_computed", f"{files.ids[file]!r} was not parsed ({code}), so it has no symbols or calls.")
    return node


def require_path(snapshot: Snapshot, path: str) -> Node:
    """Return the parsed file that has this path or id, or raise an error."""
    tree, normal = snapshot.tree, within_repository(path)[1]
    file = tree.file_rows.get(file_id(normal), tree.file_rows.get(normal))
    if file is None:
        raise QueryError("not_found", f"The snapshot has no file {path!r}. Paths start at the repository's top.")
    return _parsed(snapshot, Node(FILE, file))
