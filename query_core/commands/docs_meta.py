from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import UNSET, UnsetType

from query_core.contract.arguments import SnapshotArguments
from query_core.contract.results import Result
from query_core.dataset.documents import VIRTUAL_ROOT, Documents
from query_core.documents.contract import DocsResult, header, optional_time
from query_core.documents.library import Library, library
from query_core.documents.words import top_terms
from query_core.execution.command import command
from query_core.execution.context import Context

_MAX_VALUES = 200


class Community(Result, kw_only=True):
    community: int
    size: int
    label: str
    """The title of the community's document with the highest PageRank."""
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
    """Always false, because the graph is computed together with its snapshot."""
    node_count: int = 0
    edge_count: int = 0
    communities: list[Community] = []
    default_root: DefaultRoot | None = None
    layout_skipped: int | UnsetType = UNSET
    """The number of documents without coordinates, because the layout has a maximum size."""
    types: list[ValueCount] = []
    tags: list[ValueCount] = []
    statuses: list[ValueCount] = []
    """The 200 most common statuses. `types` and `tags` have the same limit."""


@command("docs.meta", "The Markdown link graph in figures: its size, communities, root, types, tags and statuses.")
def docs_meta(context: Context, args: SnapshotArguments) -> DocsMeta:
    snapshot = context.snapshot(args.snapshot)
    if Documents not in snapshot.sections:
        return DocsMeta(**header(snapshot), available=False, reason="schema")
    docs = library(snapshot)
    if not docs.has_graph:
        return DocsMeta(**header(snapshot), available=False, reason="not_computed")
    table, root = docs.table, docs.root
    return DocsMeta(
        **header(snapshot),
        available=True,
        computed_at=optional_time(snapshot.record.time),
        node_count=docs.count,
        edge_count=len(table.edge_sources),
        communities=_communities(docs),
        default_root=None if root is None else DefaultRoot(path=docs.path(root), virtual=root == VIRTUAL_ROOT),
        layout_skipped=docs.graph.xs.count(None) or UNSET,
        types=_commonest(table.types),
        tags=_commonest(tag for tags in table.tags for tag in tags),
        statuses=_commonest(table.statuses),
    )


def _communities(docs: Library) -> list[Community]:
    communities, terms = docs.graph.communities, top_terms(docs)
    sizes, leaders = Counter(communities), {communities[document]: document for document in reversed(docs.by_rank)}
    return [
        Community(
            community=number, size=sizes[number], label=docs.table.titles[leaders[number]], top_terms=terms[number]
        )
        for number in sorted(terms)
    ]


def _commonest(values: Iterable[str]) -> list[ValueCount]:
    """Count the most common values. Letter case is ignored, as it is in the filters."""
    spellings: dict[str, str] = {}
    counts = Counter(spellings.setdefault(value.casefold(), value) for value in values)
    ordered = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return [ValueCount(value=value, count=count) for value, count in ordered[:_MAX_VALUES]]
