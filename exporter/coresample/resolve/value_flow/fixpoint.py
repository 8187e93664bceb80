"""Computes the values of nodes on demand, with a worklist.

The result is a set of values for each node that was asked for, and for each node that those depend on. `get` computes a
node for the first time, and records which node was reading it. When a node's values grow, its readers go on the
worklist, and `settle` recomputes them until the list is empty. Sets only grow and their size is limited, so this ends.

For example, with `a = f or b` and `b = a`, computing `a` reads `b`, which reads the still empty `a`. Once `a` holds
`f`, its reader `b` is recomputed and holds `f` too. Recomputing `a` then adds nothing.
"""

from collections import deque
from collections.abc import Iterable

from coresample.resolve.value_flow.values import EXTERNAL_INSTANCE, KIND, LITERAL, NONE, ONLY_TOO_MANY, TOO_MANY, Values

MAX_VALUES = 48
"""The largest number of values in one node."""
MAX_REVISIONS = 24
"""How often one node's values may grow. Together with `MAX_VALUES`, this keeps the work proportional to the code."""
_MAX_LITERALS = 8
"""Beyond this many literals, a node records only that it holds data."""
_MAX_DEPTH = 60
"""The recursion limit. A node that is needed at a greater depth goes on the worklist, so nothing is lost."""


class Fixpoint:
    def __init__(self, size: int) -> None:
        self.node_values: list[Values | None] = [None] * size
        """The values of each node so far, or None for a node that was never asked for."""
        self.current = 0
        """The node that is being computed. Between computations it is node 0, whose values never change."""
        self.grown: set[int] = set()
        """The nodes whose values have grown since they were first computed."""
        self._readers: list[list[int] | None] = [None] * size
        self._revisions: dict[int, int] = {}
        self._worklist: deque[int] = deque()
        self._in_worklist: set[int] = set()
        self._depth = 0
        # Most nodes have one value, and a set takes over 200 bytes.
        self._shared: dict[Values, Values] = {}

    def compute(self, node: int) -> Values:
        raise NotImplementedError

    def new_node(self) -> int:
        self.node_values.append(None)
        self._readers.append(None)
        return len(self.node_values) - 1

    def get(self, node: int) -> Values:
        """Return the node's values so far. If they grow later, the current node is recomputed."""
        found = self.node_values[node]
        if found is None:
            self.node_values[node] = found = NONE
            if self._depth >= _MAX_DEPTH:
                self.revisit((node,))
            else:
                reader, self.current = self.current, node
                self._depth += 1
                found = self.compute(node)
                self._depth -= 1
                self.current = reader
                if len(found) > 1:
                    found = _limited(found)
                elif TOO_MANY not in found:
                    found = self._shared.setdefault(found, found)
                self.node_values[node] = found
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
            if node not in self._in_worklist:
                self._in_worklist.add(node)
                self._worklist.append(node)

    def settle(self) -> bool:
        """Recompute nodes until the worklist is empty, and return whether it had any."""
        had_work = bool(self._worklist)
        while self._worklist:
            node = self._worklist.popleft()
            self._in_worklist.remove(node)
            before = self.node_values[node] or NONE
            if before is ONLY_TOO_MANY:
                continue
            self.node_values[node] = before
            self.current = node
            found = self.compute(node)
            if found <= before:
                continue
            found = _limited(found | before)
            if found != before:
                revisions = self._revisions[node] = self._revisions.get(node, 0) + 1
                self.node_values[node] = found if revisions <= MAX_REVISIONS else ONLY_TOO_MANY
                self.grown.add(node)
                self._wake_readers(node)
        self.current = 0
        return had_work

    def _wake_readers(self, node: int) -> None:
        self.revisit(self._readers[node] or ())
        self._readers[node] = None


def _limited(found: Values) -> Values:
    if TOO_MANY in found:
        return ONLY_TOO_MANY
    if len(found) > _MAX_LITERALS:
        others = [value for value in found if value & KIND != LITERAL]
        if len(others) < len(found) and (EXTERNAL_INSTANCE in found or len(found) - len(others) > _MAX_LITERALS):
            found = frozenset((*others, EXTERNAL_INSTANCE))
    return found if len(found) <= MAX_VALUES else ONLY_TOO_MANY
