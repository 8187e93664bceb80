"""What linking finds out about the files together."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from exporter.binding.results import BoundFile
from exporter.languages.resolution import Resolver

EdgeKind = Literal["imports", "re-exports"]


class ImportSite(Struct, frozen=True, order=True):
    """One import statement behind an edge."""

    start_line: int
    end_line: int
    type_only: bool
    deferred: bool
    implied: bool = False
    """No statement asks for the target's names: the language puts them in sight."""


class ImportEdge(Struct, frozen=True):
    """Unique per source, target and kind."""

    source: str
    target: str
    """A path, or an id such as `pypi:urllib3` when `external`."""
    external: bool
    kind: EdgeKind
    weight: int
    specifier: str
    sites: tuple[ImportSite, ...]


class MergedImports:
    """One file's edges, as its imports are added."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._added: dict[tuple[str, EdgeKind, bool], list[tuple[str, ImportSite, int]]] = {}

    def add(
        self, target: str, kind: EdgeKind, specifier: str, site: ImportSite, weight: int, *, external: bool = False
    ) -> None:
        self._added.setdefault((target, kind, external), []).append((specifier, site, weight))

    def edges(self) -> Iterator[ImportEdge]:
        for (target, kind, external), added in sorted(self._added.items()):
            sites, weight = tuple(sorted({site for _, site, _ in added})), sum(weight for *_, weight in added)
            yield ImportEdge(self._source, target, external, kind, max(1, weight), added[0][0], sites)


class Reference(Struct, frozen=True):
    """A file's uses of a symbol that it imports. Unique per source, target and symbol."""

    source: str
    target: str
    symbol: str
    weight: int


class UnresolvedImport(Struct, frozen=True):
    source: str
    specifier: str
    line: int


@dataclass
class Links:
    edges: list[ImportEdge]
    references: list[Reference]
    unresolved: list[UnresolvedImport]
    import_counts: dict[str, int]
    """Written imports by state: `in_tree`, `outside` and `unresolved`."""
    warnings: list[str]
    resolvers: dict[str, Resolver] = field(compare=False)
    """For each file whose calls are placed by following values."""
    bound: dict[str, BoundFile] = field(compare=False)
    """For each of the other code files."""
