"""Two snapshots side by side."""

from collections.abc import Hashable
from functools import cache, cached_property
from typing import Any

from query_core.comparison import matching
from query_core.comparison.statuses import with_statuses
from query_core.findings.found import Found
from query_core.model.nodes import DIRECTORY, FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot


class Comparison:
    """Both sides' windows end at the later time, so that time alone changes nothing about an untouched file."""

    def __init__(self, head: Snapshot, base: Snapshot) -> None:
        now = max((time for time in (head.now, base.now) if time is not None), default=None)
        self.head = head.as_of(now)
        self.base = base.as_of(now)
        self.remembered: dict[Hashable, Any] = {}
        self._backward = cache(self._match)
        self._forward = cache(lambda table: {then: now for now, then in self._backward(table).items()})

    def before(self, node: Node) -> Node | None:
        """What a node of the head was in the baseline."""
        row = self._backward(node.table).get(node.row)
        return None if row is None else Node(node.table, row)

    def after(self, base_node: Node) -> Node | None:
        row = self._forward(base_node.table).get(base_node.row)
        return None if row is None else Node(base_node.table, row)

    def rows_before(self, table: str) -> dict[int, int]:
        """`before` for a whole table."""
        return self._backward(table)

    def rows_after(self, table: str) -> dict[int, int]:
        return self._forward(table)

    @cached_property
    def findings(self) -> list[Found]:
        """The open and the resolved ones, each with its status, in the default order."""
        return with_statuses(self.head, self.base, self.before, self.after)

    def _match(self, table: str) -> dict[int, int]:
        if table == FILE:
            return matching.match_files(self.head, self.base)
        if table == SYMBOL:
            return matching.match_symbols(self.head, self.base, self._backward(FILE))
        if table == DIRECTORY:
            return matching.match_directories(self.head, self.base, self._backward(FILE))
        return matching.match_externals(self.head, self.base)
