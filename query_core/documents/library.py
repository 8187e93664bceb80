"""Gives access to a snapshot's documents and the links between them."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import repeat
from typing import Literal, NamedTuple

from query_core.dataset.documents import (
    NO_ROOT,
    VIRTUAL_ROOT,
    DocumentGraph,
    DocumentNavigation,
    Documents,
    DocumentTexts,
    Fault,
)
from query_core.errors import QueryError
from query_core.model.snapshot import Snapshot
from query_core.support.grouping import grouped
from query_core.support.ids import shown_path
from query_core.support.memoization import memoized

Direction = Literal["in", "out", "both"]


class LinkFault(NamedTuple):
    source: int | None
    """The document, or None for an entry in the navigation of a site's config."""
    file: int
    line: int
    target: str
    kind: Fault


class Library:
    """The documents of one snapshot. Each is identified by its index, and a virtual root by `VIRTUAL_ROOT`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.table = snapshot.sections[Documents]
        self.count = len(self.table.files)

    @property
    def has_graph(self) -> bool:
        return DocumentGraph in self.snapshot.sections

    @cached_property
    def graph(self) -> DocumentGraph:
        return self.snapshot.sections[DocumentGraph]

    @cached_property
    def texts(self) -> DocumentTexts | None:
        is_held = DocumentTexts in self.snapshot.sections
        return self.snapshot.sections[DocumentTexts] if is_held else None

    @cached_property
    def paths(self) -> list[str]:
        ids = self.snapshot.tree.files.ids
        return [shown_path(ids[file]) for file in self.table.files]

    @cached_property
    def outgoing(self) -> dict[int, list[int]]:
        return grouped(self.table.edge_sources, self.table.edge_targets)

    @cached_property
    def incoming(self) -> dict[int, list[int]]:
        return grouped(self.table.edge_targets, self.table.edge_sources)

    @cached_property
    def faults(self) -> list[LinkFault]:
        table, menus = self.table, self.navigation
        files = [table.files[source] for source in table.fault_sources]
        return [
            *map(LinkFault, table.fault_sources, files, table.fault_lines, table.fault_targets, table.fault_kinds),
            *map(LinkFault, repeat(None), menus.fault_files, menus.fault_lines, menus.fault_targets, menus.fault_kinds),
        ]

    @cached_property
    def navigation(self) -> DocumentNavigation:
        if DocumentNavigation in self.snapshot.sections:
            return self.snapshot.sections[DocumentNavigation]
        reason = "This snapshot was made without reading the navigation of sites. Export it again."
        return DocumentNavigation(unjudged=list(range(self.count)), unjudged_reasons=[reason] * self.count)

    @cached_property
    def by_rank(self) -> list[int]:
        ranks = self.graph.pageranks
        return sorted(range(self.count), key=lambda document: -ranks[document])

    @cached_property
    def updated(self) -> list[int | None]:
        """Return each document's date from its front matter, or else from its file's last commit."""
        history = self.snapshot.history
        return [
            history.last_change_time(file) if written is None and history else written
            for file, written in zip(self.table.files, self.table.updated, strict=True)
        ]

    @property
    def root(self) -> int | None:
        return None if self.table.root == NO_ROOT else self.table.root

    @cached_property
    def distances(self) -> dict[int, int]:
        """Map each document that the default root reaches to its distance. A site's navigation counts as one link."""
        if self.root is None:
            return {}
        return self.spread({self.root: 0} | {each: 1 for each in self.navigation.entries if each != self.root}, "out")

    def path(self, document: int) -> str:
        return self.table.virtual_root if document == VIRTUAL_ROOT else self.paths[document]

    def require(self, path: str, *, virtual: bool = False) -> int:
        if virtual and self.root == VIRTUAL_ROOT and path == self.table.virtual_root:
            return VIRTUAL_ROOT
        try:
            return self.paths.index(path)
        except ValueError:
            raise QueryError("not_found", f"The snapshot has no document {path!r}. `docs.find` lists them.") from None

    def targets(self, document: int) -> list[int]:
        return self.table.virtual_targets if document == VIRTUAL_ROOT else self.outgoing.get(document, [])

    def neighbours(self, document: int, direction: Direction) -> list[int]:
        if direction == "both":
            return sorted({*self.targets(document), *self.incoming.get(document, ())})
        return self.targets(document) if direction == "out" else self.incoming.get(document, [])

    def reach(self, start: int, direction: Direction, depth: int | None = None) -> dict[int, int]:
        """Map each document that `start` reaches to its distance, in breadth-first order."""
        return self.spread({start: 0}, direction, depth)

    def spread(self, starts: Mapping[int, int], direction: Direction, depth: int | None = None) -> dict[int, int]:
        """Do as `reach` does from several documents, which are given with their distances, nearest first."""
        distances, pending = dict(starts), list(starts)
        for document in pending:
            if distances[document] != depth:
                for neighbour in self.neighbours(document, direction):
                    if neighbour not in distances:
                        distances[neighbour] = distances[document] + 1
                        pending.append(neighbour)
        return distances

    def newest_first(self, documents: Iterable[int]) -> list[int]:
        """Sort documents by falling date. Those without a date come last."""
        return sorted(documents, key=lambda each: (self.updated[each] is None, -(self.updated[each] or 0), each))

    def is_isolated(self, document: int) -> bool:
        return document not in self.outgoing and document not in self.incoming


@memoized
def library(snapshot: Snapshot) -> Library:
    if Documents not in snapshot.sections:
        raise QueryError("not_computed", "This snapshot was made without reading Markdown. Export it again.")
    return Library(snapshot)
