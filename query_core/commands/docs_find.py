from typing import Annotated

from msgspec import Meta

from query_core.command import command
from query_core.context import Context
from query_core.contract.arguments import Name, SnapshotArguments
from query_core.contract.results import Result
from query_core.documents.contract import DocsResult, header, is_one_of, when
from query_core.documents.library import library


class DocsFindArguments(SnapshotArguments, kw_only=True):
    type: Name | None = None
    exclude_status: Name | None = None
    path_suffix: Annotated[Name | None, Meta(description="Literal: no character in it is a wildcard.")] = None


class FoundDocument(Result, kw_only=True):
    path: str
    updated: str | None


class DocsFound(DocsResult, kw_only=True):
    rows: list[FoundDocument]


@command("docs.find", "The paths of all documents that match, by path.")
def docs_find(context: Context, args: DocsFindArguments) -> DocsFound:
    found = library(context.snapshot(args.snapshot))
    table = found.table
    rows = [
        FoundDocument(path=path, updated=when(found.updated[document]))
        for document, path in enumerate(found.paths)
        if is_one_of(args.type, [table.types[document]])
        and not (args.exclude_status and is_one_of(args.exclude_status, [table.statuses[document]]))
        and path.endswith(args.path_suffix or "")
    ]
    return DocsFound(**header(found.snapshot), rows=sorted(rows, key=lambda row: row.path))
