from typing import Annotated

from msgspec import Meta

from query_core.contract.arguments import SnapshotArguments
from query_core.documents.contract import Path, Subgraph, checked_path, clamped, subgraph
from query_core.documents.library import Direction, library
from query_core.execution.command import command
from query_core.execution.context import Context

_MAX_NODES = 1_500


class NeighborhoodArguments(SnapshotArguments, kw_only=True):
    center: Path
    depth: Annotated[int, Meta(description="Clamped to 1..3.")] = 1
    direction: Direction = "both"


@command("docs.neighborhood", "The documents within a few links of a given one, in breadth-first order.")
def docs_neighborhood(context: Context, args: NeighborhoodArguments) -> Subgraph:
    center, docs = checked_path("center", args.center), library(context.snapshot(args.snapshot))
    distances = docs.reach(docs.require(center), args.direction, clamped(args.depth, 3))
    return subgraph(docs, list(distances)[:_MAX_NODES], distances, cut=len(distances) > _MAX_NODES)
