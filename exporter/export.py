"""An export: index the repository, fill the store, and write the report."""

from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from exporter.dataset.assembly import AuthorsChoice, assemble
from exporter.dataset.chunked import Dataset
from exporter.dataset.disclosure import holds_back_more
from exporter.dataset.source_text import SourceChoice
from exporter.errors import bad_input
from exporter.indexing import Index, indexing
from exporter.opening import read_export
from exporter.options import AnalysisOptions
from exporter.output import check_output, is_output_name, preparing, write_output
from exporter.progress import Progress
from exporter.report.site import INDEX
from exporter.store.writer import changing
from query_core.dataset.chunks import MANIFEST, ChunkSource
from query_core.errors import QueryError

_ATTACHMENT_LIMIT = 25_000_000


@dataclass
class Exported:
    path: Path
    size: int
    chunks: Dataset
    engine: bool

    @property
    def page(self) -> Path:
        return self.path if is_output_name(self.path) else self.path / INDEX


def export(
    path: Path,
    output: Path,
    options: AnalysisOptions,
    progress: Progress,
    *,
    source: SourceChoice = "windows",
    authors: AuthorsChoice = "names",
    engine: bool = True,
) -> Exported:
    for name, value, choices in (("source", source, SourceChoice), ("authors", authors, AuthorsChoice)):
        if value not in get_args(choices):
            raise bad_input(f"{name} must be one of {', '.join(get_args(choices))}; not {value!r}.")
    check_output(output, engine=engine)
    with preparing(output, engine=engine), indexing(path, options, progress) as index:
        progress.start("Writing")
        chunks = assemble(index, source, authors)
    store_index(index)
    return write_export(chunks, output, progress, engine=engine)


def render(dataset: Path, output: Path, progress: Progress, *, engine: bool = True) -> Exported:
    """What `export` would have written, from a dataset or from another report or site."""
    check_output(output, engine=engine)
    chunks = Dataset(read_export(dataset))
    source = chunks.source
    listed = {name for record in source.manifest.snapshots for name in record.sections.values()}
    for name in listed.union(chunks) - {MANIFEST}:
        source.section(name)  # Damage is found now, and not by a reader.
    return write_export(chunks, output, progress, engine=engine)


def store_index(index: Index) -> None:
    with changing(index.store) as store:
        store.describe_repository(index.project, index.workspace.location)
        store.add_export(index.snapshots)


def write_export(chunks: Dataset, output: Path, progress: Progress, *, engine: bool = True) -> Exported:
    is_file = is_output_name(output)
    leaves_more = not is_file and _previous_shows_more(output, chunks, engine=engine)
    size = write_output(output, chunks, engine=engine)
    if leaves_more:
        progress.warn(
            f"{output} keeps the previous export's chunks for open tabs, and they may hold source or names that this "
            "one leaves out. Run the same command again before you publish, and they are gone."
        )
    if is_file and size > _ATTACHMENT_LIMIT:
        progress.warn(
            "The file is over GitHub's 25 MB limit for attachments. "
            "`--source none`, a smaller `--trend` or `--no-engine` shrink it."
        )
    return Exported(output, size, chunks, engine)


def _previous_shows_more(site: Path, chunks: Dataset, *, engine: bool) -> bool:
    try:
        previous = ChunkSource(read_export(site).__getitem__)
        return not engine or holds_back_more(chunks.source, previous)
    except QueryError as error:
        return error.reason != "missing_index"
