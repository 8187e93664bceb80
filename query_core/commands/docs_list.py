from typing import Annotated

from msgspec import Meta

from query_core.contract.arguments import Name, Offset
from query_core.contract.results import Result
from query_core.documents.contract import DocsResult, Filters, clamped, header, is_one_of, optional_time
from query_core.documents.library import library
from query_core.execution.command import command
from query_core.execution.context import Context


class DocsListArguments(Filters, kw_only=True):
    relevance: Name | None = None
    offset: Offset = 0
    limit: Annotated[int, Meta(description="Clamped to 1..100.")] = 20


class ListedDocument(Result, kw_only=True):
    path: str
    title: str
    type: str
    relevance: str | None
    status: str
    tags: list[str]
    updated: str | None


class DocsList(DocsResult, kw_only=True):
    rows: list[ListedDocument]
    total: int


@command("docs.list", "Documents by type, tag, status or relevance, the newest first. Archived ones only on request.")
def docs_list(context: Context, args: DocsListArguments) -> DocsList:
    docs = library(context.snapshot(args.snapshot))
    table, updated = docs.table, docs.updated
    documents = [
        document
        for document in range(docs.count)
        if args.keeps(docs, document)
        and is_one_of(args.relevance, [table.relevances[document]])
        and (args.status or table.statuses[document] != "archived")
    ]
    rows = [
        ListedDocument(
            path=docs.paths[document],
            title=table.titles[document],
            type=table.types[document],
            relevance=table.relevances[document] or None,
            status=table.statuses[document],
            tags=list(table.tags[document]),
            updated=optional_time(updated[document]),
        )
        for document in docs.newest_first(documents)[args.offset :][: clamped(args.limit, 100)]
    ]
    return DocsList(**header(docs.snapshot), rows=rows, total=len(documents))
