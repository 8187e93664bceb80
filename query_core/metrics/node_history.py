"""What commits did to one node, be it a folder, a file or a symbol."""

from bisect import bisect_left, bisect_right
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from query_core.dataset.sections import FunctionChanges
from query_core.model.history import Change
from query_core.model.nodes import SYMBOL, Node
from query_core.model.selection import Selection, kept_files
from query_core.model.snapshot import Snapshot

HistoryGrain = Annotated[
    Literal["file", "function"],
    Meta(description="`function` for a symbol's own history. Outside the hottest files a symbol gets its file's."),
]


class NodeHistory(NamedTuple):
    grain: HistoryGrain
    changes: list[Change]
    """One for each commit and file."""


def has_own_history(snapshot: Snapshot, node: Node) -> bool:
    """Whether the node is a symbol whose own changes are measured."""
    return (
        node.table == SYMBOL
        and FunctionChanges in snapshot.sections
        and snapshot.tree.file_of(node) in snapshot.sections[FunctionChanges].measured_files
    )


def node_history(snapshot: Snapshot, node: Node, window: str, selection: Selection) -> NodeHistory:
    history, kept = snapshot.history, kept_files(snapshot, selection)
    if history is None:
        return NodeHistory("file", [])
    if not has_own_history(snapshot, node):
        return NodeHistory("file", history.changes_of(filter(kept.__getitem__, snapshot.tree.file_range(node)), window))
    table, in_window = snapshot.sections[FunctionChanges], history.commits_in(window)
    rows = range(bisect_left(table.symbols, node.row), bisect_right(table.symbols, node.row))
    changes = [Change(table.commits[row], table.added[row], table.deleted[row]) for row in rows]
    return NodeHistory("function", [change for change in changes if in_window[change.commit]])
