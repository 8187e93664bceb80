from typing import Annotated

from msgspec import Meta

from query_core.documents.contract import Filters, Subgraph, subgraph
from query_core.documents.library import library
from query_core.execution.command import command
from query_core.execution.context import Context


class ClustersArguments(Filters, kw_only=True):
    community: Annotated[int, Meta(ge=0)] | None = None
    include_isolates: bool = False


@command("docs.clusters", "The documents and their links, laid out by community, the highest PageRank first.")
def docs_clusters(context: Context, args: ClustersArguments) -> Subgraph:
    docs = library(context.snapshot(args.snapshot))
    documents = [
        document
        for document in docs.by_rank
        if args.community in (None, docs.graph.communities[document])
        and (args.include_isolates or not docs.is_isolated(document))
        and args.keeps(docs, document)
    ]
    return subgraph(docs, documents, docs.distances)
