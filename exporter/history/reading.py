"""Reads a run's history on a thread, while files are parsed."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from hashlib import sha256
from threading import Event
from typing import NamedTuple

from exporter.git.repository import Repository
from exporter.history.rows import History
from exporter.history.timeline import Horizons, Timeline
from exporter.parallel import awaited
from exporter.progress import Cancellable, Progress
from exporter.store.cache import Cache

SETTING_FILES = MAILMAP, IGNORED_COMMITS = ".mailmap", ".git-blame-ignore-revs"


class HistorySettings(NamedTuple):
    read_timeline: Callable[[], tuple[Timeline, Horizons]]
    """Called only if history must be read, as a long timeline takes a while."""
    texts: dict[str, str]
    """Of the `SETTING_FILES`."""
    identity: str | None = None
    """Equal only where `read_timeline` gives the same. Without it, no snapshot's history is cached as a whole."""
    followed: frozenset[bytes] | None = None
    """The lineages of further files whose functions are followed. By default, those of the first snapshot."""


def hashed(texts: Mapping[str, str]) -> dict[str, bytes]:
    return {name: sha256(text.encode(errors="replace")).digest() if text else b"" for name, text in texts.items()}


@dataclass
class HistoryReader:
    repository: Repository
    settings: HistorySettings
    cache: Cache
    progress: Progress

    def __post_init__(self) -> None:
        self._abandoned = Event()
        self._thread = ThreadPoolExecutor(1)
        self._pending: Future[History] | None = None

    def start(self) -> Future[History]:
        self._pending = self._pending or self._thread.submit(self._read)
        return self._pending

    def history(self) -> History:
        """Raises `GitError`."""
        return awaited(self.start())

    def close(self) -> None:
        self._abandoned.set()
        self._thread.shutdown()

    def _read(self) -> History:
        return History.read(
            self.repository,
            *self.settings.read_timeline(),
            mailmap=self.settings.texts[MAILMAP],
            ignore_revs=self.settings.texts[IGNORED_COMMITS],
            cache=self.cache,
            progress=Cancellable(self._abandoned, self.progress),
        )
