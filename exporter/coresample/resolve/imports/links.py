"""The results of linking imports across files."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from coresample.extract.languages.resolution import Resolver
from coresample.resolve.declarations.results import BoundFile

EdgeKind = Literal["imports", "re-exports"]


class ImportSite(Struct, frozen=True, order=True):
    """One of the import statements behind an edge."""

    start_line: int
    end_line: int
    type_only: bool
    deferred: bool
    implied: bool = False
    """Whether the language makes the target's names visible without any statement that asks for them."""
    for_tests: bool = False
    """Whether the statement belongs to the file's inline tests."""


class ImportEdge(Struct, frozen=True):
    """A dependency of a file. There is one edge for each source, target and kind."""

    source: str
    target: str
    """A path or, if `external` is set, an id such as `pypi:urllib3`."""
    external: bool
    kind: EdgeKind
    weight: int
    specifier: str
    sites: tuple[ImportSite, ...]


class MergedImports:
    """Collects one file's imports, and merges them into edges."""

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
    """A file's uses of a symbol that it imports. There is one for each source, target and symbol."""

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
    """The number of import statements in each state: `in_tree`, `outside` and `unresolved`."""
    warnings: list[str]
    resolvers: dict[str, Resolver] = field(compare=False)
    """The import resolver of each file whose calls are resolved by value flow."""
    bound: dict[str, BoundFile] = field(compare=False)
    """The binder's result for each of the other code files."""
    with_unknown_globs: set[str] = field(default_factory=set)
    """The files with a glob that is computed, starts at an unknown alias or matches nothing."""
