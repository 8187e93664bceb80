"""Caches whether each snapshot is stale, so that every call can afford to check."""

from pathlib import Path
from threading import Lock

from coresample.inputs.files.listing import list_disk
from coresample.inputs.git.status import read_status
from coresample.inputs.workspace import Workspace
from coresample.operations.open_source import SourceAt
from coresample.operations.verify.freshness import why_stale
from coresample.support.paths import system_path
from query_core.errors import QueryError


class Staleness:
    """Checks snapshots against the working tree, and hashes files again only after the tree's fingerprint changes."""

    def __init__(self, source: SourceAt) -> None:
        self._source = source
        self._lock = Lock()
        self._fingerprint: object = None
        self._notices: dict[int, str | None] = {}

    def notice(self, snapshot_id: int) -> str | None:
        """Return a warning for a stale snapshot, or None if it is fresh or there is no working tree."""
        try:
            workspace, store = self._source.repository()
            if workspace.root is None:
                return None
            with self._lock:
                if (fingerprint := _fingerprint(workspace, workspace.root, store)) != self._fingerprint:
                    self._fingerprint, self._notices = fingerprint, {}
                if snapshot_id not in self._notices:
                    self._notices[snapshot_id] = why_stale(self._source, snapshot_id)
                return self._notices[snapshot_id]
        except (QueryError, OSError) as error:
            why = error.message if isinstance(error, QueryError) else "The working tree cannot be read."
            return f"Snapshot {snapshot_id} may be stale. {why}"


def _fingerprint(workspace: Workspace, root: Path, store: Path) -> object:
    if workspace.repository is None:
        return list_disk(workspace, None, store).files
    status = read_status(workspace.repository)
    return (
        workspace.repository.commit_of("HEAD"),
        status,
        {path: _stamp(root / system_path(path)) for path in status.touched},
    )


def _stamp(file: Path) -> tuple[int, int, int] | None:
    try:
        found = file.lstat()
    except OSError:
        return None
    return found.st_size, found.st_mtime_ns, found.st_ctime_ns
