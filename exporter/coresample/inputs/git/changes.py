"""Reads which files each commit added, deleted, renamed or edited."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from coresample.inputs.git.program import Git

# These are spelled out, so that a change in git's defaults changes no count.
PLAIN_DIFF = ("--no-ext-diff", "--no-textconv", "--diff-algorithm=myers", "--indent-heuristic")
DIFF_TREE = ("diff-tree", "--stdin", "--root", "-r", "--ignore-submodules=all", "--no-abbrev", *PLAIN_DIFF)
_REGULAR_FILE = b"100"


class FileChange(Struct, array_like=True, gc=False):
    """One commit's change to one file. Paths are bytes, because they need not be valid UTF-8."""

    before: bytes | None
    """The path in the parent commit, or None if the file was added."""
    after: bytes | None
    """The path in this commit, or None if the file was deleted."""
    added: int = 0
    deleted: int = 0
    blobs: tuple[str, str] | None = None
    """The blob ids before and after, with an empty id for no file. They are kept only if the contents are compared."""
    missing: tuple[str, ...] = ()
    """The blobs that the repository lacks. If there are any, the lines are not counted."""

    @property
    def path(self) -> bytes:
        return self.after or self.before or b""


def read_changes(git: Git, commits: Sequence[str], *, lines: bool) -> dict[str, list[FileChange]]:
    """Return the changes of commits that are not merges. Counting `lines` takes about ten times as long."""
    return _diff_trees(git, commits, ["-M50%", "-l5000", *["--numstat"] * lines], with_blobs=lines)


def list_changes(git: Git, commits: Sequence[str]) -> dict[str, list[FileChange]]:
    """Return the changes of commits without reading any blob, and so without renames or line counts."""
    return _diff_trees(git, commits, ["--no-renames"], with_blobs=True)


def _diff_trees(
    git: Git, commits: Sequence[str], options: list[str], *, with_blobs: bool
) -> dict[str, list[FileChange]]:
    listed = git.run(*DIFF_TREE, "--always", "-z", "--raw", *options, stdin="\n".join([*commits, ""]).encode())
    found: dict[str, list[FileChange]] = {}
    changes: list[FileChange] = []
    by_path: dict[bytes, FileChange] = {}
    fields = iter(listed.split(b"\0")[:-1])
    for field in fields:
        if field.startswith(b":"):
            before = next(fields)
            after = next(fields) if field.rpartition(b" ")[2].startswith(b"R") else before
            change = by_path[after] = _raw_change(field, before, after, with_blobs)
            if change.before or change.after:
                changes.append(change)
        elif b"\t" in field:
            _read_line_counts(field, fields, by_path)
        else:
            changes = found[field.decode()] = []
            by_path = {}
    return found


def _raw_change(record: bytes, before: bytes, after: bytes, with_blobs: bool) -> FileChange:
    """Parse a `--raw` record. A side that is not a regular file, such as a symbolic link, counts as absent."""
    old_mode, new_mode, old_blob, new_blob, _ = record[1:].split(b" ")
    change = FileChange(
        before if old_mode.startswith(_REGULAR_FILE) else None,
        after if new_mode.startswith(_REGULAR_FILE) else None,
    )
    if with_blobs:
        change.blobs = (old_blob.decode() if change.before else "", new_blob.decode() if change.after else "")
    return change


def _read_line_counts(record: bytes, fields: Iterator[bytes], by_path: dict[bytes, FileChange]) -> None:
    """Copy the counts of a `--numstat` record to its change. For a rename, the two paths are the next fields."""
    added, deleted, path = record.split(b"\t", 2)
    if not path:
        _, path = next(fields), next(fields)
    if added != b"-":
        by_path[path].added, by_path[path].deleted = int(added), int(deleted)
