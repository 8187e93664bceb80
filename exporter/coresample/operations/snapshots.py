"""Saves, pins and prunes the snapshots that the user keeps in the store."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from coresample.inputs.options import PIN_NAME, AnalysisOptions
from coresample.pipeline.run import analyse_repository
from coresample.store.cache import Cache
from coresample.store.schema import SCHEMA
from coresample.store.writer import StoreWriter, writing_store
from coresample.support.errors import bad_input, not_found
from coresample.support.progress import Progress
from query_core.dataset.manifest import Manifest
from query_core.dataset.record import SnapshotRecord
from query_core.errors import QueryError
from query_core.execution.context import find_snapshot

_SET_BY_EXPORTS = ("head", "base", "trend")
_UNNAMED = "saved"
_BY_AGENT = "saved by an agent"
"""This marks an agent's saves. It has spaces, so no pin can have the same name."""
KEPT_AGENT_SAVES = 50
"""Only this many are kept, because an agent saves after each edit and never prunes."""


class Pruned(NamedTuple):
    removed: list[int]
    kept: int


def save(
    path: Path, options: AnalysisOptions, name: str | None, progress: Progress, *, by_agent: bool = False
) -> list[SnapshotRecord]:
    """Analyse the working tree or a revision, and store the result after its baseline. Giving a name pins it."""
    if name is not None:
        _check_name(name)
    index = analyse_repository(path, options, progress)
    unnamed = _BY_AGENT if by_agent else _UNNAMED
    for snapshot in index.snapshots:
        snapshot.about = replace(snapshot.about, ref=name if name and snapshot is index.snapshots[-1] else unnamed)
    with writing_store(index.store) as store:
        store.describe_repository(index.project, index.workspace.location)
        records = [snapshot.record(store.save(snapshot)) for snapshot in index.snapshots]
        if name:
            store.set_ref(name, records[-1].id)
        store.remove(_agents_saves(store.manifest())[:-KEPT_AGENT_SAVES])
    return records


def pin(folder: Path, name: str, snapshot: str) -> int:
    _check_name(name)
    with _changing_existing(folder) as store:
        snapshot_id = find_snapshot(store.manifest(), snapshot.removeprefix("@")).id
        store.set_ref(name, snapshot_id)
    return snapshot_id


def unpin(folder: Path, name: str) -> None:
    _check_name(name)
    with _changing_existing(folder) as store:
        if not store.delete_ref(name):
            raise not_found(f"No snapshot is pinned as {name!r}.")


def prune(folder: Path, snapshots: list[str], *, cache: bool) -> Pruned:
    """Remove the named snapshots or, if none is named, those left by earlier exports and an agent's earlier saves."""
    with _changing_existing(folder) as store:
        manifest = store.manifest()
        named = {find_snapshot(manifest, snapshot.removeprefix("@")).id for snapshot in snapshots}
        if held := [name for name, snapshot_id in manifest.refs.items() if snapshot_id in named]:
            remedy = "The next export frees it." if held[0] in _SET_BY_EXPORTS else "`snapshot ref --delete` frees it."
            raise bad_input(f"Snapshot {manifest.refs[held[0]]} is pinned as {held[0]!r}. {remedy}")
        removed = sorted(named) or sorted(store.expired_snapshots(kept_exports=1) + _agents_saves(manifest)[:-1])
        store.remove(removed)
    if cache:
        Cache(folder).empty()
    return Pruned(removed, len(manifest.snapshots) - len(removed))


def _agents_saves(manifest: Manifest) -> list[int]:
    """Return the ids of an agent's saves that are not pinned, oldest first."""
    pinned = set(manifest.refs.values())
    return [record.id for record in manifest.snapshots if record.ref == _BY_AGENT and record.id not in pinned]


@contextmanager
def _changing_existing(folder: Path) -> Iterator[StoreWriter]:
    if not (folder / SCHEMA.file_name).exists():
        raise QueryError("missing_index", "Nothing is indexed yet. Run `coresample snapshot save`.")
    with writing_store(folder) as store:
        yield store


def _check_name(name: str) -> None:
    if name in _SET_BY_EXPORTS:
        raise bad_input(f"Exports set the name {name!r}. Choose another.")
    if not PIN_NAME.fullmatch(name):
        raise bad_input(f"A name starts with a letter, and goes on with letters, digits and _ . / -; not {name!r}.")
