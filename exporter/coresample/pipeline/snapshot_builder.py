"""Builds one snapshot: analyses a listing's files while history is read, and encodes the sections."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache, partial
from hashlib import sha256
from typing import Self

import msgspec
from msgspec.structs import replace

from coresample.enrich.documents.stage import document_sections
from coresample.enrich.history.completeness import without_history
from coresample.enrich.history.functions.edit_log import EditLog
from coresample.enrich.history.reader import HistoryReader, HistorySettings
from coresample.enrich.history.result_cache import HistoryResultCache
from coresample.enrich.history.stage import AddedHistory, HistoryStage
from coresample.enrich.language_servers.map_resolver import MapResolver
from coresample.extract.versions import INDEX_VERSION, source_fingerprint
from coresample.inputs.config.settings import Config
from coresample.inputs.files.content import ContentReader
from coresample.inputs.files.listing import Listing
from coresample.inputs.workspace import Workspace
from coresample.pipeline.code_sections import code_sections, inputs_section
from coresample.pipeline.completeness import completeness, source_gaps
from coresample.pipeline.duplicate_sections import DuplicatesStage
from coresample.pipeline.exposure_sections import exposure_sections
from coresample.pipeline.gate import as_options
from coresample.pipeline.plan import PlannedSnapshot
from coresample.pipeline.snapshot_cache import AnalysedCode, Sections, cached_code, keep_code, snapshot_key
from coresample.pipeline.unused_sections import unused_sections
from coresample.resolve.analysis import Analysis, analyse, read_facts, with_roles
from coresample.resolve.call_graph import CallGraph, merge_calls
from coresample.resolve.declarations.file_calls import declared_calls
from coresample.resolve.workers.calls_stage import CallsStage
from coresample.resolve.workers.extraction import Extraction
from coresample.resolve.workers.pool import ParserPool
from coresample.store.cache import Cache
from coresample.store.packed import PackedSnapshot, pack
from coresample.support.log import timed
from coresample.support.parallel import finished, wait_for
from coresample.support.progress import Progress
from query_core.dataset import columns
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.sections import Completeness, Inputs, PartCompleteness


@dataclass
class PendingSnapshot:
    """A snapshot that lacks its history until `join_history`, and its calls and `Completeness` until `join`."""

    packed: PackedSnapshot
    history: Future[AddedHistory]
    late_sections: Callable[[], Sections]

    def join_history(self) -> None:
        with timed("Waiting for the functions' history"):
            self.packed.sections |= wait_for(self.history).sections

    def join(self) -> None:
        """Wait for the calls, and add the remaining sections. This must happen before the builder closes."""
        late, history = self.late_sections(), wait_for(self.history)
        self.packed.sections |= history.sections | late
        complete = columns.decode(late[Completeness.name].encoded, Completeness)
        self.packed.add(replace(complete, history=history.coverage))


class SnapshotBuilder(ExitStack):
    """Holds the processes and caches that the snapshots of a run share. One config holds for all, so they compare."""

    def __init__(self, workspace: Workspace, config: Config, cache: Cache, progress: Progress) -> None:
        super().__init__()
        self._workspace = workspace
        self._config = config
        self._cache = cache
        self._progress = progress
        self.reader = self.enter_context(ContentReader(workspace))
        self._history: HistoryStage | None = None
        self.callback(lambda: self._history.close() if self._history else None)
        self._pool = ParserPool(workspace)
        self.callback(self._pool.close)
        self._cache.drop_old_versions(source_fingerprint())
        self._extraction = Extraction(self._pool, self._cache, progress)
        self._calls: CallsStage | None = CallsStage(self._pool, workspace, self._cache)
        self._duplicates = DuplicatesStage(self._cache)
        self._to_cache: dict[str, AnalysedCode] = {}

    def __enter__(self) -> Self:
        return self

    def start_history(self, settings: HistorySettings, *, functions: bool = True) -> None:
        """Start reading history on a thread. Without `functions`, only the files' history is read."""
        repository, cache, progress = self._workspace.repository, self._cache, self._progress
        assert repository
        log = EditLog(repository, self._pool, cache, progress) if functions else None
        source = HistoryReader(repository, settings, cache, progress)
        self.callback(source.close)
        results = HistoryResultCache(source, cache)
        self._history = HistoryStage(source, self._extraction, self.reader, log, results, progress)

    def leave_out_calls(self) -> None:
        self._calls = None

    def end_idle_parsers(self) -> None:
        self._pool.end_idle()

    def cache_snapshots(self) -> None:
        """Call this last, when other threads have compressed the sections."""
        for key, code in self._to_cache.items():
            keep_code(self._cache, key, code)

    def roles(self, listing: Listing) -> dict[str, str]:
        """Return each file's role by path. A later snapshot of the same listing parses nothing again."""
        facts = read_facts(listing, self._config, self._extraction, "Analysing files")
        files = with_roles(listing, self._config, facts, lambda path: self.reader.text(listing.files.get(path)))
        return {file.path: file.role for file in files}

    def start_snapshot(
        self,
        planned: PlannedSnapshot,
        listing: Listing,
        map_resolver: MapResolver | None = None,
        held_roles: Mapping[str, str] | None = None,
    ) -> PendingSnapshot:
        """Build all of a snapshot that needs no calls. The head must come first, and only it gives warnings."""
        ref, is_head, held = planned.ref, planned.ref == "head", held_roles or {}
        task = "Analysing files" if is_head else f"Analysing files changed since {(planned.commit or '')[:7]}"
        key = snapshot_key(listing, self._config, held) if self._calls and not map_resolver else None
        known = cached_code(self._cache, key) if key else None
        with timed(f"Parsing files ({ref})"):
            calls = None if known else self._calls
            analysis = analyse(listing, self._config, self._extraction, calls, self.reader, self._cache, task, held)
        graph = cache(partial(_call_graph, analysis, map_resolver))
        options = as_options(held) | (map_resolver.options(graph().calls) if map_resolver else {})
        code = known or self._early_code(analysis, options, ref)
        for warning in code.warnings if is_head else ():
            self._progress.warn(warning)
        record = SnapshotRecord(0, code.digest, ref, planned.commit, analysis.dirty, planned.time(), INDEX_VERSION, {})
        packed = PackedSnapshot(record, dict(code.early))
        with timed(f"Adding history ({ref})"):
            history = self._start_history(packed, analysis, planned.as_of)
        unused = cache(partial(_unused, analysis, self._config))
        if not known:
            with timed(f"Finding copies ({ref})"):
                code.early |= pack(*self._duplicates.sections(analysis.files))
            packed.sections |= code.early
            if not history.done():
                unused()  # This process would otherwise be idle.

        def late_sections() -> Sections:
            if not known:
                code.late = unused() | _call_sections(analysis, graph())
                if key and all(each and each.as_listed for each in (self.reader, self._extraction, self._calls)):
                    self._to_cache[key] = code
            return code.late

        return PendingSnapshot(packed, history, late_sections)

    def _early_code(self, analysis: Analysis, options: dict[str, str], ref: str) -> AnalysedCode:
        with timed(f"Resolving imports ({ref})"):
            warnings = list(analysis.links.warnings)
        with timed(f"Linking documents ({ref})"):
            documents = document_sections(analysis, self._config.docs, self._cache, warnings.append)
        inputs = inputs_section(analysis)
        inputs.options |= options
        with timed(f"Encoding sections ({ref})"):
            early = pack(
                inputs, source_gaps(analysis, self._workspace.repository), *code_sections(analysis), *documents
            )
        return AnalysedCode(digest_of([file.id for file in analysis.files], inputs), warnings, early)

    def _start_history(self, packed: PackedSnapshot, analysis: Analysis, as_of: int | None) -> Future[AddedHistory]:
        if self._history:
            return self._history.start(packed, analysis, as_of)
        return finished(AddedHistory({}, without_history("no_commits" if self._workspace.repository else "no_git")))


def _unused(analysis: Analysis, config: Config) -> Sections:
    with timed("Looking for unused code"):
        return pack(*unused_sections(analysis, config))


def _call_sections(analysis: Analysis, graph: CallGraph) -> Sections:
    """`PendingSnapshot.join` puts the history's own completeness in."""
    complete = completeness(analysis, graph, PartCompleteness("complete", [], []))
    return pack(graph.calls, graph.uses, complete, *exposure_sections(analysis, graph))


def _call_graph(analysis: Analysis, map_resolver: MapResolver | None) -> CallGraph:
    """Wait for value flow, and merge its result with those of the other resolvers."""
    paths = [file.path for file in analysis.files]
    declared = declared_calls(paths, analysis.links.bound)
    with timed("Waiting for calls"):
        results = [wait_for(analysis.value_flow_calls), declared]
    return merge_calls(paths, *results, *([map_resolver.resolve(analysis, results)] if map_resolver else []))


def digest_of(file_ids: list[str], inputs: Inputs) -> str:
    """Hash the snapshot's inputs. Results are left out."""
    return "s" + sha256(msgspec.msgpack.encode([file_ids, inputs])).hexdigest()[:32]
