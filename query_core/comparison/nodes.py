"""Pairs a snapshot with its baseline, and follows nodes from either to the other."""

from collections.abc import Hashable
from functools import cache, cached_property
from typing import Any

from query_core.comparison import matching
from query_core.comparison.certainty import Certainty
from query_core.comparison.copies.changes import ChangedCopies
from query_core.comparison.copies.findings import CopyFindings, copy_findings
from query_core.comparison.statuses import Statuses, with_statuses
from query_core.comparison.unread import FilePair, UnreadFiles
from query_core.findings.records import FindingRecord
from query_core.model.nodes import DIRECTORY, FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot


class Comparison:
    """A head and its baseline. The windows of both end at the later time, so an untouched file never differs."""

    def __init__(self, head: Snapshot, base: Snapshot) -> None:
        now = max((time for time in (head.now, base.now) if time is not None), default=None)
        self.head = head.as_of(now)
        self.base = base.as_of(now)
        self.memoized: dict[Hashable, Any] = {}
        self._backward = cache(self._match)
        self._forward = cache(lambda table: {then: now for now, then in self._backward(table).items()})

    def before(self, node: Node) -> Node | None:
        """Return the baseline's node for a node of the head, or None if the node is new."""
        row = self._backward(node.table).get(node.row)
        return None if row is None else Node(node.table, row)

    def after(self, base_node: Node) -> Node | None:
        row = self._forward(base_node.table).get(base_node.row)
        return None if row is None else Node(base_node.table, row)

    def comparable_before(self, node: Node, metric: str) -> Node | None:
        """Return what `before` does, or None in a file that one side did not read, whose metrics cannot be compared.

        The health of a folder with such a file is not compared either, because it rises when hard code goes unread.
        """
        if metric == "health" and self.uncompared_in(node):
            return None
        is_unread = node.table in (FILE, SYMBOL) and self.head.tree.file_of(node) in self.unread.on_either_side
        return None if is_unread else self.before(node)

    def uncompared_in(self, node: Node) -> list[FilePair]:
        """List the files of a node, on either side, that the two snapshots did not analyse in the same way."""
        was = self.before(node)
        inside, was_inside = self.head.tree.file_range(node), self.base.tree.file_range(was) if was else range(0)
        return [
            FilePair(now, then)
            for now, then in self.unread.uncompared
            if (now is not None and now in inside) or (then is not None and then in was_inside)
        ]

    def rows_before(self, table: str) -> dict[int, int]:
        """Map each matched row of one of the head's tables to its row in the baseline."""
        return self._backward(table)

    def rows_after(self, table: str) -> dict[int, int]:
        return self._forward(table)

    @cached_property
    def unread(self) -> UnreadFiles:
        return UnreadFiles(self.head, self.base, self._backward(FILE))

    @cached_property
    def statuses(self) -> Statuses:
        sides = (self.head, self.base, self.before, self.after)
        return with_statuses(*sides, Certainty(*sides, self.unread), self.copies.open)

    @cached_property
    def copies(self) -> CopyFindings:
        return copy_findings(ChangedCopies(self.head, self.base, self._backward, self._forward))

    @property
    def findings(self) -> list[FindingRecord]:
        return self.statuses.findings

    def _match(self, table: str) -> dict[int, int]:
        if table == FILE:
            return matching.match_files(self.head, self.base)
        if table == SYMBOL:
            return matching.match_symbols(self.head, self.base, self._backward(FILE))
        if table == DIRECTORY:
            return matching.match_directories(self.head, self.base, self._backward(FILE))
        return matching.match_externals(self.head, self.base)
