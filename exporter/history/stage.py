"""Adds history to each snapshot.

An edit to a file changes neither the files' history nor that of the functions that were there before. So each is
remembered as a whole.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from exporter.analysis.analysed import Analysis
from exporter.analysis.extraction import Extraction
from exporter.dataset.memory import loaded
from exporter.files.content import ContentReader
from exporter.git.program import GitError
from exporter.history.coverage import coverage_of, without_history
from exporter.history.functions.edit_log import EditLog
from exporter.history.functions.hottest import hottest_files
from exporter.history.functions.table import Followed, follow, function_changes, sought_in
from exporter.history.functions.tracks import Tracks
from exporter.history.functions.uncommitted import Place, committed_places
from exporter.history.moves import uncommitted_moves
from exporter.history.reading import HistoryReader, hashed
from exporter.history.remembered import RememberedHistory
from exporter.history.rows import SnapshotHistory
from exporter.packed import PackedSection, PackedSnapshot
from exporter.paths import decode_path, encode_path
from exporter.progress import Progress
from exporter.store.cache import key_part
from query_core.dataset.sections import Coverage, HistoryInputs, Lineages


class _FileHistory(Struct):
    sections: dict[str, bytes]
    inputs: HistoryInputs
    former_paths: dict[str, list[bytes]]
    coverage: Coverage


@dataclass
class HistoryStage:
    source: HistoryReader
    extraction: Extraction
    reader: ContentReader
    edit_log: EditLog | None
    """Without it, no function is followed."""
    remembered: RememberedHistory
    progress: Progress

    def __post_init__(self) -> None:
        self._followed = self.source.settings.followed
        self._has_warned = False
        if not self.remembered.has_any():
            self.source.start()

    def add_to(self, snapshot: PackedSnapshot, analysis: Analysis, as_of: int | None) -> Coverage:
        """The head comes first."""
        extended = PackedSnapshot(snapshot.about, dict(snapshot.sections))
        try:
            coverage = self._extend(extended, analysis, as_of)
        except GitError as error:
            if not self._has_warned:
                self.progress.warn(error.message)
            self._has_warned = True
            return without_history("history_unreadable")
        snapshot.sections, snapshot.former_paths = extended.sections, extended.former_paths
        return coverage

    def _extend(self, snapshot: PackedSnapshot, analysis: Analysis, as_of: int | None) -> Coverage:
        """Raises `GitError`, and may have added some sections by then."""
        commit, files = analysis.listing.commit, analysis.files
        assert commit
        moved_from = dict.fromkeys(analysis.listing.added, "") | uncommitted_moves(analysis.listing, self.reader)
        own = cache(lambda: self.source.history().of(commit, files, moved_from))
        places = [(file.id, file.diffs_as_binary, encode_path(moved_from.get(file.path, file.path))) for file in files]
        key = key_part(commit, places)
        found = self.remembered.get(key, _FileHistory, lambda: self._of_files(analysis, own(), moved_from))
        snapshot.sections |= {name: PackedSection(encoded) for name, encoded in found.sections.items()}
        snapshot.former_paths |= {name: set(map(decode_path, paths)) for name, paths in found.former_paths.items()}
        snapshot.add(replace(found.inputs, as_of=as_of))
        if log := self.edit_log:
            committed = committed_places(analysis, moved_from, self.extraction)
            sought = sought_in(analysis, self._followed_files(snapshot, analysis, committed), committed)
            followed = self.remembered.get(
                (key, sought),
                Followed,
                lambda: follow(sought, commit, Tracks(self.source.history(), own()), log),
                is_whole=lambda: not log.has_failed,  # The parser may not fail on the next run.
            )
            snapshot.add(function_changes(analysis, followed))
        return found.coverage

    def _of_files(self, analysis: Analysis, own: SnapshotHistory, moved_from: Mapping[str, str]) -> _FileHistory:
        history = self.source.history()
        timeline, texts = history.timeline, self.source.settings.texts
        return _FileHistory(
            {
                each.name: PackedSection.of(each).encoded
                for each in (own.changes, own.authors, own.commit_log, own.lineages)
            },
            HistoryInputs(timeline.tip, sorted(timeline.cut_offs), *history.horizons, hashed(texts), None),
            {
                file.id: [life.path for life in lives]
                for file, lives in zip(analysis.files, own.lives, strict=True)
                if len(lives) > 1 or moved_from.get(file.path)
            },
            coverage_of(own.changes, len(history.ignored.intersection(own.commits))),
        )

    def _followed_files(
        self, snapshot: PackedSnapshot, analysis: Analysis, committed: Mapping[Place, Place | None]
    ) -> set[int]:
        """The hottest, and those that code was just moved into. An earlier snapshot adds the head's, to compare."""
        view = loaded(snapshot, [])
        files, keys = hottest_files(view), view.sections[Lineages].keys
        moved_into = {path for (path, _), origin in committed.items() if origin}
        files.update(row for row, file in enumerate(analysis.files) if file.path in moved_into)
        if self._followed is None:
            self._followed = frozenset(keys[file] for file in files)
        return files.union(row for row, key in enumerate(keys) if key and key in self._followed)
