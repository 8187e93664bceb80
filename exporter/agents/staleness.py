"""Remembers whether a snapshot is stale, so that it can be asked on every call."""

from pathlib import Path
from threading import Lock

from exporter.evidence.freshness import why_stale
from exporter.files.listing import list_disk
from exporter.git.status import read_status
from exporter.opening import SourceAt
from exporter.paths import system_path
from exporter.workspace import Workspace
from query_core.errors import QueryError


class Staleness:
    """Files are hashed again only after the working tree's fingerprint has moved."""

    def __init__(self, source: SourceAt) -> None:
        self._source = source
        self._turn = Lock()
        self._fingerprint: object = None
        self._notices: dict[int, str | None] = {}

    def notice(self, snapshot_id: int) -> str | None:
        """None for a fresh snapshot, and where there is no working tree."""
        try:
            workspace, store = self._source.repository()
            if workspace.root is None:
                return None
            with self._turn:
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
