"""Holds a map while it is being built. Nodes are identified by location, and get their ids at the end."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from coresample.enrich.language_servers.codemap import FUNCTIONS, CodeMap, Edge, FileState, Node, Site, text_hash
from coresample.enrich.language_servers.naming import Namer

_NON_TYPE_KINDS = (*FUNCTIONS, "module")
_NUMBERED = re.compile(r"~\d+$")


class NodeLocation(NamedTuple):
    file: str
    line: int
    column: int

    @classmethod
    def of(cls, node: Node) -> "NodeLocation":
        return cls(node.file, node.line, node.column)


class Call(NamedTuple):
    caller: NodeLocation
    callee: NodeLocation
    site: Site


class Statement(NamedTuple):
    """A top-level statement of a file, without the functions in it."""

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
    """The nodes in source order. Duplicate names do not have their `~2` suffixes yet."""


@dataclass
class Graph:
    files: dict[str, MappedFile] = field(default_factory=dict)
    calls: set[Call] = field(default_factory=set)

    @classmethod
    def of(cls, codemap: CodeMap) -> "Graph":
        graph = cls({path: MappedFile(state) for path, state in codemap.files.items()})
        for node in sorted(codemap.nodes.values(), key=NodeLocation.of):
            graph.files[node.file].nodes.append(replace(node, fqn=_NUMBERED.sub("", node.fqn), enclosing=None))
        for edge in codemap.call_edges:
            ends = NodeLocation.of(codemap.nodes[edge.caller]), NodeLocation.of(codemap.nodes[edge.callee])
            graph.calls.update(Call(*ends, site) for site in edge.sites)
        return graph

    def hashes(self) -> dict[str, str]:
        return {path: file.state.hash for path, file in self.files.items()}

    def nodes(self) -> list[Node]:
        return [node for path in sorted(self.files) for node in self.files[path].nodes]

    def named(self, namer: Namer) -> tuple[dict[str, Node], list[Edge]]:
        """Give each node a unique id, and return the nodes by id and the edges between them."""
        seen = Counter[str]()
        nodes: dict[str, Node] = {}
        by_fqn: dict[str, list[tuple[str, Node]]] = defaultdict(list)
        for node in self.nodes():
            seen[node.fqn] += 1
            fqn = node.fqn if seen[node.fqn] == 1 else f"{node.fqn}~{seen[node.fqn]}"
            nodes[f"code:{fqn}"] = replace(node, fqn=fqn)
            by_fqn[node.fqn].append((f"code:{fqn}", node))
        for node in nodes.values():
            node.enclosing = None if node.kind == "module" else _enclosing(node, by_fqn, namer.separator)
        ids = {NodeLocation.of(node): name for name, node in nodes.items()}
        sites = defaultdict(list)
        for call in sorted(self.calls):
            sites[call.caller, call.callee].append(call.site)
        edges = [
            Edge(ids[caller], ids[callee], namer.package(caller.file) != namer.package(callee.file), call_sites)
            for (caller, callee), call_sites in sites.items()
        ]
        return nodes, edges


def _enclosing(node: Node, by_fqn: dict[str, list[tuple[str, Node]]], separator: str) -> str | None:
    """Return the id of the nearest enclosing scope that is a node. A method may be declared outside its type."""
    scope = own_scope = node.fqn.rpartition(separator + node.name)[0]
    while scope:
        outers = by_fqn.get(scope, [])
        for name, outer in reversed(outers):
            if outer.file == node.file and outer.line <= node.line <= outer.end_line:
                return name
        if scope == own_scope and (types := [entry for entry in outers if entry[1].kind not in _NON_TYPE_KINDS]):
            return min(types, key=lambda entry: entry[1].file != node.file)[0]
        scope = scope.rpartition(separator)[0]
    return None
