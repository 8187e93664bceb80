"""Finds the source behind a path: a report, a site, a dataset, a store, or the repository that has one."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from coresample.inputs.files.bounded import read_stream
from coresample.inputs.files.own_output import CHUNK_FOLDER, INDEX, SNIFFED_BYTES, is_own_output, is_site
from coresample.inputs.workspace import Workspace
from coresample.operations.live_source import LiveSource
from coresample.publish.report.embedded import read_chunks
from coresample.publish.report.site import LARGEST_EXPORT
from coresample.store.location import default_store
from coresample.store.schema import SCHEMA
from coresample.support.errors import bad_input, io_failure
from query_core.dataset.chunks import ChunkSource
from query_core.dataset.diff import Diff
from query_core.dataset.file import SIGNATURE, read_dataset_file
from query_core.dataset.manifest import Manifest
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.source import Source
from query_core.dataset.text import FileText
from query_core.errors import QueryError


class SourceAt:
    """A source that opens on the first query, so that a failure to open is reported in the envelope like any other."""

    def __init__(self, path: Path, store: Path | None = None, rules: Path | None = None) -> None:
        self._path = path.absolute()
        self._store = store and store.absolute()
        self._rules = rules and rules.absolute()
        if _holds_site(self._path) and not self._is_exported_repository():
            self._path /= INDEX
        self.live = self._path.is_dir() or self._path.name == SCHEMA.file_name

    @contextmanager
    def reading(self) -> Iterator[Manifest]:
        with self._opened.reading() as manifest:
            yield manifest

    def section(self, name: str) -> bytes:
        return self._opened.section(name)

    def diff(self, head: SnapshotRecord, base: SnapshotRecord) -> Diff:
        return self._opened.diff(head, base)

    def text(self, record: SnapshotRecord, file_id: str, content_hash: bytes) -> FileText:
        return self._opened.text(record, file_id, content_hash)

    def repository(self) -> tuple[Workspace, Path]:
        """Return the repository and the folder of its store."""
        if not isinstance(self._opened, LiveSource):
            raise bad_input("This needs a repository, and not a report, a site or a dataset.")
        return self._opened.repository()

    def _is_exported_repository(self) -> bool:
        """A site that was written to the top of a repository does not hide its store."""
        if not (self._path / ".git").exists():
            return False
        return ((self._store or default_store(Workspace.at(self._path))) / SCHEMA.file_name).exists()

    @cached_property
    def _opened(self) -> Source:
        path = self._path.parent if self._path.name == SCHEMA.file_name else self._path
        if not self._path.exists():
            raise QueryError("missing_index", f"There is no report, dataset or repository {self._path.name!r}.")
        if not path.is_dir():
            return self._export()
        if (path / SCHEMA.file_name).exists():
            return LiveSource(path, None, self._rules)
        workspace = Workspace.at(path)
        return LiveSource(self._store or default_store(workspace), workspace, self._rules)

    def _export(self) -> ChunkSource:
        if self._rules:
            raise bad_input("An export keeps the rules that it was made with. Other rules need a repository.")
        return ChunkSource(read_export(self._path).__getitem__)


def _holds_site(folder: Path) -> bool:
    """Return whether a folder is a site, even one whose page is damaged or gone."""
    return is_site(folder) or (folder / CHUNK_FOLDER).is_dir()


def read_export(path: Path) -> Mapping[str, bytes]:
    """Read the dataset's chunks from a report, a site or a dataset file."""
    name, file = path.name, path / INDEX if _holds_site(path) else path
    if not file.exists() or file.is_dir():
        raise QueryError("missing_index", f"There is no report, site or dataset {name!r}.")
    try:
        with file.open("rb") as stream:
            if not is_own_output(stream.peek(SNIFFED_BYTES)):
                raise QueryError(
                    "corrupt_index", f"{name!r} is not a coresample report or dataset, or its start is damaged."
                )
            data = read_stream(stream, LARGEST_EXPORT, "Export it again as a site.")
        return read_dataset_file(data) if data.startswith(SIGNATURE) else read_chunks(data, file.parent)
    except OSError as error:
        raise io_failure(f"{name!r} cannot be read: {error.strerror}.") from error
