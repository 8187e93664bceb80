"""Turns the server's document symbols for one file into nodes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lsprotocol import types

from coresample.enrich.language_servers.client import Refused, Server
from coresample.enrich.language_servers.codemap import FUNCTIONS, FileState, Node, Site, text_hash
from coresample.enrich.language_servers.graph import MappedFile, NodeLocation, Statement
from coresample.enrich.language_servers.naming import Namer
from coresample.enrich.language_servers.positions import index_of, utf16_column
from coresample.enrich.language_servers.sources import WORD, Sources

_START = types.Range(types.Position(0, 0), types.Position(0, 0))


class Declaration(NamedTuple):
    node: Node
    span: types.Range
    items: list[types.CallHierarchyItem]


@dataclass
class Outline:
    path: str
    lines: list[str]
    declarations: list[Declaration] = field(default_factory=list)
    """The file's declarations, each before those that it encloses."""
    answered: bool = True
    outside: list[Site] = field(default_factory=list)

    def statements(self, sources: Sources) -> list[Statement]:
        """Split the file into top-level statements by indentation.

        Functions are left out, except for constructors, because they declare fields.
        """
        adapter = sources.adapter
        inside = {
            line
            for node, span, _ in self.declarations
            if node.kind in FUNCTIONS and node.name not in adapter.constructors
            for line in range(span.start.line, span.end.line + 1)
        }
        found: list[Statement] = []
        for number, line in enumerate(map(str.rstrip, self.lines), 1):
            if line and number - 1 not in inside and not line.lstrip().startswith(adapter.comment):
                if found and line[0] in " \t)]}{":
                    found[-1] = Statement(found[-1].first_line, number, f"{found[-1].text}\n{line}")
                else:
                    found.append(Statement(number, number, line))
        return found

    def mapped(self, sources: Sources) -> MappedFile:
        statements = [each.hash for each in self.statements(sources)]
        state = FileState(sources.hashes[self.path], statements, self.answered, self.outside)
        return MappedFile(state, sorted((declaration.node for declaration in self.declarations), key=NodeLocation.of))

    def innermost(self, position: types.Position) -> Node | None:
        return next((node for node, span, _ in reversed(self.declarations) if span.start <= position < span.end), None)

    def site(self, name_range: types.Range) -> Site | None:
        """Return the site of the last name in the range. Some servers give the range of a whole callee, `a.b.run`."""
        start, end = name_range.start, name_range.end
        if not 0 <= end.line < len(self.lines):
            return None
        line = self.lines[end.line]
        first = index_of(line, start.character) if start.line == end.line else 0
        words = list(WORD.finditer(line, first, index_of(line, end.character)))
        return Site(end.line + 1, utf16_column(line, words[-1].start()), words[-1][0]) if words else None


class OutlineReader:
    def __init__(self, server: Server, sources: Sources, namer: Namer) -> None:
        self._server = server
        self._adapter = sources.adapter
        self._texts = sources.texts
        self._namer = namer

    def read(self, path: str, document: types.TextDocumentIdentifier) -> Outline:
        outline = Outline(path, self._texts[path].split("\n"))
        symbols = self.ask(outline, types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, types.DocumentSymbolParams(document))
        module = self._namer.module(path)
        if self._adapter.top_level_calls and self._texts[path].strip():
            whole = types.Range(_START.start, types.Position(len(outline.lines), 0))
            node = Node("module", path, 1, module, None, end_line=len(self._texts[path].rstrip("\n").split("\n")))
            item = types.CallHierarchyItem(path, types.SymbolKind.File, document.uri, whole, _START)
            outline.declarations.append(Declaration(node, whole, [item]))
        found = self._declarations(outline, document, symbols, module)
        outline.declarations += {NodeLocation.of(each.node): each for each in found}.values()
        return outline

    def ask(self, outline: Outline, method: str, params: Any) -> list[Any]:
        """Send a request about this file. On an error, mark the file as unanswered and return nothing.

        Raise `Refused` if the server does not know the method at all.
        """
        try:
            answer = self._server.request(method, params)
        except Refused as refusal:
            if refusal.unknown_method:
                raise
            outline.answered = False
            return []
        return list(answer) if isinstance(answer, Sequence) else [answer] if answer else []

    def _declarations(
        self, outline: Outline, document: types.TextDocumentIdentifier, symbols: Sequence[object], scope: str
    ) -> Iterator[Declaration]:
        nested = (symbol for symbol in symbols if isinstance(symbol, types.DocumentSymbol))
        for symbol in sorted(nested, key=lambda symbol: symbol.range.start):
            name = self._namer.rewritten(symbol.name)
            fqn = self._namer.joined(scope, name)
            declaration = self._declaration(outline, document, symbol, name, fqn) if name else None
            if declaration:
                yield declaration
            qualifies_members = declaration or _kind_name(symbol) in (
                *self._adapter.scopes,
                *self._adapter.function_values,
            )
            yield from self._declarations(outline, document, symbol.children or [], fqn if qualifies_members else scope)

    def _declaration(
        self,
        outline: Outline,
        document: types.TextDocumentIdentifier,
        symbol: types.DocumentSymbol,
        name: str,
        fqn: str,
    ) -> Declaration | None:
        span, at = symbol.range, symbol.selection_range.start
        is_value = _kind_name(symbol) in self._adapter.function_values
        kind = "function" if is_value else self._adapter.kinds.get(_kind_name(symbol))
        text = "\n".join(outline.lines[span.start.line : span.end.line + 1])
        if kind is None or (self._adapter.has_prototypes and "{" not in text):
            return None
        params = types.CallHierarchyPrepareParams(document, at)
        items = self.ask(outline, types.TEXT_DOCUMENT_PREPARE_CALL_HIERARCHY, params) if kind in FUNCTIONS else []
        if is_value and not any(item.selection_range.start == at for item in items):
            return None
        short = name.rpartition(self._namer.separator)[2]
        digest = text_hash(text) if kind in FUNCTIONS else ""
        node = Node(kind, outline.path, at.line + 1, fqn, None, short, at.character, span.end.line + 1, digest)
        return Declaration(node, span, items)


def _kind_name(symbol: types.DocumentSymbol) -> str:
    return types.SymbolKind(symbol.kind).name
