"""A map in the making. Its nodes are known by their places, and get their ids last."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from exporter.lsp.codemap import FUNCTIONS, CodeMap, Edge, FileState, Node, Site, text_hash
from exporter.lsp.naming import Namer

_NO_TYPES = (*FUNCTIONS, "module")
_NUMBERED = re.compile(r"~\d+$")


class Place(NamedTuple):
    file: str
    line: int
    column: int

    @classmethod
    def of(cls, node: Node) -> "Place":
        return cls(node.file, node.line, node.column)


class Call(NamedTuple):
    caller: Place
    callee: Place
    site: Site


class Statement(NamedTuple):
    """One at a file's top level, less the functions in it."""

    first_line: int
    last_line: int
    text: str

    @property
    def hash(self) -> str:
        return text_hash(self.text)


@dataclass
class MappedFile:
    state: FileState
    nodes: list[Node] = field(default_factory=list)
    """In source order. Namesakes are not yet numbered."""


@dataclass
class Graph:
    files: dict[str, MappedFile] = field(default_factory=dict)
    calls: set[Call] = field(default_factory=set)

    @classmethod
    def of(cls, codemap: CodeMap) -> "Graph":
        graph = cls({path: MappedFile(state) for path, state in codemap.files.items()})
        for node in sorted(codemap.nodes.values(), key=Place.of):
            graph.files[node.file].nodes.append(replace(node, fqn=_NUMBERED.sub("", node.fqn), enclosing=None))
        for edge in codemap.call_edges:
            ends = Place.of(codemap.nodes[edge.caller]), Place.of(codemap.nodes[edge.callee])
            graph.calls.update(Call(*ends, site) for site in edge.sites)
        return graph

    def hashes(self) -> dict[str, str]:
        return {path: file.state.hash for path, file in self.files.items()}

    def nodes(self) -> list[Node]:
        return [node for path in sorted(self.files) for node in self.files[path].nodes]

    def named(self, namer: Namer) -> tuple[dict[str, Node], list[Edge]]:
        seen = Counter[str]()
        nodes: dict[str, Node] = {}
        namesakes: dict[str, list[tuple[str, Node]]] = defaultdict(list)
        for node in self.nodes():
            seen[node.fqn] += 1
            fqn = node.fqn if seen[node.fqn] == 1 else f"{node.fqn}~{seen[node.fqn]}"
            nodes[f"code:{fqn}"] = replace(node, fqn=fqn)
            namesakes[node.fqn].append((f"code:{fqn}", node))
        for node in nodes.values():
            node.enclosing = None if node.kind == "module" else _enclosing(node, namesakes, namer.separator)
        ids = {Place.of(node): name for name, node in nodes.items()}
        sites = defaultdict(list)
        for call in sorted(self.calls):
            sites[call.caller, call.callee].append(call.site)
        edges = [
            Edge(ids[caller], ids[callee], namer.package(caller.file) != namer.package(callee.file), written)
            for (caller, callee), written in sites.items()
        ]
        return nodes, edges


def _enclosing(node: Node, namesakes: dict[str, list[tuple[str, Node]]], separator: str) -> str | None:
    """The nearest scope that is a node. A method may be declared away from its type."""
    scope = own_scope = node.fqn.rpartition(separator + node.name)[0]
    while scope:
        outers = namesakes.get(scope, [])
        for name, outer in reversed(outers):
            if outer.file == node.file and outer.line <= node.line <= outer.end_line:
                return name
        if scope == own_scope and (types := [entry for entry in outers if entry[1].kind not in _NO_TYPES]):
            return min(types, key=lambda entry: entry[1].file != node.file)[0]
        scope = scope.rpartition(separator)[0]
    return None
