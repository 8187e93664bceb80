"""Carries out a run, from a repository and its options to snapshots and a dataset.

Resolving calls is the longest step, and runs in another process. Everything else about a snapshot is built meanwhile,
and for the last snapshot so is most of the dataset. `_Run.join` is where the run waits for it.
"""

from collections.abc import Mapping
from contextlib import ExitStack, suppress
from functools import lru_cache
from pathlib import Path
from typing import Self

from coresample.enrich.copy_changes import add_copy_changes
from coresample.enrich.coverage.stage import CoverageFiles
from coresample.enrich.history.reader import SETTING_FILES, HistorySettings
from coresample.enrich.history.timeline import Horizons, Timeline
from coresample.enrich.language_servers.map_resolver import MapResolver
from coresample.enrich.tool_findings.stage import ToolReports, update_tool_completeness
from coresample.inputs.config.project import identify
from coresample.inputs.files.listing import Listing, list_commit, list_disk
from coresample.inputs.files.uncommitted import uncommitted
from coresample.inputs.git.objects import MissingTreeError
from coresample.inputs.options import AnalysisOptions
from coresample.inputs.workspace import Workspace
from coresample.pipeline.configs import read_configs
from coresample.pipeline.gate import HiddenChanges, held_roles
from coresample.pipeline.plan import PlannedSnapshot, make_plan
from coresample.pipeline.snapshot_builder import PendingSnapshot, SnapshotBuilder
from coresample.pipeline.unmatched_patterns import PatternCheck
from coresample.publish.dataset.assembly import DatasetDraft, DatasetOptions
from coresample.publish.dataset.chunked import Dataset
from coresample.publish.dataset.run_result import RunResult
from coresample.store.cache import Cache
from coresample.store.location import default_store
from coresample.store.memory import loaded
from coresample.store.packed import PackedSnapshot
from coresample.support.log import timed
from coresample.support.progress import Progress
from query_core.dataset.sections import NoSource


def analyse_repository(
    path: Path, options: AnalysisOptions, progress: Progress, *, functions: bool = True
) -> RunResult:
    """Build the snapshots that the options ask for. Without `functions`, the functions' own history is left out."""
    with _Run(path, options, progress) as run:
        result = run.start(functions=functions)
        run.join(result)
    run.update_cache()
    return result


def analyse_imports(
    path: Path, options: AnalysisOptions, progress: Progress, *, with_unused: bool = False
) -> RunResult:
    """Build the snapshots without history, and without solving value flow. They are not fit to be stored."""
    with _Run(path, options, progress) as run:
        result = run.start_without_history_and_calls()
        if with_unused:
            run.join(result)
    run.update_cache()
    return result


def build_dataset(
    path: Path, options: AnalysisOptions, dataset_options: DatasetOptions, progress: Progress
) -> tuple[RunResult, Dataset]:
    """Build the snapshots, and also the dataset that may be given out."""
    with _Run(path, options, progress) as run:
        result = run.start(functions=True)
        progress.start("Writing")
        with timed("Redacting, and choosing source"):
            draft = DatasetDraft(result, dataset_options)
        run.join(result)
    with timed("Packing the dataset"):
        dataset = draft.finish()
    run.update_cache()
    return result, dataset


