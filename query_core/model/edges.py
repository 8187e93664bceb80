"""Imports between files and externals, and references from files to symbols."""

from collections import defaultdict
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from query_core.contract.results import Span
from query_core.dataset.sections import DEFERRED, IMPLIED, TYPE_ONLY, Imports, References
from query_core.model.nodes import EXTERNAL, FILE, SYMBOL, Node
from query_core.model.sections import Sections
from query_core.model.tree import Tree


class Site(NamedTuple):
    """One import statement, or the first use of a name that needs none."""

    start_line: int
    line_count: int
    flags: int

    @property
    def span(self) -> Span:
        return Span(start_line=self.start_line, end_line=self.start_line + self.line_count - 1)


class Edge(NamedTuple):
    source: Node
    target: Node
    kind: str
    weight: int
    specifier: str | None = None
    sites: tuple[Site, ...] = ()

    @property
    def type_only(self) -> bool:
        return all(site.flags & TYPE_ONLY for site in self.sites)

    @property
    def deferred(self) -> bool:
        return all(site.flags & DEFERRED for site in self.sites)

    @property
    def implied(self) -> bool:
        return all(site.flags & IMPLIED for site in self.sites)


class Edges:
    def __init__(self, sections: Sections, tree: Tree) -> None:
        self._sections = sections
        self._tree = tree

    @cached_property
    def vertices(self) -> list[Node]:
        """Files, then externals: the numbering of `Imports.targets`."""
        return [Node(table, row) for table in (FILE, EXTERNAL) for row in range(self._tree.size(table))]

    @cached_property
    def imports(self) -> list[Edge]:
        table, vertices = self._sections[Imports], self.vertices
        sites = map(Site, table.site_start_lines, table.site_line_counts, table.site_flags)
        rows = zip(
            table.sources, table.targets, table.kinds, table.weights, table.specifiers, table.site_counts, strict=True
        )
        return [
            Edge(vertices[source], vertices[target], kind, weight, specifier, tuple(islice(sites, count)))
            for source, target, kind, weight, specifier, count in rows
        ]

    @cached_property
    def file_imports(self) -> list[Edge]:
        """The import edges that stay inside the repository."""
        return [edge for edge in self.imports if edge.target.table == FILE]

    @cached_property
    def references(self) -> list[Edge]:
        table, first_symbols = self._sections[References], self._tree.first_symbols
        rows = zip(table.sources, table.target_files, table.target_places, table.weights, strict=True)
        return [
            Edge(self.vertices[source], Node(SYMBOL, first_symbols[file] + place), "references", weight)
            for source, file, place, weight in rows
        ]

    def touching(self, node: Node, *, references: bool) -> list[Edge]:
        """The edges that start or end at a node."""
        imports = self._imports_by_end.get(node, [])
        return imports + self._references_by_end.get(node, []) if references else imports

    @cached_property
    def _imports_by_end(self) -> dict[Node, list[Edge]]:
        return _by_end(self.imports)

    @cached_property
    def _references_by_end(self) -> dict[Node, list[Edge]]:
        return _by_end(self.references)


def _by_end(edges: list[Edge]) -> dict[Node, list[Edge]]:
    found = defaultdict(list)
    for edge in edges:
        found[edge.source].append(edge)
        if edge.target != edge.source:
            found[edge.target].append(edge)
    return found
