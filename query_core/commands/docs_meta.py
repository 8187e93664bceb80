from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import UNSET, UnsetType

from query_core.command import command
from query_core.context import Context
from query_core.contract.arguments import SnapshotArguments
from query_core.contract.results import Result
from query_core.dataset.documents import VIRTUAL_ROOT, Documents
from query_core.documents.contract import DocsResult, header, when
from query_core.documents.library import Library, library
from query_core.documents.words import top_terms

_MOST_VALUES = 200


class Community(Result, kw_only=True):
    community: int
    size: int
    label: str
    """The title of its document with the highest PageRank."""
    top_terms: list[str]


class DefaultRoot(Result, kw_only=True):
    path: str
    virtual: bool


class ValueCount(Result, kw_only=True):
    value: str
    count: int


class DocsMeta(DocsResult, kw_only=True):
    available: bool
    reason: Literal["schema", "not_computed"] | UnsetType = UNSET
    computed_at: str | None = None
    stale: bool = False
    """The graph is computed with its snapshot, and never lags behind it."""
    node_count: int = 0
    edge_count: int = 0
    communities: list[Community] = []
    default_root: DefaultRoot | None = None
    layout_skipped: int | UnsetType = UNSET
    """The documents that have no place, since a scene cannot hold them."""
    types: list[ValueCount] = []
    tags: list[ValueCount] = []
    statuses: list[ValueCount] = []
    """Here and in the two above: the 200 commonest."""


@command("docs.meta", "The Markdown link graph in figures: its size, communities, root, types, tags and statuses.")
def docs_meta(context: Context, args: SnapshotArguments) -> DocsMeta:
    snapshot = context.snapshot(args.snapshot)
    if Documents not in snapshot.sections:
        return DocsMeta(**header(snapshot), available=False, reason="schema")
    found = library(snapshot)
    if not found.has_graph:
        return DocsMeta(**header(snapshot), available=False, reason="not_computed")
    table, root = found.table, found.root
    return DocsMeta(
        **header(snapshot),
        available=True,
        computed_at=when(snapshot.record.time),
        node_count=found.count,
        edge_count=len(table.edge_sources),
        communities=_communities(found),
        default_root=None if root is None else DefaultRoot(path=found.path(root), virtual=root == VIRTUAL_ROOT),
        layout_skipped=found.graph.xs.count(None) or UNSET,
        types=_commonest(table.types),
        tags=_commonest(tag for tags in table.tags for tag in tags),
        statuses=_commonest(table.statuses),
    )


def _communities(found: Library) -> list[Community]:
    communities, terms = found.graph.communities, top_terms(found)
    sizes, leaders = Counter(communities), {communities[document]: document for document in reversed(found.by_rank)}
    return [
        Community(
            community=number, size=sizes[number], label=found.table.titles[leaders[number]], top_terms=terms[number]
        )
        for number in sorted(terms)
    ]


def _commonest(values: Iterable[str]) -> list[ValueCount]:
    """Letter case is ignored, as the filters ignore it."""
    spellings: dict[str, str] = {}
    counts = Counter(spellings.setdefault(value.casefold(), value) for value in values)
    ordered = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return [ValueCount(value=value, count=count) for value, count in ordered[:_MOST_VALUES]]
