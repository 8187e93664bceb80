"""Follows files through renames, across branches.

A life is the time that one file spends at one path. It begins when a commit adds the file or renames it to that path,
and it ends when one deletes it or renames it away. A file's history is its present life and those that it was renamed
from. Most paths have one life. Where one has several, ancestry decides which of them a commit touched: a branch that
edits `a.py` while main moves it to `b.py` and starts a new `a.py` has edited what is now `b.py`.
"""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce

from coresample.inputs.git.changes import FileChange
from coresample.inputs.git.commits import Commit


@dataclass(eq=False, slots=True)
class Life:
    number: int
    path: bytes
    born_in: str | None
    """The commit that began this life, or None if it predates a shallow clone or a merge added the file."""
    renamed_from: list["Life"] = field(default_factory=list)
    ended_in: int = 0
    """A bit set of the commits that ended this life. It is used only where a path has several lives."""

    def with_earlier(self) -> list["Life"]:
        """Return this life and all those that it was renamed from, directly or not."""
        lives = [self]
        for known in lives:
            lives += [earlier for earlier in known.renamed_from if earlier not in lives]
        return lives


class Lives:
    def __init__(self, order: Sequence[str], commits: Mapping[str, Commit], changes: Mapping[str, list[FileChange]]):
        """Assign every change to a life. `order` lists parents before their children."""
        self.all: list[Life] = []
        self.touched: dict[str, list[int]] = {}
        """For each commit, the number of the life that each of its changes belongs to."""
        self._by_path: dict[bytes, list[Life]] = defaultdict(list)
        self._reused = _reused_paths(order, changes)
        # Only commits that begin or end a life at a reused path get a bit. Each commit has its ancestors' bits.
        self._bits: dict[str, int] = {}
        self._ancestry: dict[str, int] = {}
        # These hold, for each path, the bits of the commits that affect it, and the life that each subset of those
        # selects.
        self._path_bits: dict[bytes | None, int] = defaultdict(int)
        self._edited: dict[tuple[bytes | None, int], int] = {}
        for commit in order:
            parents = commits[commit].parents
            ancestry = self._ancestry[parents[0]] if parents else 0
            if len(parents) > 1:
                ancestry = reduce(_joined, map(self._ancestry.__getitem__, parents))
            self.touched[commit] = [self._life_of(change, commit, ancestry) for change in changes.get(commit, ())]
            self._ancestry[commit] = ancestry | self._bits[commit] if commit in self._bits else ancestry

    def owned_by(self, paths: Sequence[bytes | None], commit: str) -> list[list[Life]]:
        """Return the lives that make up the history of each path in a commit, oldest first. No life is used twice."""
        owned = [self._alive(path, self._ancestry[commit]) if path in self._by_path else [] for path in paths]
        taken = {life for lives in owned for life in lives}
        queue = deque((file, life) for file, lives in enumerate(owned) for life in lives)
        while queue:
            file, life = queue.popleft()
            for earlier in life.renamed_from:
                if earlier not in taken:
                    taken.add(earlier)
                    owned[file].append(earlier)
                    queue.append((file, earlier))
        return [sorted(lives, key=lambda life: life.number) for lives in owned]

    def _life_of(self, change: FileChange, commit: str, ancestry: int) -> int:
        if change.before != change.after:
            return self._apply(change, commit, ancestry).number
        # Most changes are plain edits. Edits whose ancestors began and ended the same lives at a path share one life.
        seen = (change.before, ancestry & self._path_bits[change.before])
        if seen not in self._edited:
            self._edited[seen] = self._apply(change, commit, ancestry).number
        return self._edited[seen]

    def _apply(self, change: FileChange, commit: str, ancestry: int) -> Life:
        before = self._alive(change.before, ancestry) if change.before else []
        if change.before == change.after:
            return before[-1]
        if change.before in self._reused or change.after in self._reused:
            bit = self._bits.setdefault(commit, 1 << len(self._bits))
            self._path_bits[change.before] |= bit
            self._path_bits[change.after] |= bit
            for life in before:
                life.ended_in |= bit
        return self._begin(change.after, commit, before) if change.after else before[-1]

    def _begin(self, path: bytes, commit: str | None, renamed_from: list[Life]) -> Life:
        life = Life(len(self.all), path, commit, renamed_from)
        self.all.append(life)
        self._by_path[path].append(life)
        return life

    def _alive(self, path: bytes, ancestry: int) -> list[Life]:
        """Return the lives that exist at a path for a commit with this ancestry.

        There are several if more than one merged branch added the path.
        """
        lives = self._by_path[path]
        if path in self._reused:
            born = [life for life in lives if life.born_in and ancestry & self._bits[life.born_in]]
            # If all of them have ended and the file still exists, a merge must have kept it.
            lives = [life for life in born if not life.ended_in & ancestry] or born[-1:]
            lives = lives or [life for life in self._by_path[path] if life.born_in is None]
        return list(lives) or [self._begin(path, None, [])]


def _joined(ancestry: int, other: int) -> int:
    """Return the union of two bit sets. Most merges add no bits, and then the first object is reused to save memory."""
    joined = ancestry | other
    return ancestry if joined == ancestry else joined


def _reused_paths(order: Sequence[str], changes: Mapping[str, list[FileChange]]) -> set[bytes]:
    """Return the paths at which a file is added after an earlier change already touched that path."""
    seen: set[bytes | None] = set()
    reused = set()
    for commit in order:
        for change in changes.get(commit, ()):
            if change.before != change.after and change.after and change.after in seen:
                reused.add(change.after)
            seen.add(change.before)
            seen.add(change.after)
    return reused
