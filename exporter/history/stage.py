"""The history of one run: read on a thread while files are parsed, then added to each snapshot."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from hashlib import sha256
from threading import Event
from typing import NamedTuple, Self

from exporter.analysis.analysed import Analysis
from exporter.analysis.extraction import Extraction
from exporter.dataset.memory import loaded
from exporter.files.content import ContentReader
from exporter.git.program import GitError
from exporter.git.repository import Repository
from exporter.history.coverage import coverage_of, without_history
from exporter.history.functions.edit_log import EditLog
from exporter.history.functions.hottest import hottest_files
from exporter.history.functions.table import function_changes
from exporter.history.functions.tracks import Tracks
from exporter.history.functions.uncommitted import Place, committed_places
from exporter.history.moves import uncommitted_moves
from exporter.history.rows import History
from exporter.history.timeline import Horizons, Timeline
from exporter.packed import PackedSnapshot
from exporter.paths import decode_path
from exporter.progress import Cancellable, Progress
from exporter.store.cache import Cache
from query_core.dataset.sections import Coverage, HistoryInputs

SETTING_FILES = MAILMAP, IGNORED_COMMITS = ".mailmap", ".git-blame-ignore-revs"


class HistorySettings(NamedTuple):
    timeline: Timeline
    horizons: Horizons
    texts: dict[str, str]
    """Of the `SETTING_FILES`."""
    followed: frozenset[bytes] | None = None
    """The lineages of further files whose functions are followed. By default, those of the first snapshot."""


def hashed(texts: Mapping[str, str]) -> dict[str, bytes]:
    return {name: sha256(text.encode(errors="replace")).digest() if text else b"" for name, text in texts.items()}


@dataclass
class HistoryStage:
    repository: Repository
    read_settings: Callable[[], HistorySettings]
    """Called on the thread, as reading a long timeline takes a while."""
    extraction: Extraction
    reader: ContentReader
    edit_log: EditLog | None
    """Without it, no function is followed."""
    cache: Cache
    progress: Progress

    def __enter__(self) -> Self:
        self._abandoned = Event()
        self._thread = ThreadPoolExecutor(1)
        self._pending = self._thread.submit(self._read)
        return self

    def __exit__(self, *_: object) -> None:
        self._abandoned.set()
        self._thread.shutdown()

    def add_to(self, snapshot: PackedSnapshot, analysis: Analysis, as_of: int | None) -> Coverage:
        """The head comes first."""
        history, listing = self._pending.result(), analysis.listing
        if history is None:
            return without_history("history_unreadable")
        assert listing.commit
        moved_from = dict.fromkeys(listing.added, "") | uncommitted_moves(listing, self.reader)
        own = history.of(listing.commit, analysis.files, moved_from)
        snapshot.add(own.changes, own.authors, own.commit_log, own.lineages)
        for file, lives in zip(analysis.files, own.lives, strict=True):
            if len(lives) > 1 or moved_from.get(file.path):
                snapshot.former_paths[file.id] = {decode_path(life.path) for life in lives}
        timeline, horizons, texts, _ = self.settings
        snapshot.add(HistoryInputs(timeline.tip, sorted(timeline.cut_offs), *horizons, hashed(texts), as_of))
        if self.edit_log:
            committed = committed_places(analysis, moved_from, self.extraction)
            files = self._followed_files(snapshot, analysis, own.lineages.keys, committed)
            tracks = Tracks(history, own, horizons.functions)
            snapshot.add(function_changes(analysis, files, committed, tracks, self.edit_log))
        return coverage_of(own.changes, len(history.ignored.intersection(own.commits)))

    def _read(self) -> History | None:
        try:
            self.settings = self.read_settings()
            return History.read(
                self.repository,
                self.settings.timeline,
                self.settings.horizons.lines,
                mailmap=self.settings.texts[MAILMAP],
                ignore_revs=self.settings.texts[IGNORED_COMMITS],
                cache=self.cache,
                progress=Cancellable(self._abandoned, self.progress),
            )
        except GitError as error:
            self.progress.warn(error.message)
            return None

    def _followed_files(
        self, snapshot: PackedSnapshot, analysis: Analysis, keys: list[bytes], committed: Mapping[Place, Place | None]
    ) -> set[int]:
        """The hottest, and those that code was just moved into. An earlier snapshot adds the head's, to compare."""
        files = hottest_files(loaded(snapshot, []))
        moved_into = {path for (path, _), origin in committed.items() if origin}
        files.update(row for row, file in enumerate(analysis.files) if file.path in moved_into)
        if self.settings.followed is None:
            self.settings = self.settings._replace(followed=frozenset(keys[file] for file in files))
        return files.union(row for row, key in enumerate(keys) if key and key in (self.settings.followed or ()))
