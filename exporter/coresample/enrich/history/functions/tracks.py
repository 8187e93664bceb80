"""Groups a snapshot's changes into tracks. A track is one file's sequence of changes across all of its renames."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from coresample.enrich.history.functions.edit_log import Step
from coresample.enrich.history.rows import History, SnapshotHistory
from coresample.extract.symbol_edits import SymbolEdits


@dataclass(eq=False)
class Track:
    """The changes to one file under all of its paths. The file may have been deleted since."""

    steps: list[Step]
    """The changes since the horizon for functions, oldest first."""
    repeated_names: frozenset[str] = frozenset()
    """The names that the file declares more than once."""
    edits: dict[int, SymbolEdits] | None = None
    """The symbol edits by commit index, or None until they have been parsed."""
    mentions: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """For each name, the commits that edited, added or removed it."""

    def keep(self, edits: Sequence[SymbolEdits]) -> None:
        self.edits = {step.number: found for step, found in zip(self.steps, edits, strict=True)}
        for number, found in self.edits.items():
            for name in (*found.edited, *found.appeared, *found.vanished):
                self.mentions[name].append(number)


class Tracks:
    def __init__(self, history: History, own: SnapshotHistory) -> None:
        self._history, self._own = history, own
        self._by_life: dict[int, Track] = {}
        self._siblings = {life.number: lives for lives in own.lives for life in lives}
        self._steps: dict[int, list[Step]] = defaultdict(list)
        horizon = history.horizons.functions
        self.since = horizon if horizon is not None and horizon > min(own.changes.commit_times, default=0) else None
        for number, time in enumerate(own.changes.commit_times):
            for life, step in self.changes_in(number) if self.since is None or time >= self.since else ():
                self._steps[life].append(step)

    def is_ignored(self, number: int) -> bool:
        return self._own.commits[number] in self._history.ignored

    def of_file(self, file: int) -> Track | None:
        lives = self._own.lives[file]
        return self.of_life(lives[-1].number) if lives else None

    def changes_in(self, number: int) -> list[tuple[int, Step]]:
        """Return a commit's changes that can be diffed, each with the number of its life."""
        commit = self._own.commits[number]
        return [
            (life, Step(number, commit, change))
            for life, change in self._history.changes_by_life(commit)
            if change.blobs and not change.missing
        ]

    def is_unreadable(self, file: int) -> bool:
        """Return whether all of a file's changes lack blobs, so that nothing is known about its functions' history."""
        track = self.of_file(file)
        has_diffs = track and any(step.change.added or step.change.deleted for step in track.steps)
        return file in self._own.uncounted_files and not has_diffs

    def of_life(self, number: int) -> Track:
        if number not in self._by_life:
            lives = self._siblings.get(number) or self._history.lives.all[number].with_earlier()
            steps = {step.number: step for life in lives for step in self._steps[life.number]}
            track = Track([steps[commit] for commit in sorted(steps)])
            self._by_life |= {life.number: track for life in lives if life.number not in self._by_life}
        return self._by_life[number]

    def of_path(self, path: bytes, tip: str) -> Track | None:
        lives = self._history.lives.owned_by([self._history.subtrees.path(tip, path)], tip)[0]
        return self.of_life(lives[-1].number) if lives else None
