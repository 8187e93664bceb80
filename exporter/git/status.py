"""What in the working tree may differ from HEAD."""

from dataclasses import replace
from typing import NamedTuple

from exporter.git.repository import Repository
from exporter.paths import decode_path

_DELETED = {b" D", b"D ", b"MD", b"AD", b"TD", b"DD"}


class Status(NamedTuple):
    touched: set[str]
    """Changed, added, or untracked and not ignored. Some may turn out to be as they were."""
    deleted: set[str]


def read_status(repository: Repository) -> Status:
    git = replace(repository.git, settings=_filters_off(repository))
    listed = git.run("status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=all", "--untracked-files=all")
    status = Status(set(), set())
    for entry in listed.split(b"\0")[:-1]:
        (status.deleted if entry[:2] in _DELETED else status.touched).add(decode_path(entry[3:]))
    return status


def _filters_off(repository: Repository) -> dict[str, str]:
    """`git status` would run each clean filter that the config names."""
    keys = repository.git.ask("config", "-z", "--name-only", "--get-regexp", r"^filter\.") or ""
    filters = {key.rpartition(".")[0] for key in keys.split("\0") if key}
    blank = {"clean": "", "smudge": "", "process": "", "required": "false"}
    return {f"{name}.{setting}": value for name in filters for setting, value in blank.items()}
