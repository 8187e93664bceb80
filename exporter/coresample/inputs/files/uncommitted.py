"""Records how a working tree differs from its commit, in git's terms, and reads that content again later."""

import hashlib
import os
import stat
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from coresample.inputs.files.content import ContentReader, Location, size_limit
from coresample.inputs.files.listing import Listing
from coresample.inputs.git.repository import Repository
from coresample.inputs.git.tree_diff import Entry, blob_id, tree_entries
from coresample.inputs.workspace import Workspace
from coresample.support.paths import decode_path, encode_path, system_path
from query_core.dataset.diff import EXECUTABLE, REGULAR, SUBMODULE, SYMLINK, TOO_LARGE, Uncommitted
from query_core.support.ids import file_id

_GONE = Entry("", "")


def uncommitted(
    workspace: Workspace, listing: Listing, excludes: Callable[[str], bool], reader: ContentReader
) -> list[Uncommitted]:
    """Return the section for the listing of a working tree, or nothing if that equals its commit."""
    repository, root = workspace.repository, workspace.root
    if not (repository and root and (listing.touched or ".gitmodules" in listing.files)):
        return []
    tree = _WorkingTree(repository, root, listing, reader)
    # Neither git nor the snapshot lists a file that is both untracked and excluded.
    paths = listing.touched - {path for path in listing.untracked & listing.added if excludes(path)}
    entries = {path: tree.entry(path) for path in paths} | tree.submodules()
    changed = {file_id(path): entry for path, entry in entries.items() if entry != tree.committed.get(path, _GONE)}
    ids = sorted(changed)
    return [Uncommitted(ids, [changed[each].mode for each in ids], [changed[each].blob for each in ids])] if ids else []


def read_uncommitted(root: Path, path: str, entry: Entry, hash_name: str) -> bytes | str:
    """Return the content of an entry from the working tree, or the reason why it cannot be had."""
    file = root / system_path(path)
    with suppress(OSError):
        if file.parent.resolve() == file.parent and file.is_symlink() == (entry.mode == SYMLINK):
            if entry.mode != SYMLINK and file.is_file() and file.stat().st_size > size_limit(path):
                return TOO_LARGE
            data = _target(file) if entry.mode == SYMLINK else file.read_bytes() if file.is_file() else b""
            for form in (data, data.replace(b"\r\n", b"\n")):
                if blob_id(form, hash_name) == entry.blob:
                    return form
    return "changed-since-snapshot"


class _WorkingTree:
    def __init__(self, repository: Repository, root: Path, listing: Listing, reader: ContentReader) -> None:
        self._root, self._listing, self._reader, self._hash_name = root, listing, reader, repository.hash_name
        self._git = repository.git
        self.committed = tree_entries(repository, listing.commit) if listing.commit else {}
        rows = (row.partition("\t") for row in decode_path(self._git.run("ls-files", "-s", "-z")).split("\0")[:-1])
        self._staged = {path: Entry(*about.split()[:2]) for about, _, path in rows}
        # On a file system without an executable bit, only the index knows the mode.
        self._has_modes = self._git.ask("config", "--type=bool", "core.fileMode") != "false"

    def submodules(self) -> dict[str, Entry]:
        """A submodule is never read, so it counts as changed once the change is staged."""
        removed = (path for path, entry in self.committed.items() if entry.mode == SUBMODULE)
        gone = {path: _GONE for path in removed if path not in self._staged and path not in self._listing.files}
        return gone | {path: entry for path, entry in self._staged.items() if entry.mode == SUBMODULE}

    def entry(self, path: str) -> Entry:
        file, committed = self._root / system_path(path), self.committed.get(path, _GONE)
        with suppress(OSError):
            if location := self._listing.files.get(path):
                return Entry(self._mode(path, file), self._blob(path, location))
            if file.is_symlink():
                return Entry(SYMLINK, blob_id(_target(file), self._hash_name)) if path in self._staged else _GONE
            if file.is_file():  # It is a report, which the listing leaves out.
                return committed
        return _GONE

    def _mode(self, path: str, file: Path) -> str:
        if self._has_modes:
            return EXECUTABLE if file.stat().st_mode & stat.S_IXUSR else REGULAR
        return EXECUTABLE if self._staged.get(path, _GONE).mode == EXECUTABLE else REGULAR

    def _blob(self, path: str, location: Location) -> str:
        """A file that is too large, unreadable or was saved again since the listing gets an id that no blob has."""
        is_large = (self._root / system_path(path)).stat().st_size > size_limit(path)
        data = None if is_large else self._reader.whole(Location("", encode_path(path)), size_limit(path))
        if data is None or not location.holds(hashlib.sha256(data).digest()):
            return hashlib.new(self._hash_name, location.key.encode()).hexdigest()
        if b"\r\n" in data and b"\0" not in data and path in self._converted:
            committed = self._reader.whole(Location(self.committed[path].blob)) if path in self.committed else None
            data = data if b"\r\n" in (committed or b"") else data.replace(b"\r\n", b"\n")
        return blob_id(data, self._hash_name)

    @cached_property
    def _converted(self) -> set[str]:
        """Return the touched files whose line endings git would turn into LF, unless it holds them with CRLF."""
        by_default = (self._git.ask("config", "core.autocrlf") or "").lower() in ("true", "yes", "on", "1", "input")
        asked = b"".join(encode_path(path) + b"\0" for path in self._listing.touched)
        fields = decode_path(self._git.run("check-attr", "--stdin", "-z", "text", "eol", stdin=asked)).split("\0")
        rows = zip(fields[::6], fields[2::6], fields[5::6], strict=False)
        return {path for path, text, eol in rows if text != "unset" and (by_default or {text, eol} != {"unspecified"})}


def _target(link: Path) -> bytes:
    """Read a link as bytes, since `Path` would tidy its target."""
    return os.readlink(os.fsencode(link))  # noqa: PTH115
