"""Infers the renames that git could not detect, because the file's content is missing on one side."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from coresample.inputs.files.content import ContentReader, Location
from coresample.inputs.files.moves import moves_between
from coresample.inputs.git.changes import FileChange
from coresample.inputs.git.missing import ChangeLog
from coresample.inputs.git.repository import Repository
from coresample.inputs.workspace import Workspace
from coresample.support.paths import decode_path


def infer_renames(repository: Repository, log: ChangeLog) -> None:
    """Replace pairs of a deletion and an addition in `log` with renames.

    A missing version is judged by the file's version just before or after it. If that is missing too, a file is taken
    to have moved where exactly one deleted and one added file have its name.
    """
    edits = [change for commit in sorted(log.incomplete) for change in log.changes[commit] if change.missing]
    pairs = [(change.blobs, change.missing) for change in edits if change.blobs and all(change.blobs)]
    earlier = {new: old for (old, new), missing in pairs if old not in missing}
    later = {old: new for (old, new), missing in pairs if new not in missing}
    with ContentReader(Workspace(None, repository)) as reader:
        for commit in log.incomplete:
            _join_renames(log.changes[commit], earlier, later, reader)


def _join_renames(
    changes: list[FileChange], earlier: dict[str, str], later: dict[str, str], reader: ContentReader
) -> None:
    """Rewrite one commit's changes. `earlier` and `later` map a blob to the neighbouring version of its file."""
    added = {decode_path(change.path): change for change in changes if not change.before}
    deleted = {decode_path(change.path): change for change in changes if not change.after}
    if not added or not deleted or not any(change.missing for change in (added | deleted).values()):
        return
    new, old = _readable_versions(added, later), _readable_versions(deleted, earlier)
    moves = moves_between(new, old, reader)
    for last_parts in (1, 2):
        for path, source in _moves_by_name(added.keys() - moves, deleted.keys() - moves.values(), last_parts):
            if not (path in new and source in old):
                moves[path] = source
    joined = {path: _joined(deleted[source], added[path]) for path, source in moves.items()}
    renames = {change.after: change for change in joined.values() if change.missing}
    sources = {change.before for change in renames.values()}
    changes[:] = [renames.get(each.after, each) for each in changes if each.before not in sources]


def _moves_by_name(added: set[str], deleted: set[str], last_parts: int) -> list[tuple[str, str]]:
    """Pair each added path with the deleted one that ends in the same segments, if both are the only ones."""
    new, old = (_unique(paths, _path_ending(last_parts)) for paths in (added, deleted))
    return [(path, old[ending]) for ending, path in new.items() if ending in old]


def _readable_versions(changes: dict[str, FileChange], neighbours: dict[str, str]) -> dict[str, Location]:
    """Return a blob for each added or deleted file: its own, or a neighbouring version if its own is missing."""
    blobs = {
        path: neighbours.get(change.missing[0]) if change.missing else max(change.blobs or [""])
        for path, change in changes.items()
    }
    return {path: Location(blob) for path, blob in blobs.items() if blob}


def _path_ending(parts: int) -> Callable[[str], str]:
    return lambda path: "/".join(path.split("/")[-parts:])


def _unique(paths: Iterable[str], key: Callable[[str], str]) -> dict[str, str]:
    groups = defaultdict(list)
    for path in paths:
        groups[key(path)].append(path)
    return {name: group[0] for name, group in groups.items() if len(group) == 1}


def _joined(deleted: FileChange, added: FileChange) -> FileChange:
    return FileChange(deleted.before, added.after, missing=deleted.missing + added.missing)
