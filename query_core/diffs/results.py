"""Defines what `diff.list` and `diff.get` both say about a changed file."""

from typing import Literal

from msgspec import UNSET, UnsetType

from query_core.contract.optional import unless_empty
from query_core.contract.results import Result
from query_core.dataset import diff, sections
from query_core.dataset.diff import ChangedFile
from query_core.support.ids import shown_path

FileChange = Literal["added", "deleted", "modified", "renamed", "type-changed", "unchanged"]

_WHY_MISSING = {
    diff.BINARY: "This is a binary file, so it has no lines to compare.",
    diff.LOCK_FILE: "This is a lock file, so its lines are only counted.",
    diff.GENERATED: "This file is generated or vendored, so its lines are only counted.",
    diff.EXCLUDED: "The config excludes this file, or it is a report, so its lines are only counted.",
    diff.TOO_LARGE: "This file is over the limit of 5 MB, so its lines are left out.",
    diff.OVER_LIMIT: "The change's diff is over the limit of 30 MB, so its largest files are only counted.",
    diff.DAMAGED_NOTEBOOK: "A version of this file is not a valid notebook, so its cells cannot be compared.",
    diff.NO_SOURCE: "This export was made with `--source none`, so it holds no lines.",
    sections.BY_CONFIG: "`no_source` in the config covers this file, so its lines are left out.",
    sections.FOR_AUTHORS: "This file lists the authors, whom this export hides.",
    sections.FOR_SECRETS: "A scanner found a secret in this file, so its lines are left out.",
    sections.UNTRACKED: "Git does not track this file, so its lines are left out. `git add` brings them in.",
    "unreadable": "The repository lacks a version of this file, as a partial clone may.",
    "changed-since-snapshot": "A version of this file was never committed, and the file has changed since.",
    "not-in-export": "This export does not hold the diff of these two snapshots. "
    "An export holds only that of its `--base` and its head, and `coresample serve` has that of any two.",
    "not-measured": "An earlier version of coresample saved one of these snapshots from uncommitted files.",
    "missing-commit": "The repository no longer has the commit of one of these snapshots.",
    "damaged-objects": "Git cannot read an object that the diff needs. `git fsck` names it.",
    "no-git": "A diff needs the git repository, and there is none.",
}


class DiffFile(Result, kw_only=True):
    id: str
    path: str
    change: FileChange
    """`type-changed` is a change between a file, a symbolic link and a submodule."""
    old_path: str | UnsetType = UNSET
    """The former path of a renamed file."""
    old_mode: str | None
    new_mode: str | None
    """git's mode: 100644, 100755 if executable, 120000 for a symbolic link or 160000 for a submodule.

    Null on the side that lacks the file, and if the diff is not available.
    """
    added: int | None
    deleted: int | None
    """The counts are null for a binary file, and if a version of the file could not be read."""
    missing: str | UnsetType = UNSET
    """A code for the reason why the file has no hunks, such as `binary`, `lock-file` or `untracked`."""
    why_missing: str | UnsetType = UNSET


def why_missing(reason: str | None) -> str | UnsetType:
    return _WHY_MISSING.get(reason, f"The lines are not available ({reason}).") if reason else UNSET


def _change_of(file: ChangedFile) -> FileChange:
    if not (file.old_id and file.new_id):
        return "added" if file.new_id else "deleted"
    if file.old_id != file.new_id:
        return "renamed"
    if file.old_mode[:2] != file.new_mode[:2]:
        return "type-changed"
    return "unchanged" if file.same_content and file.old_mode == file.new_mode else "modified"


def present_file(file: ChangedFile) -> DiffFile:
    change = _change_of(file)
    return DiffFile(
        id=file.id,
        path=shown_path(file.id),
        change=change,
        old_path=shown_path(file.old_id) if change == "renamed" else UNSET,
        old_mode=file.old_mode or None,
        new_mode=file.new_mode or None,
        added=file.added,
        deleted=file.deleted,
        missing=unless_empty(file.missing),
        why_missing=why_missing(file.missing),
    )
