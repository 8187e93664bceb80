from typing import Annotated

from msgspec import Meta

from query_core.command import command
from query_core.context import Context
from query_core.contract.arguments import SnapshotArguments
from query_core.documents.contract import Path, Subgraph, checked_path, clamped, subgraph
from query_core.documents.library import Direction, library

_MOST_NODES = 1_500


class NeighborhoodArguments(SnapshotArguments, kw_only=True):
    center: Path
    depth: Annotated[int, Meta(description="Clamped to 1..3.")] = 1
    direction: Direction = "both"


@command("docs.neighborhood", "The documents within a few links of one, in breadth-first order.")
def docs_neighborhood(context: Context, args: NeighborhoodArguments) -> Subgraph:
    center, found = checked_path("center", args.center), library(context.snapshot(args.snapshot))
    distances = found.reach(found.require(center), args.direction, clamped(args.depth, 3))
    return subgraph(found, list(distances)[:_MOST_NODES], distances, cut=len(distances) > _MOST_NODES)
