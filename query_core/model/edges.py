"""Gives access to the imports between files and externals, and to the references from files to symbols."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from query_core.contract.results import Span
from query_core.dataset.sections import DEFERRED, FOR_TESTS, IMPLIED, TYPE_ONLY, Imports, References
from query_core.model.nodes import EXTERNAL, FILE, SYMBOL, Node
from query_core.model.runs import starts, starts_in
from query_core.model.sections import Sections
from query_core.model.tree import Tree
from query_core.support.grouping import grouped


class Site(Struct, frozen=True, order=True, gc=False):
    """One import statement, or the first use of a name that needs no import statement."""

    start_line: int
    line_count: int
    flags: int

    @property
    def span(self) -> Span:
        return Span(start_line=self.start_line, end_line=self.start_line + self.line_count - 1)


class Edge(Struct, frozen=True, gc=False):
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

    @property
    def for_tests(self) -> bool:
        """Whether only the inline tests of its file make this import."""
        return all(site.flags & FOR_TESTS for site in self.sites)


class Edges:
    def __init__(self, sections: Sections, tree: Tree) -> None:
        self._sections = sections
        self._tree = tree

    @cached_property
    def vertices(self) -> list[Node]:
        """Return all files followed by all externals, which is the numbering that `Imports.targets` uses."""
        return self._tree.file_nodes + [Node(EXTERNAL, row) for row in range(self._tree.size(EXTERNAL))]

    @cached_property
    def imports(self) -> list[Edge]:
        table, vertex, bounds = self._sections[Imports], self.vertices.__getitem__, self.first_sites
        sites = tuple(map(Site, table.site_start_lines, table.site_line_counts, table.site_flags))
        sources, targets = map(vertex, table.sources), map(vertex, table.targets)
        own_sites = map(sites.__getitem__, map(slice, bounds, bounds[1:]))
        return list(map(Edge, sources, targets, table.kinds, table.weights, table.specifiers, own_sites))

    @cached_property
    def first_imports(self) -> list[int]:
        """Return the row of each file's first import, followed by the end of the table."""
        return starts_in(self._sections[Imports].sources, self._tree.size(FILE))

    @cached_property
    def first_sites(self) -> list[int]:
        """Return the row of each import's first site, followed by the end of the table."""
        return starts(self._sections[Imports].site_counts)

    @cached_property
    def file_imports(self) -> list[Edge]:
        """Return the import edges whose target is in the repository."""
        return [edge for edge in self.imports if edge.target.table == FILE]

    @cached_property
    def referenced(self) -> list[int]:
        """Return the row of the referenced symbol, for each reference."""
        table = self._sections[References]
        return self._tree.symbol_rows(table.target_files, table.target_places)

    @cached_property
    def first_references(self) -> list[int]:
        """Return the row of each file's first reference, followed by the end of the table."""
        return starts_in(self._sections[References].sources, self._tree.size(FILE))

    def touching(self, node: Node, *, references: bool) -> list[Edge]:
        """Return the edges that start or end at a node."""
        imports = [] if node.table == SYMBOL else self._imports_by_end.get(node, [])
        return imports + list(map(self._reference, self._reference_rows(node))) if references else imports

    @cached_property
    def _imports_by_end(self) -> dict[Node, list[Edge]]:
        found = defaultdict(list)
        for edge in self.imports:
            found[edge.source].append(edge)
            if edge.target != edge.source:
                found[edge.target].append(edge)
        return found

    @cached_property
    def _references_by_target(self) -> dict[int, list[int]]:
        return grouped(self.referenced, range(len(self.referenced)))

    def _reference_rows(self, node: Node) -> Sequence[int]:
        if node.table == FILE:
            return range(self.first_references[node.row], self.first_references[node.row + 1])
        return self._references_by_target.get(node.row, []) if node.table == SYMBOL else []

    def _reference(self, row: int) -> Edge:
        table, target = self._sections[References], Node(SYMBOL, self.referenced[row])
        return Edge(Node(FILE, table.sources[row]), target, "references", table.weights[row])
