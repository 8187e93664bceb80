"""Works out the values of the nodes that are asked for, and of no others.

A node's values only grow. When they do, the nodes that read them are worked out again.
"""

from collections import deque
from collections.abc import Iterable

from exporter.calls.values import EXTERNAL_INSTANCE, KIND, LITERAL, NONE, ONLY_TOO_MANY, TOO_MANY, Values

MOST_VALUES = 48
"""In one node."""
MOST_REVISIONS = 24
"""How often one node's values may grow. With `MOST_VALUES`, it keeps the work in proportion to the code."""
_MOST_LITERALS = 8
"""More say only that a node holds data."""
_DEEPEST = 60
"""A node that is needed further down waits its turn, which loses nothing."""


class Fixpoint:
    def __init__(self, size: int) -> None:
        self.held: list[Values | None] = [None] * size
        self.current = 0
        """The node being worked out. Between nodes it is 0, whose values are fixed."""
        self.grown: set[int] = set()
        """The nodes whose values have grown since they were first worked out."""
        self._readers: list[list[int] | None] = [None] * size
        self._revisions: dict[int, int] = {}
        self._waiting: deque[int] = deque()
        self._is_waiting: set[int] = set()
        self._depth = 0

    def compute(self, node: int) -> Values:
        raise NotImplementedError

    def new_node(self) -> int:
        self.held.append(None)
        self._readers.append(None)
        return len(self.held) - 1

    def get(self, node: int) -> Values:
        """The node's values so far. The current node is worked out again if they grow."""
        found = self.held[node]
        if found is None:
            self.held[node] = found = NONE
            if self._depth >= _DEEPEST:
                self.revisit((node,))
            else:
                reader, self.current = self.current, node
                self._depth += 1
                found = self.compute(node)
                self._depth -= 1
                self.current = reader
                if len(found) > 1:
                    found = _bounded(found)
                self.held[node] = found
                if found and self._readers[node]:
                    self._wake_readers(node)
        if not self.current:
            return found
        readers = self._readers[node]
        if readers is None:
            self._readers[node] = [self.current]
        else:
            readers.append(self.current)
        return found

    def get_all(self, nodes: Iterable[int]) -> Values:
        found = NONE
        for node in nodes:
            more = self.get(node)
            if more is ONLY_TOO_MANY:
                return more
            found = found | more if found else more
        return found

    def revisit(self, nodes: Iterable[int]) -> None:
        for node in nodes:
            if node not in self._is_waiting:
                self._is_waiting.add(node)
                self._waiting.append(node)

    def settle(self) -> bool:
        """Says whether there was anything to do."""
        had_work = bool(self._waiting)
        while self._waiting:
            node = self._waiting.popleft()
            self._is_waiting.remove(node)
            before = self.held[node] or NONE
            if before is ONLY_TOO_MANY:
                continue
            self.held[node] = before
            self.current = node
            found = self.compute(node)
            if found <= before:
                continue
            found = _bounded(found | before)
            if found != before:
                revisions = self._revisions[node] = self._revisions.get(node, 0) + 1
                self.held[node] = found if revisions <= MOST_REVISIONS else ONLY_TOO_MANY
                self.grown.add(node)
                self._wake_readers(node)
        self.current = 0
        return had_work

    def _wake_readers(self, node: int) -> None:
        self.revisit(self._readers[node] or ())
        self._readers[node] = None


def _bounded(found: Values) -> Values:
    if TOO_MANY in found:
        return ONLY_TOO_MANY
    if len(found) > _MOST_LITERALS:
        others = [value for value in found if value & KIND != LITERAL]
        if len(others) < len(found) and (EXTERNAL_INSTANCE in found or len(found) - len(others) > _MOST_LITERALS):
            found = frozenset((*others, EXTERNAL_INSTANCE))
    return found if len(found) <= MOST_VALUES else ONLY_TOO_MANY
