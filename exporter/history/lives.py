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

from exporter.git.changes import FileChange
from exporter.git.commits import Commit


@dataclass(eq=False, slots=True)
class Life:
    number: int
    path: bytes
    born_in: str | None
    """None if no commit that we read began it: it is older than a shallow clone, or a merge added it."""
    renamed_from: list["Life"] = field(default_factory=list)
    ended_in: int = 0
    """The bits of the commits that ended it, where its path has several lives."""


class Lives:
    def __init__(self, order: Sequence[str], commits: Mapping[str, Commit], changes: Mapping[str, list[FileChange]]):
        """`order` has parents first."""
        self.all: list[Life] = []
        self.touched: dict[str, list[int]] = {}
        """For each commit, the number of the life that each of its changes belongs to."""
        self._by_path: dict[bytes, list[Life]] = defaultdict(list)
        self._reused = _reused_paths(order, changes)
        # Only commits that begin or end a life at a reused path get a bit. Each commit has its ancestors' bits.
        self._bits: dict[str, int] = {}
        self._ancestry: dict[str, int] = {}
        # For each path, the bits that bear on it, and the life that an edit belongs to for each set of those.
        self._bearing: dict[bytes | None, int] = defaultdict(int)
        self._edited: dict[tuple[bytes | None, int], int] = {}
        for commit in order:
            parents = commits[commit].parents
            ancestry = self._ancestry[parents[0]] if parents else 0
            if len(parents) > 1:
                ancestry = reduce(_joined, map(self._ancestry.__getitem__, parents))
            self.touched[commit] = [self._life_of(change, commit, ancestry) for change in changes.get(commit, ())]
            self._ancestry[commit] = ancestry | self._bits[commit] if commit in self._bits else ancestry

    def owned_by(self, paths: Sequence[bytes | None], commit: str) -> list[list[Life]]:
        """For each path in a commit, the lives that are its file's history, oldest first. No life is given twice."""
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
        # Edits are most changes, and all that see the same beginnings and ends at their path belong to one life.
        seen = (change.before, ancestry & self._bearing[change.before])
        if seen not in self._edited:
            self._edited[seen] = self._apply(change, commit, ancestry).number
        return self._edited[seen]

    def _apply(self, change: FileChange, commit: str, ancestry: int) -> Life:
        before = self._alive(change.before, ancestry) if change.before else []
        if change.before == change.after:
            return before[-1]
        if change.before in self._reused or change.after in self._reused:
            bit = self._bits.setdefault(commit, 1 << len(self._bits))
            self._bearing[change.before] |= bit
            self._bearing[change.after] |= bit
            for life in before:
                life.ended_in |= bit
        return self._begin(change.after, commit, before) if change.after else before[-1]

    def _begin(self, path: bytes, commit: str | None, renamed_from: list[Life]) -> Life:
        life = Life(len(self.all), path, commit, renamed_from)
        self.all.append(life)
        self._by_path[path].append(life)
        return life

    def _alive(self, path: bytes, ancestry: int) -> list[Life]:
        """The lives at a path, as a commit with this ancestry sees it. Each branch that added it gives one."""
        lives = self._by_path[path]
        if path in self._reused:
            born = [life for life in lives if life.born_in and ancestry & self._bits[life.born_in]]
            # With all of them ended, a merge must have kept the file.
            lives = [life for life in born if not life.ended_in & ancestry] or born[-1:]
            lives = lives or [life for life in self._by_path[path] if life.born_in is None]
        return list(lives) or [self._begin(path, None, [])]


def _joined(ancestry: int, other: int) -> int:
    """Most merges bring no new bits, and then take no new memory."""
    joined = ancestry | other
    return ancestry if joined == ancestry else joined


def _reused_paths(order: Sequence[str], changes: Mapping[str, list[FileChange]]) -> set[bytes]:
    """Those at which a life begins after the path was already seen."""
    seen: set[bytes | None] = set()
    reused = set()
    for commit in order:
        for change in changes.get(commit, ()):
            if change.before != change.after and change.after and change.after in seen:
                reused.add(change.after)
            seen.add(change.before)
            seen.add(change.after)
    return reused
