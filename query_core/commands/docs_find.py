from typing import Annotated

from msgspec import Meta

from query_core.contract.arguments import Name, SnapshotArguments
from query_core.contract.results import Result
from query_core.documents.contract import DocsResult, header, is_one_of, optional_time
from query_core.documents.library import library
from query_core.execution.command import command
from query_core.execution.context import Context


class DocsFindArguments(SnapshotArguments, kw_only=True):
    type: Name | None = None
    exclude_status: Name | None = None
    path_suffix: Annotated[Name | None, Meta(description="Matched literally, without wildcards.")] = None


class FoundDocument(Result, kw_only=True):
    path: str
    updated: str | None


class DocsFound(DocsResult, kw_only=True):
    rows: list[FoundDocument]


@command("docs.find", "The paths of all documents that match the filters, in order.")
def docs_find(context: Context, args: DocsFindArguments) -> DocsFound:
    docs = library(context.snapshot(args.snapshot))
    table = docs.table
    rows = [
        FoundDocument(path=path, updated=optional_time(docs.updated[document]))
        for document, path in enumerate(docs.paths)
        if is_one_of(args.type, [table.types[document]])
        and not (args.exclude_status and is_one_of(args.exclude_status, [table.statuses[document]]))
        and path.endswith(args.path_suffix or "")
    ]
    return DocsFound(**header(docs.snapshot), rows=sorted(rows, key=lambda row: row.path))
