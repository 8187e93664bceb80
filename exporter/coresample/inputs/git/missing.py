"""Reads as much as possible of commits whose trees or blobs are missing, as they are in a partial clone."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from coresample.inputs.git.changes import FileChange, list_changes, read_changes
from coresample.inputs.git.excerpts import excerpts
from coresample.inputs.git.objects import Blobs
from coresample.inputs.git.program import GitError
from coresample.inputs.git.repository import Repository

Changes = dict[str, list[FileChange]]

# Finding one unreadable commit in a batch takes about ten failures. The limit is for a clone in which most are.
_MAX_FAILURES = 100


class UndecidedRenames(NamedTuple):
    """The paths of a commit that git could not compare. Any added file may be a rename of any deleted one."""

    deleted: set[bytes]
    added: set[bytes]


class ChangeLog(NamedTuple):
    changes: Changes
    incomplete: set[str]
    """The commits that need a missing object. Their changes must not be cached."""
    unread: set[str]
    """The incomplete commits that lack a tree. Their changed files are unknown, so they have no changes."""
    undecided: dict[str, UndecidedRenames]
    """The incomplete commits that lack a blob which rename detection needs."""


def read_available_changes(repository: Repository, commits: Sequence[str], *, lines: bool) -> ChangeLog:
    """Return the changes of `commits`, and which of the commits could not be read in full.

    This starts one git process if nothing is missing, and only a few however many blobs are missing.
    """
    read = partial(read_changes, repository.objects, lines=lines)
    try:
        return ChangeLog(read(commits), set(), set(), {})
    except GitError:
        listed = _where_readable(partial(list_changes, repository.objects), _with_root_trees(repository, commits))
    needed = {commit: _needed_blobs(changes, lines) for commit, changes in listed.items()}
    missing = missing_objects(repository, set[str]().union(*needed.values()))
    promising = [commit for commit in listed if missing.isdisjoint(needed[commit])]
    whole = _where_readable(read, promising)
    missing |= _damaged(repository, {blob for commit in promising if commit not in whole for blob in needed[commit]})
    rest = {commit: changes for commit, changes in listed.items() if commit not in whole}
    undecided = {commit: found for commit in rest if (found := _undecided_renames(rest[commit], missing))}
    changes: Changes = {commit: [] for commit in commits} | whole | _salvaged(repository, rest, missing, lines)
    return ChangeLog(changes, set(commits) - whole.keys(), set(commits) - listed.keys(), undecided)


def missing_objects(repository: Repository, names: Iterable[str]) -> set[str]:
    asked = list(names)
    listed = repository.objects.run("cat-file", "--batch-check", "--buffer", stdin="\n".join([*asked, ""]).encode())
    return {name for name, answer in zip(asked, listed.splitlines(), strict=True) if answer.endswith(b" missing")}


def _with_root_trees(repository: Repository, commits: Sequence[str]) -> list[str]:
    """Return the commits whose own root tree is present, and their parent's if they have one."""
    names = {commit: (f"{commit}^{{tree}}", f"{commit}^", f"{commit}^^{{tree}}") for commit in commits}
    missing = missing_objects(repository, (name for group in names.values() for name in group))
    return [
        commit
        for commit, (tree, parent, parent_tree) in names.items()
        if tree not in missing and (parent in missing or parent_tree not in missing)
    ]


def _where_readable(read: Callable[[Sequence[str]], Changes], commits: Sequence[str]) -> Changes:
    """Bisect the commits, and leave out those on which git fails."""
    found: Changes = {}
    pending, failures = [commits] if commits else [], 0
    while pending and failures < _MAX_FAILURES:
        batch = pending.pop()
        try:
            found |= read(batch)
        except GitError:
            failures += 1
            if half := len(batch) // 2:
                pending += [batch[half:], batch[:half]]
    return found


def _needed_blobs(changes: list[FileChange], lines: bool) -> set[str]:
    return {blob for change in _compared(changes, lines) for blob in change.blobs or () if blob}


def _compared(changes: list[FileChange], lines: bool) -> list[FileChange]:
    """Return the changes whose content git reads. If it counts no lines, these are the possible halves of renames."""
    if lines:
        return changes
    added, deleted = [each for each in changes if not each.before], [each for each in changes if not each.after]
    return added + deleted if added and deleted else []


def _undecided_renames(changes: list[FileChange], missing: set[str]) -> UndecidedRenames | None:
    """Return a commit's deleted and added paths, or None if no missing blob keeps git from pairing them.

    A file that moved without an edit is left out, because its blob id identifies it.
    """
    deleted = {change.path: change.blobs[0] for change in changes if change.blobs and not change.after}
    added = {change.path: change.blobs[1] for change in changes if change.blobs and not change.before}
    old, new = Counter(deleted.values()), Counter(added.values())
    lost, gained = old - new, new - old
    if not lost or not gained or missing.isdisjoint(lost + gained):
        return None
    return UndecidedRenames(
        {path for path, blob in deleted.items() if blob in lost},
        {path for path, blob in added.items() if blob in gained},
    )


def _damaged(repository: Repository, blobs: Iterable[str]) -> set[str]:
    """Return the blobs that git lists but cannot unpack."""
    damaged = set()
    with Blobs(repository) as reader:
        for blob in blobs:
            try:
                sum(map(len, reader.pieces(blob)))
            except OSError:
                damaged.add(blob)
    return damaged


def _salvaged(repository: Repository, listed: Changes, missing: set[str], lines: bool) -> Changes:
    """Have git compare the files whose blobs are present, and mark the other changes as missing."""
    found: Changes = {}
    readable: Changes = {}
    for commit, changes in listed.items():
        found[commit], changes = _unchanged_content(changes, missing)
        compared = set(map(id, _compared(changes, lines)))
        for change in changes:
            if id(change) not in compared:
                change.blobs = None
            change.missing = tuple(blob for blob in change.blobs or () if blob in missing)
            (readable.setdefault(commit, []) if change.blobs and not change.missing else found[commit]).append(change)
    if readable:
        with excerpts(repository, list(readable.values())) as (git, commits):
            read = read_changes(git, commits, lines=lines)
        for commit, excerpt in zip(readable, commits, strict=True):
            found[commit] += read[excerpt]
    return {commit: sorted(changes, key=lambda change: change.path) for commit, changes in found.items()}


def _unchanged_content(changes: list[FileChange], missing: set[str]) -> tuple[list[FileChange], list[FileChange]]:
    """Split off the pure renames and mode changes of missing blobs. Equal ids show that they changed no line."""
    deleted: dict[str, list[FileChange]] = defaultdict(list)
    for change in changes:
        if change.blobs and not change.after and change.blobs[0] in missing:
            deleted[change.blobs[0]].append(change)
    unchanged, taken = [], set()
    for change in changes:
        old, new = change.blobs or ("", "")
        sources = [change] if old == new and new in missing else [] if old else deleted[new]
        if sources:
            name = change.path.rpartition(b"/")[2]
            source = next((each for each in sources if each.path.rpartition(b"/")[2] == name), sources[0])
            sources.remove(source)
            unchanged.append(FileChange(source.before, change.after))
            taken |= {id(source), id(change)}
    return unchanged, [change for change in changes if id(change) not in taken]
