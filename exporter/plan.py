"""Works out which snapshots the options ask for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace

from exporter.config.dates import seconds_of
from exporter.errors import bad_input, not_found, unavailable
from exporter.git.commits import commit_time
from exporter.history.timeline import Timeline
from exporter.options import AnalysisOptions, pin_in
from exporter.packed import PackedSnapshot
from exporter.store.live import reading_store
from exporter.workspace import Workspace
from query_core.context import find_snapshot


@dataclass
class Wanted:
    """A snapshot to make, or one to take from the store."""

    ref: str
    commit: str | None
    time: int | None = None
    from_disk: bool = False
    stored: PackedSnapshot | None = None
    as_of: int | None = None


@dataclass
class Plan:
    snapshots: list[Wanted]
    """Oldest first. The last is the head."""
    read_timeline: Callable[[], Timeline] | None
    """None where there are no commits."""

    @property
    def head(self) -> Wanted:
        return self.snapshots[-1]


def make_plan(workspace: Workspace, options: AnalysisOptions, store: Path) -> Plan:
    repository = workspace.repository
    as_of = None if options.as_of is None else seconds_of(options.as_of)
    head = _pinned(options.rev, "head", store) or _head(workspace, options.rev)
    read_timeline = cache(partial(Timeline.read, repository, head.commit)) if repository and head.commit else None

    base = _pinned(options.base, "base", store)
    if (options.trend or (options.base is not None and not base)) and not read_timeline:
        raise unavailable(f"{'--trend' if options.trend else '--base'} needs a git repository with commits.")
    earlier = [base] if base else []
    if repository and read_timeline and head.commit:
        if options.base is not None and not base:
            earlier.append(Wanted("base", repository.merge_base(options.base, head.commit)))
        taken = {wanted.commit for wanted in earlier}
        spread = read_timeline().spread_over_a_year(options.trend) if options.trend else []
        earlier += [Wanted("trend", commit) for commit in spread if commit not in taken]
        for wanted in [*earlier, head]:
            if wanted.commit and not wanted.stored:
                wanted.time = commit_time(repository, wanted.commit)
    if as_of is not None:
        head.time = head.as_of = as_of
    return Plan([*sorted(earlier, key=lambda wanted: wanted.time or 0), head], read_timeline)


def _head(workspace: Workspace, rev: str | None) -> Wanted:
    repository = workspace.repository
    if repository is None and rev is not None:
        raise bad_input("--rev needs a git repository, and this is a plain folder.")
    if repository and (rev is not None or workspace.root is None):
        return Wanted("head", repository.require_commit("HEAD" if rev is None else rev))
    return Wanted("head", repository.commit_of("HEAD") if repository else None, from_disk=True)


def _pinned(revision: str | None, ref: str, store: Path) -> Wanted | None:
    """`@NAME` is a snapshot of the store, as it was saved."""
    if (name := pin_in(revision)) is None:
        return None
    with reading_store(store) as reader:
        if reader is None:
            raise not_found(f"There is no snapshot {name!r}. `coresample snapshot save` makes one.")
        record = find_snapshot(reader.manifest(), name)
        return Wanted(ref, record.commit, record.time, stored=reader.packed(replace(record, ref=ref)))
