"""Makes snapshots: analyses a listing's files while history is read, and packs the sections."""

from collections.abc import Callable
from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path
from typing import Self

import msgspec

from exporter.analysis.analysed import Analysis, analyse
from exporter.analysis.calls_stage import CallsStage
from exporter.analysis.completeness import completeness
from exporter.analysis.extraction import Extraction
from exporter.analysis.pool import ParserPool
from exporter.analysis.tables import code_sections, inputs_section
from exporter.analysis.versions import INDEX_VERSION, extractor_fingerprint
from exporter.config.settings import Config
from exporter.files.content import ContentReader
from exporter.files.listing import Listing
from exporter.history.coverage import without_history
from exporter.history.functions.edit_log import EditLog
from exporter.history.reading import HistoryReader, HistorySettings
from exporter.history.remembered import RememberedHistory
from exporter.history.stage import HistoryStage
from exporter.lsp.placements import Placements
from exporter.markdown.stage import document_sections
from exporter.packed import PackedSnapshot
from exporter.plan import Wanted
from exporter.progress import Progress
from exporter.store.cache import Cache
from exporter.workspace import Workspace
from query_core.dataset.calls import Calls, Uses
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.sections import Completeness, Inputs


class Indexer(ExitStack):
    """What the snapshots of one run share. One config and one mailmap hold for all, so that they compare."""

    def __init__(
        self, workspace: Workspace, config: Config, cache_folder: Path, progress: Progress, snapshot_count: int = 1
    ) -> None:
        super().__init__()
        self._snapshot_count = snapshot_count
        self._workspace = workspace
        self._config = config
        self._cache = Cache(cache_folder)
        self._progress = progress
        self.reader = self.enter_context(ContentReader(workspace))
        self._pool = ParserPool(workspace)
        self.callback(self._pool.close)
        self._cache.drop_old_versions(extractor_fingerprint())
        self._extraction = Extraction(self._pool, self._cache, progress)
        self._calls = CallsStage(self._pool, self.reader, self._cache, snapshot_count)
        self._history: HistoryStage | None = None

    def __enter__(self) -> Self:
        return self

    def start_history(self, settings: HistorySettings, *, functions: bool = True) -> None:
        repository, cache, progress = self._workspace.repository, self._cache, self._progress
        assert repository
        log = EditLog(repository, self._pool, cache, progress) if functions else None
        source = HistoryReader(repository, settings, cache, progress)
        self.callback(source.close)
        remembered = RememberedHistory(source, cache, self._snapshot_count)
        self._history = HistoryStage(source, self._extraction, self.reader, log, remembered, progress)

    def snapshot(
        self, wanted: Wanted, listing: Listing, placer: Callable[[Analysis], Placements] | None = None
    ) -> PackedSnapshot:
        """The sections that need calls are late, and must be waited for before the indexer closes.

        The head comes first. `placer` gives the calls that a language server placed.
        """
        if wanted.stored:
            return wanted.stored
        is_head = wanted.ref == "head"
        task = "Analysing files" if is_head else f"Analysing files changed since {(wanted.commit or '')[:7]}"
        analysis = analyse(listing, self._config, self._extraction, self._calls, self.reader, task)
        for warning in analysis.links.warnings if is_head else ():
            self._progress.warn(warning)
        warn = self._progress.warn if is_head else Progress().warn
        documents = document_sections(analysis, self._config.docs, self._cache, warn)
        inputs = inputs_section(analysis)
        if placer:
            placements, graph = placer(analysis), analysis.call_graph
            graph.calls, graph.counts = placements.folded_into(graph.calls)
            inputs.options |= placements.options()
        digest = digest_of([file.id for file in analysis.files], inputs)
        about = SnapshotRecord(0, digest, wanted.ref, wanted.commit, analysis.dirty, wanted.time, INDEX_VERSION, {})
        snapshot = PackedSnapshot(about, {})
        snapshot.add(inputs, *code_sections(analysis), *documents)
        if self._history:
            coverage = self._history.add_to(snapshot, analysis, wanted.as_of)
        else:
            coverage = without_history("no_commits" if self._workspace.repository else "no_git")
        snapshot.add_late(Calls, lambda: analysis.call_graph.calls)
        snapshot.add_late(Uses, lambda: analysis.call_graph.uses)
        snapshot.add_late(Completeness, lambda: completeness(analysis, coverage))
        return snapshot


def digest_of(file_ids: list[str], inputs: Inputs) -> str:
    """Of what went in, and of nothing that came out."""
    return "s" + sha256(msgspec.msgpack.encode([file_ids, inputs])).hexdigest()[:32]
