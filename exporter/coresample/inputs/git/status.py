"""Finds which files in the working tree may differ from HEAD, and which files git's index holds."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from coresample.inputs.git.program import Git
from coresample.inputs.git.repository import Repository
from coresample.support.paths import decode_path, encode_path, system_path

_DELETED = {b" D", b"D ", b"MD", b"AD", b"TD", b"DD"}
# Each of these settings can make `git status` overlook an edit or a new file.
_THOROUGH = {
    "core.ignoreStat": "false",
    "core.trustctime": "true",
    "core.checkStat": "default",
    "core.untrackedCache": "false",
}


class Status(NamedTuple):
    touched: set[str]
    """The files that are changed, added, or untracked and not ignored. Some may turn out to equal HEAD's version."""
    deleted: set[str]
    untracked: set[str]


class IndexEntry(NamedTuple):
    assume_unchanged: bool
    skip_worktree: bool
    """This is set on the files outside a sparse checkout, and by `git update-index --skip-worktree`."""


def read_index(repository: Repository, *pathspecs: str) -> dict[str, IndexEntry]:
    """Return the tracked files by path, including those that are staged and not yet committed."""
    listed = decode_path(repository.git.run("ls-files", "-v", "-z", "--", *pathspecs)).split("\0")[:-1]
    return {line[2:]: IndexEntry(line[0].islower(), line[0] in "Ss") for line in listed}


def read_status(repository: Repository) -> Status:
    with _without_hidden_files(
        repository, replace(repository.git, settings=_THOROUGH | _filters_off(repository))
    ) as git:
        listed = git.run(
            "status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=all", "--untracked-files=all"
        )
    status = Status(set(), set(), set())
    for entry in listed.split(b"\0")[:-1]:
        (status.deleted if entry[:2] in _DELETED else status.touched).add(decode_path(entry[3:]))
        if entry.startswith(b"??"):
            status.untracked.add(decode_path(entry[3:]))
    return status


@contextmanager
def _without_hidden_files(repository: Repository, git: Git) -> Iterator[Git]:
    """Yield a git that also examines the files which the index tells it to skip. It uses a copy of the index."""
    entries = read_index(repository)
    hidden = {
        "--no-assume-unchanged": [path for path, entry in entries.items() if entry.assume_unchanged],
        "--no-skip-worktree": [
            path
            for path, entry in entries.items()
            if entry.skip_worktree and os.path.lexists(git.folder / system_path(path))
        ],
    }
    if not any(hidden.values()):
        yield git
        return
    with TemporaryDirectory(prefix="coresample-") as folder:
        # The copy keeps its modification time, which git uses to decide which entries it cannot trust.
        index = shutil.copy2(repository.git_dir / "index", Path(folder, "index"))
        git = Git(git.folder, {**git.settings, "core.splitIndex": "false"}, {"GIT_INDEX_FILE": str(index)})
        for option, paths in hidden.items():
            git.run("update-index", option, "-z", "--stdin", stdin=b"".join(encode_path(p) + b"\0" for p in paths))
        yield git


def _filters_off(repository: Repository) -> dict[str, str]:
    """Return settings that disable every configured filter, because `git status` would otherwise run them."""
    keys = repository.git.ask("config", "-z", "--name-only", "--get-regexp", r"^filter\.") or ""
    filters = {key.rpartition(".")[0] for key in keys.split("\0") if key}
    blank = {"clean": "", "smudge": "", "process": "", "required": "false"}
    return {f"{name}.{setting}": value for name in filters for setting, value in blank.items()}
