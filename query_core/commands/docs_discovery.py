from typing import Annotated, Literal

from msgspec import Meta

from query_core.contract.arguments import SnapshotArguments
from query_core.dataset.documents import VIRTUAL_ROOT
from query_core.documents.contract import Path, Subgraph, checked_path, clamped, subgraph
from query_core.documents.findability import findability
from query_core.documents.library import library
from query_core.execution.command import command
from query_core.execution.context import Context


class DiscoveryArguments(SnapshotArguments, kw_only=True):
    root: Path | None = None
    direction: Annotated[Literal["out", "both"], Meta(description="Ignored for the default root.")] = "out"
    max_depth: Annotated[int, Meta(description="Clamped to 1..8.")] = 8


@command("docs.discovery", "The documents that links lead to from the root, and how many cannot be reached.")
def docs_discovery(context: Context, args: DiscoveryArguments) -> Subgraph:
    root, docs = args.root and checked_path("root", args.root), library(context.snapshot(args.snapshot))
    distances = docs.reach(docs.require(root, virtual=True), args.direction) if root else docs.distances
    depth = clamped(args.max_depth, 8)
    result = subgraph(docs, [document for document, distance in distances.items() if distance <= depth], distances)
    if distances:
        result.reachable_count = len(distances) - (VIRTUAL_ROOT in distances)
        result.unreachable_count = docs.count - result.reachable_count if root else len(findability(docs).unreachable)
    return result
