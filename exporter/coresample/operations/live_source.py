"""Lets the core read the store, together with the repository's current rules and its source text."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from coresample.inputs.config.locating import config_texts
from coresample.inputs.config.settings import Config, load_config
from coresample.inputs.workspace import Workspace
from coresample.store.reader import StoreReader, reading_store
from coresample.support.errors import unavailable
from query_core.dataset.diff import Diff
from query_core.dataset.manifest import Manifest, Project
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.source import NoText
from query_core.dataset.text import FileText
from query_core.errors import QueryError
from query_core.execution.context import find_snapshot
from query_core.model.snapshot import Snapshot


class LiveSource:
    """A source that reads the store. Without a workspace, it looks for the repository where the store last saw it.

    If `forgiving`, the last config that could be read holds while the one on disk is broken.
    """

    live = True

    def __init__(
        self, folder: Path, workspace: Workspace | None, rules_file: Path | None = None, *, forgiving: bool = False
    ) -> None:
        self._forgiving = forgiving
        self._last_config: tuple[object, Config] | None = None
        self._folder = folder
        self._workspace = workspace
        self._rules_file = rules_file
        self._query = threading.local()
        self._last_diff: tuple[object, Diff] | None = None

    @contextmanager
    def reading(self) -> Iterator[Manifest]:
        with reading_store(self._folder) as store:
            if store is None:
                yield Manifest(project=Project("repository"), snapshots=[], refs={}, rules=[])
                return
            if self._workspace is None and (location := store.location()) and location.is_dir():
                self._workspace = Workspace.at(location)
            manifest = self._manifest(store)
            commit = find_snapshot(manifest, None).commit if manifest.snapshots else None
            config = self._config(commit)
            manifest.rules, manifest.waivers = config.rules, config.waivers
            self._query.store, self._query.config = store, config
            yield manifest

    def _manifest(self, store: StoreReader) -> Manifest:
        return store.manifest()

    def _config(self, commit: str | None) -> Config:
        workspace, last = self._workspace or Workspace(None, None), self._last_config
        written = (workspace, commit, config_texts(workspace, self._rules_file))
        if last and last[0] == written:
            return last[1]
        try:
            config = load_config(workspace, commit, self._rules_file)
        except QueryError:
            if last and self._forgiving:
                return last[1]
            raise
        self._last_config = (written, config)
        return config

    def repository(self) -> tuple[Workspace, Path]:
        if self._workspace is None:
            with self.reading():
                pass
        if self._workspace is None:
            raise unavailable("The store's repository is no longer where it was.")
        return self._workspace, self._folder.resolve()

    def section(self, name: str) -> bytes:
        store: StoreReader = self._query.store
        return store.section(name)

    def diff(self, head: SnapshotRecord, base: SnapshotRecord) -> Diff:
        """The last diff is kept, because a reader asks for its files one by one."""
        from coresample.enrich.diff.reader import read_diff

        if self._workspace is None or not self._workspace.location.is_dir():
            raise NoText("no-git")
        config: Config = self._query.config
        last, asked = self._last_diff, (head, base, config.exclude)
        if last is None or last[0] != asked:
            now, then = (Snapshot.load(self, record, []) for record in (head, base))
            last = self._last_diff = asked, read_diff(self._workspace, now, then, config.excludes)
        return last[1]

    def text(self, record: SnapshotRecord, file_id: str, content_hash: bytes) -> FileText:
        from coresample.extract.texts import read_texts

        if self._workspace is None or not self._workspace.location.is_dir():
            raise NoText("no-source")
        found = read_texts(self._workspace, record.commit, {file_id: content_hash})[file_id]
        if isinstance(found, str):
            raise NoText(found)
        return found
