"""Maps the paths of a history that was merged in as a subtree to the paths that its files have now.

A library's commits say `main.py`, and after `git subtree add --prefix=lib` that file is `lib/main.py`. No commit
records the move, so it is found by comparing the merge's tree with its parents'. Only merges of separate projects are
examined: those whose parents lead back to different root commits along their first parents.

A project that was added under several folders has one *copy* for each, and each of its changes counts once for every
copy. After `git subtree add` to both `a/` and `b/`, an edit of `main.py` is one of `a/main.py` and one of `b/main.py`.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from coresample.enrich.history.timeline import Timeline
from coresample.inputs.git.changes import FileChange
from coresample.inputs.git.objects import list_tree
from coresample.inputs.git.program import GitError
from coresample.inputs.git.repository import Repository
from coresample.support.paths import decode_path, encode_path

Files = dict[bytes, str]

# This prefix marks a path as outside the tree. No real path starts with it.
NOWHERE = b"../"
_CANDIDATES_SCORED = 5
# Projects that keep merging each other as subtrees would otherwise multiply the copies without end.
_MAX_PROJECT_COPIES = 32
# An empty `__init__.py` is in hundreds of folders, and says nothing about where a tree went.
_MAX_COPIES = 10


class Move(NamedTuple):
    """The relocation of a parent's folder by a merge. Both paths end in a slash, or are empty for the top folder."""

    source: bytes
    target: bytes

    def apply(self, path: bytes) -> bytes:
        return self.target + path.removeprefix(self.source) if path.startswith(self.source) else NOWHERE + path


_IN_PLACE, _DISCARDED = Move(b"", b""), Move(b"", NOWHERE)
Copy = tuple[Move, ...]
"""The moves that lead from a commit's paths to those of one copy at the tip, innermost first."""


class Subtrees:
    def __init__(self, repository: Repository, timeline: Timeline, order: Sequence[str]) -> None:
        """Find the subtree merges among `order`, which lists parents before their children."""
        self._repository, self._timeline = repository, timeline
        self.unread: set[str] = set()
        """The merges that could not be examined, because a tree is missing."""
        self._copies = self._along_history(self._of_merges(order))

    def path(self, commit: str, path: bytes) -> bytes:
        """Return the path at the tip for a path in a commit. Of several copies, this uses the first."""
        return _moved(path, self._copies[commit][0]) if commit in self._copies else path

    def copy_count(self, commit: str) -> int:
        return len(self._copies[commit]) if commit in self._copies else 1

    def with_tip_paths(self, changes: Mapping[str, list[FileChange]]) -> dict[str, list[FileChange]]:
        """Return the changes with their paths at the tip. A commit's list is repeated for each of its copies."""
        return dict(changes) | {
            commit: [
                FileChange(each.before and _moved(each.before, copy), each.after and _moved(each.after, copy))
                for copy in self._copies[commit]
                for each in changes[commit]
            ]
            for commit in self._copies.keys() & changes
        }

    def _of_merges(self, order: Sequence[str]) -> dict[tuple[str, str], Move]:
        """Return the move of each merge and parent that has one."""
        moves: dict[tuple[str, str], Move] = {}
        projects: dict[str, str] = {}
        last_moves: dict[tuple[str, ...], list[Move]] = {}
        for commit in order:
            parents = self._timeline.commits[commit].parents
            projects[commit] = projects[parents[0]] if parents else commit
            if len(parents) < 2 or len(set(roots := tuple(projects[parent] for parent in parents))) < 2:
                continue
            try:
                found = last_moves[roots] = self._of_merge(commit, parents, roots, last_moves.get(roots))
            except GitError:
                self.unread.add(commit)
                continue
            moves |= {(commit, parent): move for parent, move in zip(parents, found, strict=True) if move != _IN_PLACE}
            projects[commit] = roots[found.index(_IN_PLACE)]
        return moves

    def _of_merge(self, merge: str, parents: list[str], roots: Sequence[str], last: list[Move] | None) -> list[Move]:
        """Return a move for each parent, of which at least one stays in place."""
        # In a shallow clone the branches of one project have different roots, and listing all their trees is slow.
        if self._timeline.cut_offs.issuperset(roots) and len(set(map(self._top_level_names, parents))) == 1:
            return [_IN_PLACE] * len(parents)
        if self._entry(merge, b"") == self._entry(parents[0], b""):
            # The merge took nothing from the others, as with `git subtree split --rejoin`. `git log` skips them too.
            return [_IN_PLACE if root == roots[0] else _DISCARDED for root in roots]
        if last and last[0] == _IN_PLACE and all(self._changes(merge, parents[0], move) for move in last[1:]):
            return last
        merged, *trees = map(self._files, [merge, *parents])
        choices = [[_IN_PLACE, *(_best_move(files, merged, trees[0]) for files in trees[1:])]]
        # Moving the first parent moves all shared history too, so it is considered only where there is none.
        if len(parents) == 2 and not self._repository.objects.ask("merge-base", *parents):
            choices.append([_best_move(trees[0], merged, trees[1]), _IN_PLACE])
        return max(choices, key=lambda moves: _explained(merged, trees, moves))

    def _along_history(self, of_merges: Mapping[tuple[str, str], Move]) -> dict[str, list[Copy]]:
        """Return the copies of each commit that was moved, starting with that of the first merge to bring it in."""
        copies: dict[str, list[Copy]] = defaultdict(list)
        pending: list[tuple[str, Copy]] = [(self._timeline.tip, ())] if of_merges else []
        while pending:
            commit, copy = pending.pop()
            if not copies[commit] or _is_another_copy(copy, copies[commit]):
                copies[commit].append(copy)
                for parent in reversed(self._timeline.commits[commit].parents):
                    move = of_merges.get((commit, parent))
                    pending.append((parent, (move, *copy) if move else copy))
        return {commit: known for commit, known in copies.items() if known[0]}

    def _changes(self, merge: str, parent: str, move: Move) -> bool:
        """Return whether the merge changed a folder that the parent already had.

        That identifies a later `git subtree pull` without listing its trees.
        """
        before, after = (self._entry(commit, move.target) for commit in (parent, merge))
        return bool(before and after) and before != after

    def _entry(self, commit: str, folder: bytes) -> str | None:
        if folder == NOWHERE:
            return None
        found = self._repository.objects.ask("rev-parse", "--quiet", "--verify", f"{commit}:{decode_path(folder)}")
        return found if folder else found or commit

    def _top_level_names(self, commit: str) -> bytes:
        return self._repository.objects.run("ls-tree", "--name-only", commit)

    def _files(self, commit: str) -> Files:
        return {encode_path(path): blob for path, blob in list_tree(self._repository, commit).blobs.items()}


