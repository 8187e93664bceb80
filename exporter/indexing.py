"""From a repository and the options of a run to its snapshots."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from exporter.config.branches import config_to_judge_by
from exporter.config.project import identify
from exporter.config.settings import Config, load_config
from exporter.files.listing import Listing, list_commit, list_disk
from exporter.history.reading import SETTING_FILES, HistorySettings
from exporter.history.timeline import Horizons, Timeline
from exporter.importers.secrets import Secrets
from exporter.importers.stage import Imports
from exporter.indexer import Indexer
from exporter.options import AnalysisOptions
from exporter.packed import PackedSnapshot
from exporter.plan import Plan, Wanted, make_plan
from exporter.progress import Progress
from exporter.workspace import Workspace
from query_core.dataset.manifest import Project


@dataclass
class Index:
    workspace: Workspace
    store: Path
    project: Project
    config: Config
    snapshots: list[PackedSnapshot]
    """Oldest first. The last is the head."""
    rule_changes: list[str]
    secrets: Secrets


def build_index(path: Path, options: AnalysisOptions, progress: Progress, *, functions: bool = True) -> Index:
    """Without `functions`, the functions' own history is left out."""
    with indexing(path, options, progress, functions=functions) as index:
        return index


@contextmanager
def indexing(path: Path, options: AnalysisOptions, progress: Progress, *, functions: bool = True) -> Iterator[Index]:
    """Gives the index while its last calls are still being solved. After the block, no section is late."""
    workspace = Workspace.at(path)
    if workspace.root and workspace.root != path.resolve():
        progress.warn(f"{path} is inside a repository, and all of that repository is analysed.")
    repository, store = workspace.repository, (options.store or workspace.default_store()).resolve()
    imports = Imports(options)
    plan = make_plan(workspace, options, store)
    if options.rules_from:
        config, rule_changes = config_to_judge_by(workspace, plan, options)
    else:
        config, rule_changes = load_config(workspace, plan.head.commit, options.rules), []

    def listing(wanted: Wanted) -> Listing:
        if wanted.from_disk:
            return list_disk(workspace, wanted.commit, store)
        return list_commit(repository, wanted.commit) if repository and wanted.commit else Listing(None)

    with Indexer(workspace, config, store, progress, len(plan.snapshots)) as indexer:
        head = listing(plan.head)
        imports.leave_out_of(head, workspace.root)
        placer = None
        if options.use_map:
            from exporter.lsp.folding import fresh_maps, place_by_maps

            placer = partial(place_by_maps, fresh_maps(workspace.root, head, config, indexer.reader))

        def head_text(name: str) -> str | None:
            return indexer.reader.text(name, head.files.get(name))

        if plan.read_timeline:
            texts = {name: head_text(name) or "" for name in SETTING_FILES}
            indexer.start_history(_history_settings(workspace, plan, options.history_days, texts), functions=functions)
        snapshots = [indexer.snapshot(plan.head, head, placer)]
        for wanted in reversed(plan.snapshots[:-1]):
            snapshots.insert(0, indexer.snapshot(wanted, Listing(None) if wanted.stored else listing(wanted)))
            snapshots[1].wait()  # No sooner, so as not to wait idly. No later, so as not to hold every analysis.
        project = identify(config.name, repository.remote_url() if repository else None, head_text)
        secrets = imports.attach(snapshots, workspace, progress)
        yield Index(workspace, store, project, config, snapshots, rule_changes, secrets)
        snapshots[0].wait()


def _history_settings(workspace: Workspace, plan: Plan, days: int | None, texts: dict[str, str]) -> HistorySettings:
    oldest = min(wanted.time for wanted in plan.snapshots if wanted.time is not None)

    def read_timeline() -> tuple[Timeline, Horizons]:
        assert plan.read_timeline
        timeline = plan.read_timeline()
        return timeline, Horizons() if days is None else timeline.horizons(days, oldest)

    # A shallow clone may be deepened, and then has more behind the same commit.
    is_whole = workspace.repository and not workspace.repository.shallow
    return HistorySettings(read_timeline, texts, f"{plan.head.commit} {days} {oldest}" if is_whole else None)
