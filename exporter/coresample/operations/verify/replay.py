"""Finds a snapshot's recorded inputs in the repository, and analyses them again with no cache."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from coresample.enrich.history.reader import SETTING_FILES, HistorySettings, hash_texts
from coresample.enrich.history.timeline import Horizons, Timeline
from coresample.enrich.language_servers.map_resolver import MapResolver
from coresample.extract.versions import versions
from coresample.inputs.config.settings import Config, load_config
from coresample.inputs.files.content import ContentReader
from coresample.inputs.files.listing import Listing, list_commit, list_disk
from coresample.inputs.git.commits import parents_first
from coresample.inputs.git.repository import Repository
from coresample.inputs.workspace import Workspace
from coresample.operations.verify.freshness import drift
from coresample.pipeline.gate import held_in
from coresample.pipeline.plan import PlannedSnapshot
from coresample.pipeline.snapshot_builder import SnapshotBuilder
from coresample.store.cache import Cache
from coresample.store.memory import loaded
from coresample.store.packed import PackedSnapshot
from coresample.support.progress import Progress
from query_core.dataset.sections import FunctionChanges, HistoryGaps, HistoryInputs, Inputs, Lineages
from query_core.errors import QueryError
from query_core.model.snapshot import Snapshot

# Why a replay is not attempted. docs/publishing.md lists every code.
OBSTACLES = {
    "other_version": "It was made by other versions of coresample or its grammars",
    "no_repository": "It was made from a git repository, and this is none",
    "missing_commit": "This clone lacks a commit that it was made from. Fetch all of the history",
    "uncommitted_content": "It holds uncommitted content that the files no longer have",
    "config_gone": "The config, mailmap or ignore list that it was made with is neither on disk nor in its commit",
    "history_unreadable": "Git could not read the history, then or now",
    "cancelled": "It was cancelled",
}


class NotAttempted(Exception):
    def __init__(self, code: str, detail: str = "") -> None:
        super().__init__(f"{OBSTACLES[code]}{f' ({detail})' if detail else ''}.")
        self.code = code


def replay(
    recorded: Snapshot, workspace: Workspace, store: Path, progress: Progress, beside: list[str | None]
) -> PackedSnapshot:
    """Build the snapshot again, or raise `NotAttempted`. A check may have used the config of a commit in `beside`."""
    inputs, commit = recorded.sections[Inputs], recorded.record.commit
    if other := [f"{name} {version}" for name, version in inputs.versions.items() if versions().get(name) != version]:
        raise NotAttempted("other_version", ", ".join(other))
    if commit and workspace.repository is None:
        raise NotAttempted("no_repository")
    if commit and HistoryInputs not in recorded.sections:
        raise NotAttempted("history_unreadable")
    run = recorded.sections[HistoryInputs] if commit else None
    planned = PlannedSnapshot("head", commit, lambda: recorded.record.time)
    timeline = None
    if workspace.repository and commit and run:
        timeline = _timeline(workspace.repository, commit, run)
        time = timeline.time_of(commit) if run.as_of is None else run.as_of
        planned.as_of, planned.time = run.as_of, lambda: time
    config = _config(inputs, workspace, [commit, run.tip, *beside] if run else [])
    listing = _listing(recorded, workspace, store, config)
    map_resolver = MapResolver.recorded(inputs.options, recorded.calls.table)
    with (
        TemporaryDirectory(prefix="coresample-") as empty,
        SnapshotBuilder(workspace, config, Cache(Path(empty)), progress) as builder,
    ):
        if timeline and run:
            horizons = Horizons(run.lines_since, run.functions_since)
            texts = _setting_texts(run, workspace, store, builder.reader)
            builder.start_history(HistorySettings(lambda: (timeline, horizons), texts, followed=_followed(recorded)))
        pending = builder.start_snapshot(planned, listing, map_resolver, held_in(inputs.options))
        pending.join()
    replayed = pending.packed
    if commit and (HistoryInputs.name not in replayed.sections or _gaps(recorded) != _gaps(loaded(replayed, []))):
        raise NotAttempted("history_unreadable")
    return replayed


def _gaps(snapshot: Snapshot) -> HistoryGaps | None:
    return snapshot.history.gaps if snapshot.history else None


def _timeline(repository: Repository, commit: str, run: HistoryInputs) -> Timeline:
    """Read history as far back as the snapshot did. A clone that has been deepened is cut off at the same commits."""
    if missing := [name for name in (commit, run.tip) if repository.commit_of(name) != name]:
        raise NotAttempted("missing_commit", missing[0][:12])
    now = Timeline.read(repository, run.tip)
    commits = now.commits | {
        name: replace(now.commits[name], parents=[]) for name in run.cut_offs if name in now.commits
    }
    behind = {name: commits[name] for name in parents_first(commits, run.tip)}
    if lost := [name for name in (commit, *run.cut_offs) if name not in behind]:
        raise NotAttempted("missing_commit", lost[0][:12])
    if shallower := sorted(now.cut_offs.intersection(behind).difference(run.cut_offs)):
        raise NotAttempted("missing_commit", f"the parents of {shallower[0][:12]}")
    return Timeline(run.tip, behind, set(run.cut_offs))


def _config(inputs: Inputs, workspace: Workspace, commits: list[str | None]) -> Config:
    committed = Workspace(None, workspace.repository)
    for source, commit in [(workspace, None), *((committed, commit) for commit in commits), (committed, None)]:
        with suppress(QueryError):  # A config that cannot be read is not the one that was used.
            if (config := load_config(source, commit)).is_that_of(inputs):
                return config
    raise NotAttempted("config_gone")


def _listing(recorded: Snapshot, workspace: Workspace, store: Path, config: Config) -> Listing:
    repository, commit = workspace.repository, recorded.record.commit
    if repository and commit and not recorded.record.dirty:
        return list_commit(repository, commit)
    if workspace.root is None or (repository and repository.commit_of("HEAD")) != commit:
        raise NotAttempted("uncommitted_content", "HEAD has moved")
    listing = list_disk(workspace, commit, store)
    if differing := [name for names in drift(recorded, workspace, listing, config) for name in names]:
        raise NotAttempted("uncommitted_content", ", ".join(differing[:3]))
    return listing


def _setting_texts(run: HistoryInputs, workspace: Workspace, store: Path, reader: ContentReader) -> dict[str, str]:
    def listings(repository: Repository) -> Iterator[Listing]:
        yield list_commit(repository, run.tip)
        if workspace.root:
            yield list_disk(workspace, repository.commit_of("HEAD"), store)

    for listing in listings(workspace.repository) if workspace.repository else ():
        texts = {name: reader.text(listing.files.get(name)) or "" for name in SETTING_FILES}
        if hash_texts(texts) == run.consulted:
            return texts
    raise NotAttempted("config_gone")


def _followed(recorded: Snapshot) -> frozenset[bytes]:
    """Return the lineages whose functions were traced. They include the hottest files of a newer snapshot."""
    if Lineages not in recorded.sections or FunctionChanges not in recorded.sections:
        return frozenset()
    return frozenset(
        map(recorded.sections[Lineages].keys.__getitem__, recorded.sections[FunctionChanges].measured_files)
    )
