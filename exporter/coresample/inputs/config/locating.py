"""Finds the files that may hold our settings, on disk or in a commit, and reads their bytes."""

import os
from pathlib import Path

from coresample.inputs.files.content import LARGEST_FILE, ContentReader, Location
from coresample.inputs.git.objects import linked_blob, list_tree
from coresample.inputs.git.repository import Repository
from coresample.inputs.git.status import read_index
from coresample.inputs.workspace import Workspace
from coresample.support.errors import bad_input
from coresample.support.paths import path_below
from query_core.errors import QueryError

CONFIG_NAMES = OWN_FILE, PYPROJECT = "coresample.toml", "pyproject.toml"


class MissingConfigError(QueryError):
    """A commit has a config file, and the clone lacks its content."""

    def __init__(self, repository: Repository, commit: str, name: str) -> None:
        super().__init__("not_served", f"{name} of commit {commit[:12]} cannot be read. {repository.refetch_advice()}")


def config_files(workspace: Workspace, commit: str | None) -> dict[str, bytes]:
    """Return the files by name: those of the working tree, or else those of the commit.

    A name may be in any letter case. Of a file that is too large, only the start is read.
    """
    if workspace.root:
        return _on_disk(workspace.root, workspace.repository)
    return _committed(workspace.repository, commit) if workspace.repository and commit else {}


def config_texts(workspace: Workspace, rules_file: Path | None) -> dict[Path, bytes | None]:
    """Return whatever on disk the config is read from, to tell whether it changed."""
    try:
        files = _files_in(workspace.root) if workspace.root else []
    except OSError:
        files = []
    return {file: _start_if_readable(file) for file in [*files, *filter(None, [rules_file])]}


def start_of(file: Path) -> bytes:
    """Read all of a file, or else enough to tell that it is too large."""
    with file.open("rb") as stream:
        return stream.read(LARGEST_FILE + 1)


def _on_disk(root: Path, repository: Repository | None) -> dict[str, bytes]:
    """A file that a sparse checkout leaves out is read from HEAD, and so is a link to such a file."""
    found, dangling = {}, []
    for file in _files_in(root):
        target = Path(os.path.realpath(file))
        if path_below(root.resolve(), target) is not None and target.is_file():
            found[file.name] = start_of(target)
        elif file.is_symlink():
            dangling.append(file.name)
    if repository:
        tracked = read_index(repository, *(f":(icase,literal){name}" for name in CONFIG_NAMES))
        absent = [name for name, entry in tracked.items() if entry.skip_worktree or name in dangling]
        if (absent := [name for name in absent if name not in found]) and (head := repository.commit_of("HEAD")):
            found |= _committed(repository, head, only=absent)
    for name in dangling:
        if name not in found:
            _refuse_link(name)
    return found


def _committed(repository: Repository, commit: str, only: list[str] | None = None) -> dict[str, bytes]:
    top, found = list_tree(repository, commit, recursive=False), {}
    names = [name for name in (*top.blobs, *top.links) if name.lower() in CONFIG_NAMES and name in (only or [name])]
    with ContentReader(Workspace(None, repository)) as reader:
        for name in sorted(names):
            try:
                if blob := top.blobs.get(name) or linked_blob(repository, commit, name):
                    found[name] = reader.read(Location(blob)).data
                else:
                    _refuse_link(name)
            except FileNotFoundError as error:
                raise MissingConfigError(repository, commit, name) from error
    return found


def _refuse_link(name: str) -> None:
    """Refuse a broken link to coresample.toml, because ignoring it would drop its `no_source`."""
    if name.lower() == OWN_FILE:
        raise bad_input(f"{name} is a link that leads to no file inside the repository. Put the settings in its place.")


def _files_in(root: Path) -> list[Path]:
    # A server calls this for each request, and `iterdir` would be slow, as it makes a path for every name.
    return [root / name for name in sorted(os.listdir(root)) if name.lower() in CONFIG_NAMES]  # noqa: PTH208


def _start_if_readable(file: Path) -> bytes | None:
    try:
        return start_of(file) if file.is_file() else None
    except OSError:
        return None
