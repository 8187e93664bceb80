"""Watches the inputs of an analysis, and indexes again when they change."""

from collections.abc import Callable
from pathlib import Path
from threading import Event, Thread
from typing import Literal, NamedTuple

import watchfiles

from coresample.inputs.config.locating import config_texts
from coresample.inputs.files.listing import list_disk
from coresample.inputs.options import AnalysisOptions
from coresample.inputs.workspace import Workspace
from coresample.operations.watched_source import WatchedSource
from coresample.support.progress import Cancellable, Cancelled
from query_core.errors import QueryError

_QUIET_MS, _LONGEST_WAIT_MS, _TICK_MS = 150, 1500, 500


class Status(NamedTuple):
    state: Literal["watching", "indexing", "stale"]
    problem: str | None = None


class Watcher(Thread):
    """Keeps the store up to date. Create it before the first index, so that no edit is missed, and start it after."""

    def __init__(
        self, workspace: Workspace, store: Path, options: AnalysisOptions, on_status: Callable[[Status], None]
    ) -> None:
        super().__init__()
        self._workspace = workspace
        self._store = store
        self._options = options
        self._on_status = on_status
        self._indexed: object = self._inputs()
        self.source = WatchedSource(store, workspace, options)
        self.stopping = Event()
        self.status = Status("watching")

    def run(self) -> None:
        try:
            self._watch()
        except KeyboardInterrupt:  # Ctrl-C reached a parser process.
            pass
        except (OSError, RuntimeError, QueryError) as error:
            self._set_status(Status("stale", f"Changes are no longer followed: {_error_text(error)}"))

    def _watch(self) -> None:
        named = None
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
                self._catch_up()

    def _catch_up(self) -> None:
        inputs = None
        try:
            inputs = self._inputs()
            if inputs == self._indexed:
                return
            self._indexed = inputs
            self._set_status(Status("indexing"))
            self.source.analyse(self._workspace.location, Cancellable(self.stopping))
            if self._inputs() != inputs:
                self._indexed = None  # The index may reflect either state, so the next change must rebuild it.
            self._set_status(Status("watching"))
        except Cancelled:
            pass
        except Exception as error:
            self._indexed = inputs
            self._set_status(Status("stale", f"Indexing failed, so this is the last good index. {_error_text(error)}"))

    def _set_status(self, status: Status) -> None:
        if status != self.status and not self.stopping.is_set():
            self.status = status
            self._on_status(status)

    def _inputs(self) -> object:
        """Return a value that changes whenever an input of the analysis does.

        It uses the analysis's own file listing, which leaves out ignored files, the store and coresample's reports.
        """
        workspace, options, repository = self._workspace, self._options, self._workspace.repository
        head, base = (
            repository.commit_of(revision) if repository and revision else None
            for revision in (options.rev or "HEAD", options.base)
        )
        files = list_disk(workspace, head, self._store).files if workspace.root and options.rev is None else None
        return head, base, files, config_texts(workspace, options.rules), self._named_files()

    def _named_files(self) -> list[tuple[int, int] | None]:
        """Return the time and size of each file that the options name. These may be anywhere, so they are polled."""
        options = self._options
        reports = (*options.imports, *options.base_imports, *options.coverage, *options.base_coverage)
        return [_time_and_size(file) for file in (options.rules, *reports) if file]

    def _folders(self) -> list[Path]:
        """Return the folders to watch. A linked worktree keeps its HEAD and its branches outside its own folder."""
        location, repository = self._workspace.location, self._workspace.repository
        common = repository and repository.git.ask("rev-parse", "--git-common-dir")
        git_folder = (location / (common or "")).resolve()
        return [location] if git_folder.is_relative_to(location) else [location, git_folder]

    def _is_noise(self, path: Path) -> bool:
        return path.parent == self._store and ".sqlite" in path.name


def _time_and_size(file: Path) -> tuple[int, int] | None:
    try:
        found = file.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size


def _error_text(error: Exception) -> str:
    if isinstance(error, QueryError):
        return error.message
    return f"{error.strerror or error}." if isinstance(error, OSError) else f"It crashed with {type(error).__name__}."
