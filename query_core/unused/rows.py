"""Reads the unused code of a snapshot, with what frees most lines first."""

from typing import NamedTuple

from query_core.contract.results import Span
from query_core.dataset.sections import FileMetrics
from query_core.dataset.unused import CAUSES, KINDS, Cause, Unused, UnusedKind
from query_core.metrics.node_history import NodeHistory
from query_core.model.history import LIFETIME
from query_core.model.nodes import SYMBOL, Node
from query_core.model.selection import EVERYTHING
from query_core.model.snapshot import Snapshot
from query_core.support.formatting import counted, iso_time
from query_core.support.memoization import memoized
from query_core.unused.results import UnusedRow

_NO_USE: dict[UnusedKind, str] = {
    "file": "No file imports or names it, and it is no entry point.",
    "export": "No file imports this name from here.",
    "symbol": "Nothing refers to it, in its own file or in any other.",
    "dependency": "No file imports it, and no script or config names it.",
}
_KEEP_THE_CODE: dict[Cause, str] = {
    "own_file": "Only its own file uses it, so it need not be exported.",
    "side_effects": "Nothing refers to it. Delete it too if the call that creates it does nothing else.",
}


class Item(NamedTuple):
    node: Node
    kind: UnusedKind
    name: str
    span: Span | None
    lines: int
    cause: Cause
    user_count: int
    user: Node | None
    is_whole: bool
    """Whether it stands for all of its node, and not for a name in it."""


@memoized
def unused_items(snapshot: Snapshot) -> list[Item]:
    """Return all rows, with those that only tests use among them. An older snapshot has none."""
    table = snapshot.sections.get(Unused)
    items = [_item(snapshot, table, row) for row in range(len(table.files))] if table else []
    return sorted(items, key=lambda item: (-item.lines, KINDS.index(item.kind)))


def _item(snapshot: Snapshot, table: Unused, row: int) -> Item:
    file, start, count = table.files[row], table.start_lines[row], table.line_counts[row]
    node, kind, cause = (
        snapshot.tree.node_at(file, table.places[row]),
        KINDS[table.kinds[row]],
        CAUSES[table.causes[row]],
    )
    lines = int(snapshot.sections[FileMetrics].columns["loc"][file] or 0) if kind == "file" else count
    return Item(
        node=node,
        kind=kind,
        name=table.names[row] or snapshot.tree.ref(node).name,
        span=Span(start_line=start, end_line=start + count - 1) if start else None,
        lines=0 if cause in _KEEP_THE_CODE else lines,
        cause=cause,
        user_count=table.user_counts[row],
        user=snapshot.tree.node_at(table.user_files[row], table.user_places[row]) if table.user_counts[row] else None,
        is_whole=not table.names[row],
    )


def present(snapshot: Snapshot, item: Item) -> UnusedRow:
    row = UnusedRow(
        node=snapshot.tree.ref(item.node),
        kind=item.kind,
        name=item.name,
        lines=item.lines,
        action="unexport" if item.cause in _KEEP_THE_CODE else "delete",
        evidence=_evidence(snapshot, item),
        last_changed=_last_changed(snapshot, item.node),
    )
    if item.span:
        row.span = item.span
    if item.user:
        row.used_by = snapshot.tree.ref(item.user)
    return row


def _evidence(snapshot: Snapshot, item: Item) -> str:
    if item.cause in _KEEP_THE_CODE:
        return _KEEP_THE_CODE[item.cause]
    if item.user is None:
        return "Only tests use it." if item.cause == "tests" else _NO_USE[item.kind]
    user = snapshot.tree.ref(item.user)
    users = f"{user.name} in {user.path}" if item.user.table == SYMBOL else user.path
    if item.user_count > 1:
        users += f", and {counted(item.user_count - 1, 'other')}"
    if item.cause == "tests":
        return f"Only tests reach it, through {users}."
    return f"Only unused code uses it: {users}."


def _last_changed(snapshot: Snapshot, node: Node) -> str | None:
    if (history := snapshot.history) is None:
        return None
    nodes = (node, snapshot.tree.file_node(node))
    commits = next(
        filter(None, (NodeHistory(snapshot, history, each, EVERYTHING).commits(LIFETIME) for each in nodes)), ()
    )
    return iso_time(max(history.changes.commit_times[commit] for commit in commits)) if commits else None