class _Run(ExitStack):
    def __init__(self, path: Path, options: AnalysisOptions, progress: Progress) -> None:
        super().__init__()
        self._options, self._progress = options, progress
        self._workspace = workspace = Workspace.at(path)
        if workspace.root and workspace.root != path.resolve():
            progress.warn(f"{path} is inside a repository, and all of that repository is analysed.")
        self._store = (options.store or default_store(workspace)).resolve()
        self._cache = Cache(self._store)
        self._tool_reports = ToolReports(options)
        self._coverage = CoverageFiles(options)
        with timed("Planning, and reading the config"):
            self._plan = plan = make_plan(workspace, options, self._store, self._cache)
            self._configs = read_configs(workspace, plan, options, progress.warn)
        self._builder = SnapshotBuilder(workspace, self._configs.in_force, self._cache, progress)
        self.push(self._builder)
        self._listing_of = lru_cache(maxsize=2)(self._list_commit)
        self._pending: PendingSnapshot | None = None

    def __enter__(self) -> Self:
        return self

    def start_without_history_and_calls(self) -> RunResult:
        self._builder.leave_out_calls()
        return self.start(functions=False, history=False)

    def start(self, *, functions: bool, history: bool = True) -> RunResult:
        """Build the snapshots, newest first. The last one to be built still lacks its calls."""
        plan, config, workspace = self._plan, self._configs.in_force, self._workspace
        with timed("Listing files"):
            head = self._list_head()

        def head_text(name: str) -> str | None:
            return self._builder.reader.text(head.files.get(name))

        map_resolver = self._map_resolver(head)
        if plan.read_timeline and history:
            texts = {name: head_text(name) or "" for name in SETTING_FILES}
            self._builder.start_history(self._history_settings(texts), functions=functions)
        snapshots = [plan.head.stored or self._start_snapshot(plan.head, head, map_resolver, self._held_roles(head))]
        for planned in reversed(plan.snapshots[:-1]):
            snapshots.insert(0, planned.stored or self._start_snapshot(planned, self._listing_of(planned.commit)))
        if self._pending:
            self._pending.join_history()
        self._builder.end_idle_parsers()
        for warning in PatternCheck(head, snapshots[-1], workspace.root, head_text).warnings(config):
            self._progress.warn(warning)
        self._add_no_source(snapshots)
        if plan.head.from_disk:
            snapshots[-1].add(*uncommitted(workspace, head, config.excludes, self._builder.reader))
        if not plan.head.stored:
            self._add_hidden_changes(head, snapshots)
        remote = workspace.repository.remote_url() if workspace.repository else None
        project = identify(config.name, remote, lambda name: None if name in head.untracked else head_text(name))
        with timed("Adding coverage"):
            self._coverage.attach(snapshots, workspace, config.excludes, self._progress)
        with timed("Comparing copied code"):
            add_copy_changes(snapshots, workspace, config.rules)
        secrets = self._tool_reports.attach(snapshots, workspace, self._progress)
        return RunResult(
            workspace, self._store, self._cache, project, config, snapshots, self._configs.changes, secrets
        )

    def join(self, result: RunResult) -> None:
        if self._pending:
            self._pending.join()
        for snapshot in result.snapshots:
            update_tool_completeness(snapshot)

    def update_cache(self) -> None:
        """A run that fails does not get here, as it has not used all that it needs."""
        self._builder.cache_snapshots()
        self._cache.evict()

    def _start_snapshot(
        self,
        planned: PlannedSnapshot,
        listing: Listing,
        map_resolver: MapResolver | None = None,
        held: Mapping[str, str] | None = None,
    ) -> PackedSnapshot:
        """Also join the previous snapshot. Joining sooner would wait idly, and later would hold more memory."""
        previous, self._pending = self._pending, self._builder.start_snapshot(planned, listing, map_resolver, held)
        if previous:
            previous.join()
        return self._pending.packed

    def _list_head(self) -> Listing:
        head = self._plan.head
        listing = (
            list_disk(self._workspace, head.commit, self._store) if head.from_disk else self._listing_of(head.commit)
        )
        self._tool_reports.leave_out_of(listing, self._workspace.root)
        return listing

    def _list_commit(self, commit: str | None) -> Listing:
        repository = self._workspace.repository
        return list_commit(repository, commit) if repository and commit else Listing(None)

    def _map_resolver(self, head: Listing) -> MapResolver | None:
        if not self._options.use_map:
            return None
        from coresample.enrich.language_servers.call_matching import load_map_resolver

        return load_map_resolver(self._workspace.root, head, self._configs.in_force, self._builder.reader)

    def _history_settings(self, texts: dict[str, str]) -> HistorySettings:
        plan, days, repository = self._plan, self._options.history_days, self._workspace.repository

        def read_timeline() -> tuple[Timeline, Horizons]:
            assert plan.read_timeline
            oldest = min(time for planned in plan.snapshots if (time := planned.time()) is not None)
            timeline = plan.read_timeline()
            return timeline, Horizons() if days is None else timeline.horizons(days, oldest)

        # A shallow clone gets no cache key, because it may be deepened and then has more behind the same commit.
        is_whole = repository and not repository.shallow
        dated = [(each.commit, each.as_of, each.stored and each.time()) for each in plan.snapshots]
        return HistorySettings(read_timeline, texts, f"{days} {dated}" if is_whole else None)

    def _held_roles(self, head: Listing) -> dict[str, str] | None:
        if self._options.rules_from != "base" or self._plan.base is None:
            return None
        base, builder = self._listing_of(self._plan.base.commit), self._builder
        return held_roles(head, base, builder.roles(head), builder.roles(base), builder.reader)

    def _add_no_source(self, snapshots: list[PackedSnapshot]) -> None:
        """Record the patterns in the snapshots, so that they also hold when those are served or exported later."""
        for snapshot, patterns in zip(snapshots, self._configs.no_source, strict=True):
            saved = loaded(snapshot, []).sections.get(NoSource)
            if configs := list(dict.fromkeys(map(tuple, [*(saved.configs if saved else ()), *patterns]))):
                snapshot.add(NoSource(list(map(list, configs))))

    def _add_hidden_changes(self, head: Listing, snapshots: list[PackedSnapshot]) -> None:
        plan, config, hidden = self._plan, self._configs.in_force, HiddenChanges()
        for planned in plan.snapshots[:-1] if config.exclude.patterns or head.links else ():
            with suppress(MissingTreeError):  # The commit of a saved snapshot may be gone.
                earlier = self._listing_of(planned.commit)
                hidden.add_vanished(head, earlier, config, self._builder.reader, is_base=planned is plan.base)
        if plan.base and not plan.base.stored and (base_config := self._configs.of_base):
            files = loaded(snapshots[-1], []).tree.files
            roles = dict(zip(files.ids, files.roles, strict=True))
            base = self._listing_of(plan.base.commit)
            hidden.add_reconfigured(head, base, roles, (config, base_config), self._builder.reader)
        snapshots[-1].add(
            *hidden.sections(next((each.about.digest for each in snapshots if each.about.ref == "base"), ""))
        )
