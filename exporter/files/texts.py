"""The text that a file had in a snapshot, for as long as the repository or the disk still has it."""

from collections.abc import Callable, Mapping
from pathlib import Path

from exporter.files.content import ContentReader, Location, decode_text
from exporter.git.objects import list_tree
from exporter.git.program import GitError
from exporter.paths import encode_path, system_path
from exporter.workspace import Workspace
from query_core.dataset.text import FileText, Origin
from query_core.ids import real_path

# Beyond this many files, listing the whole tree is cheaper than naming them.
_FEW = 8


def read_texts(
    workspace: Workspace,
    commit: str | None,
    hashes: Mapping[str, bytes],
    *,
    may_be_untracked: Callable[[str], bool] = bool,
) -> dict[str, FileText | str]:
    """For each file id, the text whose content hash is given, or the reason why it cannot be had."""
    paths = {file_id: real_path(file_id) for file_id in hashes}
    blobs: dict[str, str] = {}
    if workspace.repository and commit and paths:
        try:
            blobs = list_tree(workspace.repository, commit, *(paths.values() if len(paths) <= _FEW else ())).blobs
        except GitError:
            blobs = {}  # The commit was rewritten and collected. The disk may still have the content.
    with ContentReader(workspace) as reader:
        return {
            file_id: _read(reader, workspace.root, path, blobs.get(path), hashes[file_id])
            for file_id, path in paths.items()
            if path in blobs or may_be_untracked(path)
        }


def _read(reader: ContentReader, root: Path | None, path: str, blob: str | None, wanted: bytes) -> FileText | str:
    places: dict[Origin, Location] = {"commit": Location(blob)} if blob else {}
    if root and (file := root / system_path(path)).resolve() == file and file.is_file():
        places["worktree"] = Location("", encode_path(path))
    reason = "changed-since-snapshot" if places else "unreadable"
    for origin, location in places.items():
        try:
            content = reader.read(location)
        except OSError:
            reason = "unreadable"
            continue
        if content.sha256 == wanted:
            return FileText.whole(decode_text(path, content.data), origin)
    return reason
