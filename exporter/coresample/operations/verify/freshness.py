"""Decides whether a snapshot is stale, by the hashes of its files alone."""

from typing import NamedTuple

from coresample.extract.file_facts import is_own_output_at
from coresample.inputs.config.settings import Config, load_config
from coresample.inputs.files.content import ContentReader
from coresample.inputs.files.listing import Listing, list_disk
from coresample.inputs.workspace import Workspace
from coresample.operations.host_source import HostSource
from coresample.support.errors import unavailable
from query_core.commands.snapshot_freshness import Freshness
from query_core.contract.bounds import BoundedArguments, Bounds
from query_core.dataset.sections import Inputs
from query_core.execution.context import find_snapshot
from query_core.model.snapshot import Snapshot
from query_core.support.formatting import counted
from query_core.support.ids import file_id

_NAMED_FILES = 3


class Drift(NamedTuple):
    """The ids of the files in which the working tree differs from a snapshot."""

    changed: list[str]
    added: list[str]
    removed: list[str]


def drift(snapshot: Snapshot, workspace: Workspace, listing: Listing, config: Config) -> Drift:
    recorded = dict(zip(snapshot.tree.files.ids, snapshot.sections[Inputs].content_hashes, strict=True))
    now = {}
    with ContentReader(workspace) as reader:
        for path, location in listing.files.items():
            if not config.excludes(path):
                try:
                    content = reader.read(location)
                except OSError:
                    now[file_id(path)] = b""
                    continue
                if not is_own_output_at(path, content.data):
                    now[file_id(path)] = content.sha256
    changed = [name for name in recorded if name in now and now[name] != recorded[name]]
    return Drift(changed, sorted(now.keys() - recorded), sorted(recorded.keys() - now))


def freshness(source: HostSource, args: BoundedArguments) -> Freshness:
    with source.reading() as manifest:
        snapshot = Snapshot.load(source, find_snapshot(manifest, args.snapshot), [])
        workspace, store = source.repository()
        if workspace.root is None:
            raise unavailable("A bare repository has no working tree to compare with.")
        commit = workspace.repository.commit_of("HEAD") if workspace.repository else None
        config = load_config(workspace, commit)
        found = drift(snapshot, workspace, list_disk(workspace, commit, store), config)
        same_config = config.is_that_of(snapshot.sections[Inputs])
    bounds = Bounds(args)
    result = Freshness(
        snapshot_id=snapshot.record.id,
        fresh=same_config and not any(found),
        changed=bounds.rows("changed", found.changed, str),
        added=bounds.rows("added", found.added, str),
        removed=bounds.rows("removed", found.removed, str),
        config_changed=not same_config,
        commit=snapshot.record.commit,
        commit_now=commit,
        replayed="nothing",
        cuts=[],
    )
    return bounds.fitted(result)


def why_stale(source: HostSource, snapshot_id: int | None = None) -> str | None:
    """Return a sentence that says why, or None if the snapshot has the working tree's files, settings and history."""
    found = freshness(source, BoundedArguments(snapshot=snapshot_id, max_items=_NAMED_FILES))
    files = [*found.changed, *found.added, *found.removed]
    if total := len(files) + sum(cut.total - cut.kept for cut in found.cuts):
        names = ", ".join(files[:_NAMED_FILES] + ["…"] * (total > _NAMED_FILES))
        cause = f"the working tree differs in {counted(total, 'file')} ({names})"
    elif found.config_changed:
        cause = "the working tree differs in its settings"
    elif found.commit != found.commit_now:
        cause = "its files are those of the working tree, but its history is that of another commit"
    else:
        return None
    return f"Snapshot {found.snapshot_id} is stale: {cause}."
