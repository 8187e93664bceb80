from query_core.contract.arguments import SnapshotArguments
from query_core.contract.results import Result
from query_core.documents.contract import DocsResult, Path, checked_path, header, optional_time
from query_core.documents.library import library
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.support.ids import file_id

_MAX_SOURCES = 200


class ReferencesArguments(SnapshotArguments, kw_only=True):
    path: Path


class ReferringDocument(Result, kw_only=True):
    path: str
    indexed_at: str | None
    title: str
    line: int
    """The line of the document's first link to the file."""


class DocsReferences(DocsResult, kw_only=True):
    sources: list[ReferringDocument]
    """The documents that link to the file. Documents that were not indexed may link to it too."""
    truncated: bool


@command(
    "docs.references", "The documents that link to a file of any kind, such as a source file that is about to move."
)
def docs_references(context: Context, args: ReferencesArguments) -> DocsReferences:
    path, docs = checked_path("path", args.path), library(context.snapshot(args.snapshot))
    table, wanted = docs.table, docs.snapshot.tree.file_rows.get(file_id(path))
    links = zip(table.reference_sources, table.reference_files, table.reference_lines, strict=True)
    rows = sorted((docs.paths[source], line, source) for source, file, line in links if file == wanted)
    indexed_at = optional_time(docs.snapshot.record.time)
    return DocsReferences(
        **header(docs.snapshot),
        sources=[
            ReferringDocument(path=path, indexed_at=indexed_at, title=table.titles[source], line=line)
            for path, line, source in rows[:_MAX_SOURCES]
        ],
        truncated=len(rows) > _MAX_SOURCES,
    )
