"""Defines the arguments and results that the `docs.*` commands share."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType

from query_core.contract.arguments import Name, SnapshotArguments
from query_core.contract.optional import unless_none
from query_core.contract.results import Result
from query_core.dataset.documents import MOST_NODES, VIRTUAL_ROOT
from query_core.documents.library import Library
from query_core.errors import invalid_arguments
from query_core.model.snapshot import Snapshot
from query_core.support.formatting import iso_time

SCHEMA_VERSION = 1
MAX_EDGES = 20_000

Path = Annotated[str, Meta(min_length=1, description="A path from the top of the repository, with forward slashes.")]

_NO_PATH = re.compile(r"^[A-Za-z]:|\\|[\x00-\x1f\x7f-\x9f]|(^|/)(\.\.)?(/|$)")


class Filters(SnapshotArguments, kw_only=True):
    type: Name | None = None
    tag: Name | None = None
    status: Name | None = None

    def keeps(self, library: Library, document: int) -> bool:
        table = library.table
        return (
            is_one_of(self.type, [table.types[document]])
            and is_one_of(self.tag and self.tag.removeprefix("#"), table.tags[document])
            and is_one_of(self.status, [table.statuses[document]])
        )


class DocsResult(Result, kw_only=True):
    snapshot_id: int
    schema_version: int
    indexed_at: str | None
    """The snapshot's time. Null for a folder that is not in a git repository."""


class DocumentNode(Result, kw_only=True):
    id: int
    """A number that is valid only within one snapshot. Use the path to identify a document across snapshots."""
    path: str
    title: str
    type: str
    in_degree: int
    out_degree: int
    community: int | UnsetType = UNSET
    pagerank: float | UnsetType = UNSET
    x: int | UnsetType = UNSET
    y: int | UnsetType = UNSET
    distance: int | UnsetType = UNSET
    """The number of links from the requested centre or root, or else from the default root."""
    virtual: bool | UnsetType = UNSET
    updated: str | UnsetType | None = UNSET


class DocumentEdge(Result, kw_only=True):
    source: int
    target: int


class Subgraph(DocsResult, kw_only=True):
    nodes: list[DocumentNode]
    edges: list[DocumentEdge]
    truncated: bool
    reachable_count: int | UnsetType = UNSET
    unreachable_count: int | UnsetType = UNSET


def header(snapshot: Snapshot) -> dict[str, Any]:
    return {
        "snapshot_id": snapshot.record.id,
        "schema_version": SCHEMA_VERSION,
        "indexed_at": optional_time(snapshot.record.time),
    }


def optional_time(seconds: int | None) -> str | None:
    return None if seconds is None else iso_time(seconds)


def checked_path(argument: str, written: str) -> str:
    path = written.removeprefix("./")
    if _NO_PATH.search(path):
        raise invalid_arguments(f"{argument}: give a path from the top of the repository, such as docs/index.md")
    return path


def clamped(value: int, most: int) -> int:
    return max(1, min(value, most))


def is_one_of(wanted: str | None, held: Iterable[str]) -> bool:
    return wanted is None or wanted.casefold() in map(str.casefold, held)


def node(library: Library, document: int, distances: Mapping[int, int]) -> DocumentNode:
    path, distance = library.path(document), unless_none(distances.get(document))
    links_in, links_out = len(library.incoming.get(document, ())), len(library.targets(document))
    if document == VIRTUAL_ROOT:
        return DocumentNode(
            id=0, path=path, title=path, type="note", in_degree=0, out_degree=links_out, distance=distance, virtual=True
        )
    row = DocumentNode(
        id=document + 1,
        path=path,
        title=library.table.titles[document],
        type=library.table.types[document],
        in_degree=links_in,
        out_degree=links_out,
        distance=distance,
    )
    if library.has_graph:
        graph = library.graph
        row.community, row.pagerank = unless_none(graph.communities[document]), graph.pageranks[document] / 1e9
        row.x, row.y = unless_none(graph.xs[document]), unless_none(graph.ys[document])
    return row


def subgraph(library: Library, documents: list[int], distances: Mapping[int, int], *, cut: bool = False) -> Subgraph:
    """Present documents in the given order. If there are too many, keep a virtual root and the highest PageRanks."""
    ranks = library.graph.pageranks if library.has_graph else [0] * library.count

    def rank(document: int) -> tuple[int, bool, int]:
        """Return a sort key by falling PageRank. A tie prefers a linked document, as the layout does."""
        return (-(1 << 40) if document == VIRTUAL_ROOT else -ranks[document]), library.is_isolated(document), document

    kept = set(sorted(documents, key=rank)[:MOST_NODES] if len(documents) > MOST_NODES else documents)
    edges = [(source, target) for source in sorted(kept) for target in library.targets(source) if target in kept]
    truncated = cut or len(kept) < len(documents) or len(edges) > MAX_EDGES
    if len(edges) > MAX_EDGES:
        edges = sorted(sorted(edges, key=lambda edge: rank(edge[0])[0] + rank(edge[1])[0])[:MAX_EDGES])
    return Subgraph(
        **header(library.snapshot),
        nodes=[node(library, document, distances) for document in documents if document in kept],
        edges=[DocumentEdge(source=source + 1, target=target + 1) for source, target in edges],
        truncated=truncated,
    )
