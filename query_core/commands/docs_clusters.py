from typing import Annotated

from msgspec import Meta

from query_core.command import command
from query_core.context import Context
from query_core.documents.contract import Filters, Subgraph, subgraph
from query_core.documents.library import library


class ClustersArguments(Filters, kw_only=True):
    community: Annotated[int, Meta(ge=0)] | None = None
    include_isolates: bool = False


@command("docs.clusters", "The documents and their links, laid out by community, the highest PageRank first.")
def docs_clusters(context: Context, args: ClustersArguments) -> Subgraph:
    found = library(context.snapshot(args.snapshot))
    documents = [
        document
        for document in found.by_rank
        if args.community in (None, found.graph.communities[document])
        and (args.include_isolates or not found.is_isolated(document))
        and args.keeps(found, document)
    ]
    return subgraph(found, documents, found.distances)
