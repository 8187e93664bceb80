from typing import Annotated, Literal

from msgspec import Meta

from query_core.command import command
from query_core.context import Context
from query_core.contract.arguments import SnapshotArguments
from query_core.dataset.documents import VIRTUAL_ROOT
from query_core.documents.contract import Path, Subgraph, checked_path, clamped, subgraph
from query_core.documents.library import library


class DiscoveryArguments(SnapshotArguments, kw_only=True):
    root: Path | None = None
    direction: Annotated[Literal["out", "both"], Meta(description="Ignored for the default root.")] = "out"
    max_depth: Annotated[int, Meta(description="Clamped to 1..8.")] = 8


@command("docs.discovery", "What a reader can reach from the root by following links, and how many documents are left.")
def docs_discovery(context: Context, args: DiscoveryArguments) -> Subgraph:
    root, found = args.root and checked_path("root", args.root), library(context.snapshot(args.snapshot))
    distances = found.reach(found.require(root, virtual=True), args.direction) if root else found.distances
    depth = clamped(args.max_depth, 8)
    result = subgraph(found, [document for document, distance in distances.items() if distance <= depth], distances)
    if distances:
        result.reachable_count = len(distances) - (VIRTUAL_ROOT in distances)
        result.unreachable_count = found.count - result.reachable_count
    return result
