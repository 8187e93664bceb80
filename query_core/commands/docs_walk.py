from typing import Annotated, Literal

from msgspec import Meta

from query_core.contract.arguments import SnapshotArguments
from query_core.contract.results import Result
from query_core.documents.contract import DocsResult, Path, checked_path, clamped, header, optional_time
from query_core.documents.library import Direction, library
from query_core.execution.command import command
from query_core.execution.context import Context

_DIRECTIONS: dict[str, Direction] = {"outgoing": "out", "incoming": "in", "both": "both"}


class WalkArguments(SnapshotArguments, kw_only=True):
    path: Path
    depth: Annotated[int, Meta(description="Clamped to 1..4.")] = 1
    direction: Literal["outgoing", "incoming", "both"] = "both"


class WalkedLink(Result, kw_only=True):
    source: str
    target: str
    """The target's path. For a link that is not resolved, the target as it is written."""
    resolved: bool


class WalkedDocument(Result, kw_only=True):
    path: str
    title: str
    type: str
    summary: str | None
    updated: str | None
    status: str
    tags: list[str]


class DocsWalk(DocsResult, kw_only=True):
    edges: list[WalkedLink]
    nodes: list[WalkedDocument]


@command(
    "docs.walk", "A document's links and backlinks, broken ones too, with a summary of each document that they touch."
)
def docs_walk(context: Context, args: WalkArguments) -> DocsWalk:
    path, docs = checked_path("path", args.path), library(context.snapshot(args.snapshot))
    depth, direction = clamped(args.depth, 4), _DIRECTIONS[args.direction]
    distances = docs.reach(docs.require(path), direction, depth)
    inner = {document: None for document, distance in distances.items() if distance < depth}
    paths, table = docs.paths, docs.table
    links: list[tuple[str, str, bool]] = []
    for document in inner:
        if direction != "in":
            links += [(paths[document], paths[target], True) for target in docs.targets(document)]
        if direction != "out":
            links += [(paths[source], paths[document], True) for source in docs.incoming.get(document, ())]
    for fault in docs.faults if direction != "in" else ():
        if fault.source is not None and fault.source in inner and fault.kind in ("missing_file", "ambiguous"):
            links.append((paths[fault.source], fault.target, False))
    return DocsWalk(
        **header(docs.snapshot),
        edges=[
            WalkedLink(source=source, target=target, resolved=is_resolved)
            for source, target, is_resolved in dict.fromkeys(links)
        ],
        nodes=[
            WalkedDocument(
                path=paths[document],
                title=table.titles[document],
                type=table.types[document],
                summary=(docs.texts.summaries[document] or None) if docs.texts else None,
                updated=optional_time(docs.updated[document]),
                status=table.statuses[document],
                tags=list(table.tags[document]),
            )
            for document in distances
        ],
    )
