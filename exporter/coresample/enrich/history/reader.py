"""Reads the history on a background thread while files are being parsed."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from hashlib import sha256
from threading import Event
from typing import NamedTuple

from coresample.enrich.history.rows import History
from coresample.enrich.history.timeline import Horizons, Timeline
from coresample.inputs.git.repository import Repository
from coresample.store.cache import Cache
from coresample.support.parallel import wait_for
from coresample.support.progress import Cancellable, Progress

SETTING_FILES = MAILMAP, IGNORED_COMMITS = ".mailmap", ".git-blame-ignore-revs"


class HistorySettings(NamedTuple):
    read_timeline: Callable[[], tuple[Timeline, Horizons]]
    """A function that is called only if history must be read, because reading a long timeline is slow."""
    texts: dict[str, str]
    """The contents of the `SETTING_FILES`, by name."""
    identity: str | None = None
    """A cache key for the result of `read_timeline`. If it is None, whole histories are not cached."""
    followed: frozenset[bytes] | None = None
    """The lineages of extra files whose functions are traced. By default, those chosen for the first snapshot."""


def hash_texts(texts: Mapping[str, str]) -> dict[str, bytes]:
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
        """Wait for the history and return it. Raise `GitError` if it cannot be read."""
        return wait_for(self.start())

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
