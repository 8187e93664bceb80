from query_core.command import command
from query_core.context import Context
from query_core.contract.arguments import SnapshotArguments
from query_core.contract.results import Result
from query_core.documents.contract import DocsResult, Path, checked_path, header, when
from query_core.documents.library import library
from query_core.ids import file_id

_MOST_SOURCES = 200


class ReferencesArguments(SnapshotArguments, kw_only=True):
    path: Path


class ReferringDocument(Result, kw_only=True):
    path: str
    indexed_at: str | None
    title: str
    line: int
    """Of its first such link."""


class DocsReferences(DocsResult, kw_only=True):
    sources: list[ReferringDocument]
    """An empty list proves nothing about documents that were not indexed."""
    truncated: bool


@command(
    "docs.references", "The documents that link to a file of any kind, such as a source file that is about to move."
)
def docs_references(context: Context, args: ReferencesArguments) -> DocsReferences:
    path, found = checked_path("path", args.path), library(context.snapshot(args.snapshot))
    table, wanted = found.table, found.snapshot.tree.file_rows.get(file_id(path))
    links = zip(table.reference_sources, table.reference_files, table.reference_lines, strict=True)
    rows = sorted((found.paths[source], line, source) for source, file, line in links if file == wanted)
    indexed_at = when(found.snapshot.record.time)
    return DocsReferences(
        **header(found.snapshot),
        sources=[
            ReferringDocument(path=path, indexed_at=indexed_at, title=table.titles[source], line=line)
            for path, line, source in rows[:_MOST_SOURCES]
        ],
        truncated=len(rows) > _MOST_SOURCES,
    )
