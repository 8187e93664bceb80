"""Adds history to each snapshot.

An edit to a file changes neither the files' history nor that of the functions that were there before. So each is
cached as a whole.
"""

from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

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
from coresample.store.packed import PackedSection, PackedSnapshot, pack
from coresample.support.parallel import finished, in_background, wait_for
from coresample.support.paths import encode_path
from coresample.support.progress import Progress
from query_core.dataset.sections import HistoryInputs, Lineages, PartCompleteness


class _FileHistory(Struct):
    sections: dict[str, bytes]
    inputs: HistoryInputs
    coverage: PartCompleteness


class AddedHistory(NamedTuple):
    sections: dict[str, PackedSection]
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
        self._tracing: Future[AddedHistory] | None = None
        if not self.result_cache.has_any():
            self.source.start()

    def start(self, snapshot: PackedSnapshot, analysis: Analysis, as_of: int | None) -> Future[AddedHistory]:
        """Work out the files' history, and start tracing functions on another thread. The head must come first."""
        if self._tracing:
            wait_for(self._tracing)
        try:
            return self._start(snapshot, analysis, as_of)
        except GitError as error:
            return finished(self._unreadable(error))

    def close(self) -> None:
        """Wait for the tracing to stop, which it soon does once the parsers have been ended."""
        wait([self._tracing] if self._tracing else [])

    def _start(self, snapshot: PackedSnapshot, analysis: Analysis, as_of: int | None) -> Future[AddedHistory]:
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
            return finished(AddedHistory({}, found.coverage))
        sections = {name: PackedSection(encoded) for name, encoded in found.sections.items()}
        sections |= pack(replace(found.inputs, as_of=as_of))
        if (log := self.edit_log) is None:
            return finished(AddedHistory(sections, found.coverage))
        committed = committed_origins(analysis, moved_from, self.extraction)
        so_far = PackedSnapshot(snapshot.about, snapshot.sections | sections)
        sought = trace_requests(analysis, self._followed_files(so_far, analysis, committed), committed)

        def trace() -> TracedChanges:
            tracks = Tracks(self.source.history(), own())
            wait_for(analysis.value_flow_calls)  # The parsers' memory would otherwise add to that of the solver.
            return trace_symbols(sought, commit, tracks, log)

        def with_functions(make: Callable[[], TracedChanges]) -> AddedHistory:
            try:
                # A parser that failed may not fail on the next run.
                traced = self.result_cache.get(
                    (key, sought), TracedChanges, make, lambda: self._is_whole() and not log.has_failed
                )
            except GitError as error:
                return self._unreadable(error)
            return AddedHistory(sections | pack(function_changes(analysis, traced)), found.coverage)

        self._tracing = in_background(with_functions, trace)
        return self._tracing

    def _unreadable(self, error: GitError) -> AddedHistory:
        if not self._has_warned:
            self.progress.warn(error.message)
        self._has_warned = True
        return AddedHistory({}, without_history("history_unreadable", self.source.repository.refetch_advice()))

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
