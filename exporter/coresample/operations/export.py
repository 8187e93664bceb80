"""Exports a repository: analyses it, stores the snapshots, and writes the report."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from coresample.inputs.files.own_output import INDEX
from coresample.inputs.options import AnalysisOptions
from coresample.operations.open_source import read_export
from coresample.pipeline.run import build_dataset
from coresample.publish.dataset.assembly import AuthorsChoice, DatasetOptions
from coresample.publish.dataset.chunked import Dataset
from coresample.publish.dataset.older_datasets import with_credentials_masked
from coresample.publish.dataset.run_result import RunResult
from coresample.publish.dataset.source_text import SourceChoice
from coresample.publish.output import check_output, is_output_name, preparing, write_output
from coresample.store.writer import writing_store
from coresample.support.log import timed
from coresample.support.progress import Progress
from query_core.dataset.chunks import MANIFEST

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
    source_budget: int | str | None = None,
    authors: AuthorsChoice = "names",
    engine: bool = True,
) -> Exported:
    dataset_options = DatasetOptions(source, authors, source_budget)
    check_output(output, engine=engine)
    with preparing(output, engine=engine):
        run, chunks = build_dataset(path, options, dataset_options, progress)
    store_run(run)
    return write_export(chunks, output, progress, engine=engine)


def render(dataset: Path, output: Path, progress: Progress, *, engine: bool = True) -> Exported:
    """Write what `export` would have written, from a dataset or from another report or site."""
    check_output(output, engine=engine)
    chunks = Dataset(read_export(dataset))
    source = chunks.source
    listed = {name for record in source.manifest.snapshots for name in record.sections.values()}
    for name in listed.union(chunks) - {MANIFEST}:
        source.section(name)  # This finds damage now, before a reader does.
    return write_export(with_credentials_masked(chunks), output, progress, engine=engine)


def store_run(run: RunResult, keep: Sequence[int] = ()) -> list[int]:
    with timed("Storing the snapshots"), writing_store(run.store) as store:
        store.describe_repository(run.project, run.workspace.location)
        return store.add_export(run.snapshots, keep)


def write_export(chunks: Dataset, output: Path, progress: Progress, *, engine: bool = True) -> Exported:
    with timed("Writing the output"):
        size = write_output(output, chunks, engine=engine)
    if is_output_name(output) and size > _ATTACHMENT_LIMIT:
        progress.warn(
            "The file is over GitHub's 25 MB limit for attachments. "
            "A smaller `--source-budget` or `--trend`, `--source none` or `--no-engine` shrink it."
        )
    return Exported(output, size, chunks, engine)
