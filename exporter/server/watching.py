"""Indexes again when what an analysis reads has changed."""

from collections.abc import Callable
from pathlib import Path
from threading import Event, Thread
from typing import Literal, NamedTuple

import watchfiles

from exporter.config.files import config_texts
from exporter.export import store_index
from exporter.files.listing import list_disk
from exporter.indexing import build_index
from exporter.options import AnalysisOptions
from exporter.progress import Cancellable, Cancelled
from exporter.store.cache import Cache
from exporter.workspace import Workspace
from query_core.errors import QueryError

_QUIET_MS, _LONGEST_WAIT_MS, _TICK_MS = 150, 1500, 500
KEPT_CACHE_BYTES = 16 << 20


class Status(NamedTuple):
    state: Literal["watching", "indexing", "stale"]
    problem: str | None = None


class Watcher(Thread):
    """Make it before the first index, so that it misses no edit made meanwhile, and start it after."""

    def __init__(
        self, workspace: Workspace, store: Path, options: AnalysisOptions, tell: Callable[[Status], None]
    ) -> None:
        super().__init__()
        self._workspace = workspace
        self._store = store
        self._options = options
        self._tell = tell
        self._indexed: object = self._inputs()
        self.stopping = Event()
        self.status = Status("watching")

    def run(self) -> None:
        try:
            self._watch()
        except KeyboardInterrupt:  # Ctrl-C reached a parser process.
            pass
        except (OSError, RuntimeError, QueryError) as error:
            self._become(Status("stale", f"Changes are no longer followed: {_in_words(error)}"))

    def _watch(self) -> None:
        mark, named = Cache(self._store).mark(), None
        for changes in watchfiles.watch(
            *self._folders(),
            watch_filter=lambda _, path: not self._is_noise(Path(path)),
            step=_QUIET_MS,
            debounce=_LONGEST_WAIT_MS,
            rust_timeout=_TICK_MS,
            yield_on_timeout=True,
            stop_event=self.stopping,
            ignore_permission_denied=True,
        ):
            before, named = named, self._named_files()
            if changes or named != before:
                self._catch_up(mark)

    def _catch_up(self, mark: int) -> None:
        inputs = None
        try:
            inputs = self._inputs()
            if inputs == self._indexed:
                return
            self._indexed = inputs
            self._become(Status("indexing"))
            store_index(build_index(self._workspace.location, self._options, Cancellable(self.stopping)))
            Cache(self._store).trim(mark, KEPT_CACHE_BYTES)
            if self._inputs() != inputs:
                self._indexed = None  # It may have read either state, and the files may yet go back to the first.
            self._become(Status("watching"))
        except Cancelled:
            pass
        except Exception as error:
            self._indexed = inputs
            self._become(Status("stale", f"Indexing failed, so this is the last good index. {_in_words(error)}"))

    def _become(self, status: Status) -> None:
        if status != self.status and not self.stopping.is_set():
            self.status = status
            self._tell(status)

    def _inputs(self) -> object:
        """The listing is the analysis's own, so it leaves out what git ignores, the store and our reports."""
        workspace, options, repository = self._workspace, self._options, self._workspace.repository
        head, base = (
            repository.commit_of(revision) if repository and revision else None
            for revision in (options.rev or "HEAD", options.base)
        )
        files = list_disk(workspace, head, self._store).files if workspace.root and options.rev is None else None
        return head, base, files, config_texts(workspace, options.rules), self._named_files()

    def _named_files(self) -> list[tuple[int, int] | None]:
        """Those that the options name may lie anywhere, so they are looked at on every tick."""
        options = self._options
        return [_written(file) for file in (options.rules, *options.imports, *options.base_imports) if file]

    def _folders(self) -> list[Path]:
        """A linked working tree has its HEAD and its branches elsewhere."""
        location, repository = self._workspace.location, self._workspace.repository
        common = repository and repository.git.ask("rev-parse", "--git-common-dir")
        git_folder = (location / (common or "")).resolve()
        return [location] if git_folder.is_relative_to(location) else [location, git_folder]

    def _is_noise(self, path: Path) -> bool:
        return path.parent == self._store and ".sqlite" in path.name


def _written(file: Path) -> tuple[int, int] | None:
    try:
        found = file.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size


def _in_words(error: Exception) -> str:
    if isinstance(error, QueryError):
        return error.message
    return f"{error.strerror or error}." if isinstance(error, OSError) else f"It crashed with {type(error).__name__}."
