"""Walks a syntax tree with a language's handlers. Each handler reads one type of node and returns its expression."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from tree_sitter import Node

from coresample.extract.languages.facts import Exposure
from coresample.extract.languages.facts.flow import NO_SYMBOL, UNKNOWN, Flow
from coresample.extract.languages.flow.builder import FlowBuilder
from coresample.extract.languages.symbols import SymbolTable
from coresample.extract.languages.syntax import ParsedFile

DEEPEST = 100
"""The limit on nested handler calls. Function bodies and nodes without a handler add no depth."""

Handler = Callable[[Any, Node], int]
Handlers = Mapping[str, Handler]


class FlowReader(FlowBuilder):
    def __init__(
        self, file: ParsedFile, table: SymbolTable, handlers: Handlers, scanners: Handlers | None = None
    ) -> None:
        """Prepare to read a file. `scanners` are the handlers for nodes whose value is not needed, if those differ."""
        super().__init__()
        self.file = file
        self.source = file.source
        self.symbols = table.symbols
        self.depth = 0
        self._handlers = handlers
        self._scanners = scanners or handlers
        # A node's type is a new string each time, and takes three times as long to look up as its number.
        self._handlers_by_id: dict[int, Handler | None] = {}
        self._scanners_by_id = {} if scanners else self._handlers_by_id
        indexes = {symbol.name: index for index, symbol in enumerate(table.symbols)}
        self._symbol_indexes = {node.id: indexes[symbol.name] for node, symbol in table.by_node.items()}
        self._bodies: deque[tuple[int, Callable[[], None]]] = deque()

    def called_name(self, node: Node) -> Node | None:
        """Return the node of the name that a call calls, or another part if it has no name.

        Return None if the node is not a call.
        """
        raise NotImplementedError

    def text(self, node: Node | None) -> str:
        return "" if node is None else self.source[node.start_byte : node.end_byte].decode("utf-8", "replace")

    def symbol_index_of(self, node: Node) -> int:
        return self._symbol_indexes.get(node.id, NO_SYMBOL)

    def expose(self, node: Node, way: Exposure) -> None:
        """Record that the symbol of this node, if it has one, may run without a call."""
        if (index := self.symbol_index_of(node)) != NO_SYMBOL:
            self.symbols[index].exposure = way

    def enter(self, index: int) -> int:
        """Make the symbol, if there is one, the current caller. Return the previous caller."""
        outer = self.caller
        if index != NO_SYMBOL:
            self.caller = index + 1
        return outer

    def defer(self, read_body: Callable[[], None]) -> None:
        """Queue a function's body to be read after the code around it, when all the names that it can see are known."""
        self._bodies.append((self.caller, read_body))

    def value(self, node: Node | None) -> int:
        if node is None:
            return UNKNOWN
        try:
            handler = self._handlers_by_id[node.kind_id]
        except KeyError:
            handler = self._handlers_by_id[node.kind_id] = self._handlers.get(node.type)
        if handler is None:
            self.scan([node])
            return UNKNOWN
        if (depth := self.depth) >= DEEPEST:
            return self.skip_deep_code([node])
        self.depth = depth + 1
        value = handler(self, node)
        self.depth = depth
        return value

    def scan(self, nodes: list[Node]) -> None:
        """Read nodes whose values are not needed, in order."""
        if self.depth >= DEEPEST:
            self.skip_deep_code(nodes)
            return
        self.depth += 1
        scanners = self._scanners_by_id
        pending = nodes[::-1]
        while pending:
            node = pending.pop()
            try:
                handler = scanners[node.kind_id]
            except KeyError:
                handler = scanners[node.kind_id] = self._scanners.get(node.type)
            if handler is not None:
                handler(self, node)
            elif (count := node.named_child_count) == 1:
                pending.append(node.named_child(0))
            elif count == 2:
                pending += node.named_child(1), node.named_child(0)
            elif count:
                pending += node.named_children[::-1]
        self.depth -= 1

    def skip_deep_code(self, nodes: list[Node]) -> int:
        """Record the calls in code that is nested too deeply, with unknown callees."""
        pending = [(node, self.caller) for node in nodes]
        outer = self.caller
        while pending:
            node, self.caller = pending.pop()
            self.enter(self.symbol_index_of(node))
            if (name := self.called_name(node)) is not None:
                self.call(UNKNOWN, self.text(name) if name.child_count == 0 else "", name.start_point[0] + 1)
            pending += [(child, self.caller) for child in node.named_children]
        self.caller = outer
        self.flow.too_deep = True
        return UNKNOWN

    def finish(self) -> Flow:
        while self._bodies:
            self.caller, read_body = self._bodies.popleft()
            read_body()
        return super().finish()


def ignore(reader: FlowReader, node: Node) -> int:
    return UNKNOWN
