"""Works out which snapshots the options ask for."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from coresample.enrich.history.timeline import Timeline
from coresample.extract.versions import source_fingerprint
from coresample.inputs.config.dates import seconds_of
from coresample.inputs.git.commits import commit_time
from coresample.inputs.git.program import GitError
from coresample.inputs.git.repository import Repository
from coresample.inputs.options import AnalysisOptions, pin_in
from coresample.inputs.workspace import Workspace
from coresample.store.cache import Cache, key_part
from coresample.store.packed import PackedSnapshot
from coresample.store.reader import reading_store
from coresample.support.errors import bad_input, not_found, unavailable
from coresample.support.parallel import finished, in_background, wait_for
from query_core.execution.context import find_snapshot


@dataclass
class PlannedSnapshot:
    """A snapshot to make, or one to take from the store."""

    ref: str
    commit: str | None
    time: Callable[[], int | None] = lambda: None
    """Telling a wrong date takes the whole history. This waits for the thread that reads it."""
    from_disk: bool = False
    stored: PackedSnapshot | None = None
    as_of: int | None = None
    named_commit: str | None = None
    """For a base, the commit that the user named. `commit` is its merge base with the head."""


@dataclass
class Plan:
    snapshots: list[PlannedSnapshot]
    """The snapshots, oldest first. The last is the head."""
    read_timeline: Callable[[], Timeline] | None
    """This is None where there are no commits."""

    @property
    def head(self) -> PlannedSnapshot:
        return self.snapshots[-1]

    @property
    def base(self) -> PlannedSnapshot | None:
        return next((planned for planned in self.snapshots if planned.ref == "base"), None)


def make_plan(workspace: Workspace, options: AnalysisOptions, store: Path, results: Cache) -> Plan:
    repository = workspace.repository
    as_of = None if options.as_of is None else seconds_of(options.as_of)
    head = _pinned(options.rev, "head", store) or _head(workspace, options.rev)
    if as_of is not None:
        head.time, head.as_of = lambda: as_of, as_of
    read_timeline = cache(partial(Timeline.read, repository, head.commit)) if repository and head.commit else None

    base = _pinned(options.base, "base", store)
    if (options.trend or (options.base is not None and not base)) and not read_timeline:
        raise unavailable(f"{'--trend' if options.trend else '--base'} needs a git repository with commits.")
    earlier = [base] if base else []
    if repository and read_timeline and head.commit:
        if options.base is not None and not base:
            merge_base = repository.merge_base(options.base, head.commit)
            earlier.append(PlannedSnapshot("base", merge_base, named_commit=repository.require_commit(options.base)))
        earlier += _trend(read_timeline, options.trend, taken=[planned.commit for planned in earlier])
        _set_times(repository, [head, *earlier], read_timeline, results)
    if len(earlier) > 1:
        earlier.sort(key=lambda planned: planned.time() or 0)
    return Plan([*earlier, head], read_timeline)


def _trend(read_timeline: Callable[[], Timeline], count: int, taken: list[str | None]) -> list[PlannedSnapshot]:
    spread = read_timeline().spread_over_a_year(count) if count else []
    return [PlannedSnapshot("trend", commit) for commit in spread if commit not in taken]


def _set_times(
    repository: Repository, snapshots: list[PlannedSnapshot], read_timeline: Callable[[], Timeline], results: Cache
) -> None:
    """The first snapshot is the head. A stored snapshot keeps its time, and so does one that was given a date."""
    if not (undated := [planned for planned in snapshots if not planned.stored and planned.as_of is None]):
        return
    commits = [planned.commit for planned in (snapshots[0], *undated) if planned.commit]
    times = _snapshot_times(repository, commits, read_timeline, results)
    for planned in undated:
        planned.time = partial(lambda commit: wait_for(times)[commit], planned.commit or "")


def _snapshot_times(
    repository: Repository, commits: list[str], read_timeline: Callable[[], Timeline], results: Cache
) -> Future[dict[str, int]]:
    """Get each commit's time from the cache, or else on another thread."""
    key = f"times/{source_fingerprint()}/{key_part(commits)}"
    if not repository.shallow and (known := results.get([key])):
        return finished(msgspec.msgpack.decode(known[key], type=dict[str, int]))

    def read(commits: list[str]) -> dict[str, int]:
        try:
            times = dict(zip(commits, map(read_timeline().time_of, commits), strict=True))
        except GitError:  # An ancestor is missing. The history stage reports that.
            return {commit: commit_time(repository, commit) for commit in commits}
        if not repository.shallow:
            results.put({key: msgspec.msgpack.encode(times)})
        return times

    return in_background(read, commits)


def _head(workspace: Workspace, rev: str | None) -> PlannedSnapshot:
    repository = workspace.repository
    if repository is None and rev is not None:
        raise bad_input("--rev needs a git repository, and this is a plain folder.")
    if repository and (rev is not None or workspace.root is None):
        return PlannedSnapshot("head", repository.require_commit("HEAD" if rev is None else rev))
    return PlannedSnapshot("head", repository.commit_of("HEAD") if repository else None, from_disk=True)


def _pinned(revision: str | None, ref: str, store: Path) -> PlannedSnapshot | None:
    """Return the stored snapshot that a revision of the form `@NAME` names, or None for any other revision."""
    if (name := pin_in(revision)) is None:
        return None
    with reading_store(store) as reader:
        if reader is None:
            raise not_found(f"There is no snapshot {name!r}. `coresample snapshot save` makes one.")
        record = find_snapshot(reader.manifest(), name)
        return PlannedSnapshot(ref, record.commit, lambda: record.time, stored=reader.packed(replace(record, ref=ref)))