def _moved(path: bytes, copy: Copy) -> bytes:
    for move in copy:
        path = move.apply(path)
    return path


def _is_another_copy(copy: Copy, known: list[Copy]) -> bool:
    """Return whether to add a copy to a commit's known ones. A commit of the main project never gets a second."""
    is_in_a_folder = bool(copy) and _DISCARDED not in copy
    return is_in_a_folder and bool(known[0]) and copy not in known and len(known) < _MAX_PROJECT_COPIES


def _best_move(files: Files, merged: Files, other: Files) -> Move:
    """Return the move under which a parent's files best match the merge's. `other` is the other parent."""
    brought = {path: blob for path, blob in merged.items() if other.get(path) != blob}
    holders = defaultdict(list)
    for path, blob in files.items():
        holders[blob].append(path.split(b"/"))
    votes = Counter[Move]()
    for path, blob in brought.items():
        parts = path.split(b"/")
        for depth in range(1, len(parts)):
            if b"/".join(parts[depth:]) in files:
                votes[Move(b"", _folder(parts[:depth]))] += 1
        if len(holders[blob]) <= _MAX_COPIES:
            votes.update(_move_between(source, parts) for source in holders[blob] if source[-1] == parts[-1])

    def score(move: Move) -> tuple[int, int]:
        points = _matches(files, move, merged)
        return sum(points[path] for path in points.keys() & brought), points.total()

    return max([_IN_PLACE, *(move for move, _ in votes.most_common(_CANDIDATES_SCORED))], key=score)


def _matches(files: Files, move: Move, merged: Files) -> Counter[bytes]:
    """Give each file of the merge a point if a parent's file moves there, and another if their contents are equal."""
    moved = ((move.apply(path), blob) for path, blob in files.items())
    return Counter({path: 1 + (merged[path] == blob) for path, blob in moved if path in merged})


def _explained(merged: Files, trees: list[Files], moves: list[Move]) -> int:
    """Score how much of the merge its parents account for. Each file counts once, with its best match."""
    best = Counter[bytes]()
    for files, move in zip(trees, moves, strict=True):
        best |= _matches(files, move, merged)
    return best.total()


def _move_between(source: list[bytes], target: list[bytes]) -> Move:
    while source and target and source[-1] == target[-1]:
        source, target = source[:-1], target[:-1]
    return Move(_folder(source), _folder(target))


def _folder(parts: list[bytes]) -> bytes:
    return b"".join(part + b"/" for part in parts)
