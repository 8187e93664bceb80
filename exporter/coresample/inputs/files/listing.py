"""Lists the files of a commit, a working tree or a plain folder."""

import hashlib
from dataclasses import dataclass, field
from itertools import filterfalse, islice
from pathlib import Path

from coresample.inputs.files.content import Location, size_limit
from coresample.inputs.files.coverage_formats import coverage_format
from coresample.inputs.files.folder_walk import is_regular, unignored_files
from coresample.inputs.files.own_output import SNIFFED_BYTES, is_chunk_path, is_map_path, is_own_output
from coresample.inputs.git.objects import list_tree
from coresample.inputs.git.repository import Repository
from coresample.inputs.git.status import read_status
from coresample.inputs.workspace import Workspace
from coresample.support.decoding import decode
from coresample.support.errors import bad_input
from coresample.support.paths import encode_path, system_path

MOST_FILES = 1_000_000
_COVERAGE_SNIFFED = 2048


@dataclass
class Listing:
    commit: str | None
    files: dict[str, Location] = field(default_factory=dict)
    """All files, including the excluded ones, because a config among those still counts."""
    links: list[str] = field(default_factory=list)
    modified: dict[str, Location] = field(default_factory=dict)
    """The files that the commit has with other content, and where that content is."""
    added: set[str] = field(default_factory=set)
    deleted: dict[str, Location] = field(default_factory=dict)
    """The files of the commit that are gone."""
    untracked: set[str] = field(default_factory=set)
    """The files whose content git knows neither from the index nor from the commit."""
    touched: set[str] = field(default_factory=set)
    """The paths at which the working tree may differ from the commit, if only in a mode or in a link's target."""


def list_commit(repository: Repository, commit: str) -> Listing:
    tree = list_tree(repository, commit)
    _check_count(len(tree.blobs))
    files = {path: Location(blob) for path, blob in tree.blobs.items() if not is_map_path(path)}
    return Listing(commit, files, tree.links)


def list_disk(workspace: Workspace, commit: str | None, store: Path) -> Listing:
    """List the working tree, whose HEAD is `commit`, or a plain folder."""
    assert workspace.root
    if workspace.repository:
        return _list_work_tree(workspace.repository, workspace.root, commit, store)
    return _list_folder(workspace.root, store)


def _list_work_tree(repository: Repository, root: Path, commit: str | None, store: Path) -> Listing:
    """Unmodified files keep their blob ids, so a clean tree equals its commit whatever its line endings are."""
    listing = list_commit(repository, commit) if commit else Listing(None)
    status = read_status(repository)
    _check_count(len(listing.files.keys() | status.touched))
    listing.touched = set(filterfalse(is_map_path, status.touched | status.deleted))
    for path in sorted(listing.touched):
        committed = listing.files.pop(path, None)
        file = root / system_path(path)
        if path in status.touched and is_regular(file):
            if committed and _has_blob_id(file, committed.key, repository.hash_name):
                listing.files[path] = committed
            elif not committed and path in status.untracked and _is_coverage(file):
                continue
            elif location := _on_disk(root, path, store):
                listing.files[path] = location
                if committed:
                    listing.modified[path] = committed
                else:
                    listing.added.add(path)
        elif committed and not is_chunk_path(path):
            listing.deleted[path] = committed
            listing.links += [path] * file.is_symlink()
    listing.untracked = status.untracked & {*listing.added, *listing.modified}
    return listing


def _list_folder(root: Path, store: Path) -> Listing:
    paths = list(islice(unignored_files(root), MOST_FILES + 1))
    _check_count(len(paths))
    located = ((path, _on_disk(root, path, store)) for path in paths if is_regular(root / system_path(path)))
    return Listing(None, {path: location for path, location in located if location})


def _check_count(files: int) -> None:
    if files > MOST_FILES:
        raise bad_input(f"There are more than {MOST_FILES:,} files, which is the limit. Analyse a copy of a part.")


def _on_disk(root: Path, path: str, store: Path) -> Location | None:
    """Return where a file is and its hash, or None for a report or a store of our own."""
    file = root / system_path(path)
    try:
        with file.open("rb") as stream:
            if file.parent == store or is_own_output(stream.read(SNIFFED_BYTES)):
                return None
            stream.seek(0)
            return Location(hashlib.file_digest(stream, "sha256").hexdigest(), encode_path(path))
    except OSError:
        return Location("", encode_path(path))


def _is_coverage(file: Path) -> bool:
    """Return whether a file is a coverage report. Running the tests writes one, which is no change to the code."""
    try:
        with file.open("rb") as stream:
            return coverage_format(decode(stream.read(_COVERAGE_SNIFFED))) is not None
    except OSError:
        return False


def _has_blob_id(file: Path, blob: str, hash_name: str) -> bool:
    """Return whether the file is that blob, as it stands or with LF line endings. `git status` may list it anyway."""
    try:
        data = file.read_bytes() if file.stat().st_size <= size_limit(file.name) else None
    except OSError:
        return False
    forms = [] if data is None else [data, data.replace(b"\r\n", b"\n")]
    return any(hashlib.new(hash_name, b"blob %d\0" % len(form) + form).hexdigest() == blob for form in forms)
