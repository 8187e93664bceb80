"""Adds history to each snapshot.

An edit to a file changes neither the files' history nor that of the functions that were there before. So each is
cached as a whole.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from coresample.enrich.history.completeness import history_completeness, without_history
from coresample.enrich.history.former_paths import former_paths
from coresample.enrich.history.functions.edit_log import EditLog
from coresample.enrich.history.functions.hottest import hottest_files, top_ranked_files
from coresample.enrich.history.functions.table import TracedChanges, function_changes, trace_requests, trace_symbols
from coresample.enrich.history.functions.tracks import Tracks
from coresample.enrich.history.functions.uncommitted import SymbolKey, committed_origins
from coresample.enrich.history.reader import HistoryReader, hash_texts
from coresample.enrich.history.result_cache import HistoryResultCache
from coresample.enrich.history.rows import SnapshotHistory
from coresample.inputs.files.content import ContentReader
from coresample.inputs.files.moves import uncommitted_moves
from coresample.inputs.git.program import GitError
from coresample.resolve.analysis import Analysis
from coresample.resolve.workers.extraction import Extraction
from coresample.store.cache import key_part
from coresample.store.memory import loaded
from coresample.store.packed import PackedSection, PackedSnapshot
from coresample.support.paths import encode_path
from coresample.support.progress import Progress
from query_core.dataset.sections import HistoryInputs, Lineages, PartCompleteness


class _FileHistory(Struct):
    sections: dict[str, bytes]
    inputs: HistoryInputs
    coverage: PartCompleteness


@dataclass
class HistoryStage:
    source: HistoryReader
    extraction: Extraction
    reader: ContentReader
    edit_log: EditLog | None
    """If this is None, only the files' history is added, and not that of their functions."""
    result_cache: HistoryResultCache
    progress: Progress

    def __post_init__(self) -> None:
        self._followed = self.source.settings.followed
        self._has_warned = False
        if not self.result_cache.has_any():
            self.source.start()

    def add_to(self, snapshot: PackedSnapshot, analysis: Analysis, as_of: int | None) -> PartCompleteness:
        """Add the history sections, and return how complete they are. The head must come first."""
        extended = PackedSnapshot(snapshot.about, dict(snapshot.sections))
        try:
            coverage = self._extend(extended, analysis, as_of)
        except GitError as error:
            if not self._has_warned:
                self.progress.warn(error.message)
            self._has_warned = True
            return without_history("history_unreadable", self.source.repository.refetch_advice())
        snapshot.sections = extended.sections
        return coverage

    def _extend(self, snapshot: PackedSnapshot, analysis: Analysis, as_of: int | None) -> PartCompleteness:
        """Add the sections. This may raise `GitError` after it has added some of them."""
        commit, files = analysis.listing.commit, analysis.files
        assert commit
        moved_from = dict.fromkeys(analysis.listing.added, "") | uncommitted_moves(analysis.listing, self.reader)
        own = cache(lambda: self.source.history().of(commit, files, moved_from))
        identities = [
            (file.id, file.diffs_as_binary, encode_path(moved_from.get(file.path, file.path))) for file in files
        ]
        key = key_part(commit, identities)
        found = self.result_cache.get(
            key, _FileHistory, lambda: self._of_files(analysis, own(), moved_from), self._is_whole
        )
        if found.coverage.state == "unable":
            return found.coverage
        snapshot.sections |= {name: PackedSection(encoded) for name, encoded in found.sections.items()}
        snapshot.add(replace(found.inputs, as_of=as_of))
        if log := self.edit_log:
            committed = committed_origins(analysis, moved_from, self.extraction)
            sought = trace_requests(analysis, self._followed_files(snapshot, analysis, committed), committed)
            followed = self.result_cache.get(
                (key, sought),
                TracedChanges,
                lambda: trace_symbols(sought, commit, Tracks(self.source.history(), own()), log),
                is_whole=lambda: self._is_whole() and not log.has_failed,  # The parser may not fail on the next run.
            )
            snapshot.add(function_changes(analysis, followed))
        return found.coverage

    def _is_whole(self) -> bool:
        """Return whether no git object was missing. Otherwise nothing is cached, as it may be fetched later."""
        return not self.source.history().incomplete

    def _of_files(self, analysis: Analysis, own: SnapshotHistory, moved_from: Mapping[str, str]) -> _FileHistory:
        history = self.source.history()
        timeline, texts = history.timeline, self.source.settings.texts
        former = former_paths(history, own, analysis.files, moved_from)
        coverage = history_completeness(own, len(history.ignored.intersection(own.commits)))
        if own.commits and history.unread.issuperset(own.commits):
            coverage = without_history("history_unreadable", history.refetch_advice)
        of_commits = own.changes, own.authors, own.co_authors, own.commit_log, own.commit_kinds
        sections = (*of_commits, own.lineages, former, own.gaps)
        return _FileHistory(
            {each.name: PackedSection.of(each).encoded for each in sections if each},
            HistoryInputs(timeline.tip, sorted(timeline.cut_offs), *history.horizons, hash_texts(texts), None),
            coverage,
        )

    def _followed_files(
        self, snapshot: PackedSnapshot, analysis: Analysis, committed: Mapping[SymbolKey, SymbolKey | None]
    ) -> set[int]:
        """Return the top files and those that code was just moved into. An earlier snapshot adds the head's."""
        view = loaded(snapshot, [])
        files, keys = top_ranked_files(view) | hottest_files(view), view.sections[Lineages].keys
        moved_into = {path for (path, _), origin in committed.items() if origin}
        files.update(row for row, file in enumerate(analysis.files) if file.path in moved_into)
        if self._followed is None:
            self._followed = frozenset(keys[file] for file in files)
        return files.union(row for row, key in enumerate(keys) if key and key in self._followed)
