"""Files as the tracks that their symbols' histories run along."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from exporter.analysis.symbol_edits import SymbolEdits
from exporter.history.functions.edit_log import Step
from exporter.history.lives import Life
from exporter.history.rows import History, SnapshotHistory


@dataclass(eq=False)
class Track:
    """One file under all of its names. It may have been deleted since."""

    steps: list[Step]
    """Back to the horizon, oldest first."""
    namesakes: frozenset[str] = frozenset()
    """The names that it declares more than once."""
    edits: dict[int, SymbolEdits] | None = None
    """By commit number. None until they are read."""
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
        """A commit's changes, each with the number of its life."""
        commit, history = self._own.commits[number], self._history
        steps = (Step(number, commit, change) for change in history.changes[commit])
        return list(zip(history.lives.touched[commit], steps, strict=True))

    def of_life(self, number: int) -> Track:
        if number not in self._by_life:
            lives = self._siblings.get(number) or _with_earlier(self._history.lives.all[number])
            steps = {step.number: step for life in lives for step in self._steps[life.number]}
            track = Track([steps[commit] for commit in sorted(steps)])
            self._by_life |= {life.number: track for life in lives if life.number not in self._by_life}
        return self._by_life[number]

    def of_path(self, path: bytes, tip: str) -> Track | None:
        lives = self._history.lives.owned_by([path], tip)[0]
        return self.of_life(lives[-1].number) if lives else None


def _with_earlier(life: Life) -> list[Life]:
    lives = [life]
    for known in lives:
        lives += [earlier for earlier in known.renamed_from if earlier not in lives]
    return lives
