"""Reads the history of one folder, file or symbol through a common interface."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from query_core.dataset.sections import FunctionChanges
from query_core.model.history import Change, History
from query_core.model.nodes import SYMBOL, Node
from query_core.model.selection import Selection, kept_files
from query_core.model.snapshot import Snapshot

HistoryGrain = Annotated[
    Literal["file", "function"],
    Meta(description="`function` if this is the symbol's own history, which only the top-ranked files have."),
]


def has_own_history(snapshot: Snapshot, node: Node) -> bool:
    """Return whether the node is a symbol whose own changes were measured, apart from those of its file."""
    return (
        node.table == SYMBOL
        and FunctionChanges in snapshot.sections
        and snapshot.tree.file_of(node) in snapshot.sections[FunctionChanges].measured_files
    )


def history_grain(snapshot: Snapshot, node: Node) -> HistoryGrain:
    return "function" if snapshot.history and has_own_history(snapshot, node) else "file"


class NodeHistory:
    def __init__(self, snapshot: Snapshot, history: History, node: Node, selection: Selection) -> None:
        self._snapshot, self._history, self._node = snapshot, history, node
        self._is_own = has_own_history(snapshot, node)
        self._files = list(filter(kept_files(snapshot, selection).__getitem__, snapshot.tree.file_range(node)))

    def changes(self, window: str) -> list[Change]:
        """Return one change for each commit and file in the window."""
        if not self._is_own:
            return self._history.changes_of(self._files, window)
        table, in_window = self._snapshot.sections[FunctionChanges], self._history.commits_in(window)
        rows = range(bisect_left(table.symbols, self._node.row), bisect_right(table.symbols, self._node.row))
        changes = (Change(table.commits[row], table.added[row], table.deleted[row]) for row in rows)
        return [change for change in changes if in_window[change.commit]]

    def commits(self, window: str) -> set[int]:
        if not self._is_own:
            return self._history.commits_of(self._files, window)
        return {change.commit for change in self.changes(window)}

    def lines_by_author(self, window: str) -> Mapping[int, int]:
        if not self._is_own:
            return self._history.lines_by_author(self._files, window)
        lines, credits = Counter[int](), self._history.credits
        for change in self.changes(window):
            lines[credits.commit_teams[change.commit]] += change.added + change.deleted
        return credits.shared(lines)
