"""Walks a syntax tree with a language's handlers, each of which reads one type of node and gives its expression."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from tree_sitter import Node

from exporter.languages.flow.builder import FlowBuilder
from exporter.languages.flow.facts import NO_SYMBOL, UNKNOWN, Flow
from exporter.languages.symbols import SymbolTable
from exporter.languages.syntax import ParsedFile

DEEPEST = 100
"""Handlers call one another no deeper than this. Nodes without a handler, and function bodies, add no depth."""

Handler = Callable[[Any, Node], int]
Handlers = Mapping[str, Handler]


class FlowReader(FlowBuilder):
    def __init__(
        self, file: ParsedFile, table: SymbolTable, handlers: Handlers, scanners: Handlers | None = None
    ) -> None:
        """`scanners` are the handlers to use where no value is needed, if those differ."""
        super().__init__()
        self.file = file
        self.source = file.source
        self.depth = 0
        self._handlers = handlers
        self._scanners = scanners or handlers
        # A node's type is a new string each time, and takes three times as long to look up as its number.
        self._handlers_by_id: dict[int, Handler | None] = {}
        self._scanners_by_id: dict[int, Handler | None] = {}
        places = {symbol.name: place for place, symbol in enumerate(table.symbols)}
        self._symbol_places = {node.id: places[symbol.name] for node, symbol in table.by_node.items()}
        self._bodies: deque[tuple[int, Callable[[], None]]] = deque()

    def called_name(self, node: Node) -> Node | None:
        """If the node is a call: the name that it calls, or else some other part of it."""
        raise NotImplementedError

    def text(self, node: Node | None) -> str:
        return "" if node is None else self.source[node.start_byte : node.end_byte].decode("utf-8", "replace")

    def place_of(self, node: Node) -> int:
        return self._symbol_places.get(node.id, NO_SYMBOL)

    def enter(self, place: int) -> int:
        """Makes the symbol, if there is one, the caller. Returns the caller to go back to."""
        outer = self.caller
        if place != NO_SYMBOL:
            self.caller = place + 1
        return outer

    def later(self, read_body: Callable[[], None]) -> None:
        """A function's body is read after the code around it, when all the names that it can see are known."""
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
        if self.depth >= DEEPEST:
            return self.give_up([node])
        self.depth += 1
        value = handler(self, node)
        self.depth -= 1
        return value

    def scan(self, nodes: list[Node]) -> None:
        """Reads nodes whose values are not needed, in order."""
        if self.depth >= DEEPEST:
            self.give_up(nodes)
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

    def give_up(self, nodes: list[Node]) -> int:
        """Lists the calls in code that is nested too deeply, and follows none."""
        pending = [(node, self.caller) for node in nodes]
        outer = self.caller
        while pending:
            node, self.caller = pending.pop()
            self.enter(self.place_of(node))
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
