"""Reads the text that a file had in a snapshot, as long as the repository or the disk still has it."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from coresample.extract.languages import decode_source
from coresample.extract.languages.embedded.notebook import NOTEBOOK
from coresample.inputs.files.content import ContentReader, Location, size_limit
from coresample.inputs.git.objects import MissingTreeError, list_tree
from coresample.inputs.workspace import Workspace
from coresample.support.notebooks import holds_notebook
from coresample.support.paths import encode_path, system_path
from query_core.dataset.text import FileText, Origin
from query_core.support.ids import real_path

# Beyond this many files, listing the whole tree is cheaper than naming them.
_MOST_PATHS_NAMED = 8


Decoder = Callable[[str, bytes], str]


def _shown_text(path: str, data: bytes) -> str:
    return NOTEBOOK.decode(data) if holds_notebook(path) else decode_source(path, data)


def read_texts(
    workspace: Workspace, commit: str | None, hashes: Mapping[str, bytes], decoder: Decoder = _shown_text
) -> dict[str, FileText | str]:
    """Return the text with the given content hash for each file id, or the reason why it is not available."""
    paths = {file_id: real_path(file_id) for file_id in hashes}
    blobs: dict[str, str] = {}
    if workspace.repository and commit and paths:
        try:
            blobs = list_tree(
                workspace.repository, commit, *(paths.values() if len(paths) <= _MOST_PATHS_NAMED else ())
            ).blobs
        except MissingTreeError:
            blobs = {}  # The commit was rewritten and collected. The disk may still have the content.
    with ContentReader(workspace) as reader:
        return {
            file_id: _read(reader, workspace.root, path, blobs.get(path), hashes[file_id], decoder)
            for file_id, path in paths.items()
        }


def _read(
    reader: ContentReader, root: Path | None, path: str, blob: str | None, wanted: bytes, decoder: Decoder
) -> FileText | str:
    reason = ""
    for origin, location in _locations(root, path, blob):
        try:
            content = reader.read(location, size_limit(path))
        except OSError:
            reason = "unreadable"
            continue
        if content.sha256 == wanted:
            return FileText.whole(decoder(path, content.data), origin)
        reason = reason or "changed-since-snapshot"
    return reason or "unreadable"


def _locations(root: Path | None, path: str, blob: str | None) -> Iterator[tuple[Origin, Location]]:
    if blob:
        yield "commit", Location(blob)
    if root and (file := root / system_path(path)).resolve() == file and file.is_file():
        yield "worktree", Location("", encode_path(path))
