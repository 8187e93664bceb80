"""Asks a server about files: first for their symbols, and then for the calls that they make."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from lsprotocol import types

from coresample.enrich.language_servers.client import Refused, Server
from coresample.enrich.language_servers.codemap import FUNCTIONS, Node, Site
from coresample.enrich.language_servers.graph import Call, Graph, NodeLocation
from coresample.enrich.language_servers.naming import Namer
from coresample.enrich.language_servers.outline import Outline, OutlineReader
from coresample.enrich.language_servers.positions import utf16_column
from coresample.enrich.language_servers.sources import Sources
from coresample.support.progress import Progress

_INSTALLED = frozenset({"node_modules", "site-packages"})


class _Answer(NamedTuple):
    caller: Node
    site: Site
    callee_name: str
    """The callee's name. It is empty in the answer to a definition request, which may point to a variable."""
    uri: str
    at: types.Position


class CallCollector:
    def __init__(self, server: Server, sources: Sources, namer: Namer, progress: Progress) -> None:
        self._server = server
        self._sources = sources
        self._reader = OutlineReader(server, sources, namer)
        self._progress = progress
        self._answers: list[_Answer] = []
        self._has_outgoing = sources.adapter.outgoing_calls
        self._path_of = cache(server.path_of)
        self.outlines: dict[str, Outline] = {}

    def visit(self, paths: Sequence[str], task: str) -> None:
        """Ask about these files. Raise `Refused` if the server does not support a request that is needed."""
        if paths:
            self._progress.start(task, len(paths))
        for path in paths:
            with self._server.opened(path, self._sources.texts[path]) as document:
                outline = self.outlines[path] = self._reader.read(path, document)
                answers = self._calls_in(outline, document)
            outline.outside = sorted({a.site for a in answers} - {a.site for a in answers if not self._is_outside(a)})
            self._answers += answers
            self._progress.advance(task, 1)

    def calls(self, graph: Graph) -> Iterator[Call]:
        """Yield the calls from the visited files to nodes of the graph."""
        on_line = defaultdict(list)
        for node in graph.nodes():
            if node.kind != "module":
                on_line[node.file, node.line].append(node)
        for caller, site, name, uri, at in self._answers:
            # Columns may be off by one, if the server counted a byte order mark in a file that it read from disk.
            nodes = on_line.get((self._path_of(uri) or "", at.line + 1), [])
            nodes = sorted(nodes, key=lambda node: abs(node.column - at.character))
            if nodes and (abs(nodes[0].column - at.character) <= 1 or nodes[0].name == name):
                yield Call(NodeLocation.of(caller), NodeLocation.of(nodes[0]), site)

    def _is_outside(self, answer: _Answer) -> bool:
        path = self._path_of(answer.uri)
        return bool(answer.callee_name) and (path is None or not _INSTALLED.isdisjoint(path.split("/")))

    def _calls_in(self, outline: Outline, document: types.TextDocumentIdentifier) -> list[_Answer]:
        if self._has_outgoing:
            try:
                return list(self._outgoing(outline))
            except Refused:
                if not self._sources.adapter.call_pattern:
                    raise
                self._has_outgoing = False
        return list(self._definitions(outline, document))

    def _outgoing(self, outline: Outline) -> Iterator[_Answer]:
        """Yield the outgoing calls of the file's declarations.

        A server also lists an inner function's calls under the outer one, so the site's location decides the caller.
        """
        for asked, _, items in outline.declarations:
            for item in (item for item in items if self._server.path_of(item.uri) == outline.path):
                params = types.CallHierarchyOutgoingCallsParams(item)
                for call in self._reader.ask(outline, types.CALL_HIERARCHY_OUTGOING_CALLS, params):
                    for name_range in call.from_ranges:
                        if site := outline.site(name_range):
                            caller = outline.innermost(name_range.start) or asked
                            yield _Answer(caller, site, call.to.name, call.to.uri, call.to.selection_range.start)

    def _definitions(self, outline: Outline, document: types.TextDocumentIdentifier) -> Iterator[_Answer]:
        """Ask for the definition of each name that a function calls. This is for servers without outgoing calls."""
        text = self._sources.texts[outline.path]
        line = counted_to = 0
        for found in re.finditer(self._sources.adapter.call_pattern or "", text):
            if found["name"] is None:
                continue
            start = found.start("name")
            line, counted_to = line + text.count("\n", counted_to, start), start
            at = types.Position(line, utf16_column(outline.lines[line], start - text.rfind("\n", 0, start) - 1))
            caller, site = outline.innermost(at), Site(line + 1, at.character, found["name"])
            if caller is None or caller.kind not in FUNCTIONS or (caller.line, caller.column) == site[:2]:
                continue
            for location in self._defined_at(outline, document, at):
                yield _Answer(caller, site, "", location.uri, location.range.start)

    def _defined_at(
        self, outline: Outline, document: types.TextDocumentIdentifier, at: types.Position
    ) -> list[types.Location]:
        return self._reader.ask(outline, types.TEXT_DOCUMENT_DEFINITION, types.DefinitionParams(document, at))
