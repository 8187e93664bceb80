"""The commits behind the newest snapshot, and the choices that are made from their times."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from exporter.git.commits import Commit, cut_off_commits, parents_first, read_commits
from exporter.git.repository import Repository
from query_core.model.history import DAY

YEAR = 365 * DAY
_FEWEST_COUNTED_COMMITS = 1000
# Following functions costs about three times as much for each commit as counting lines.
_FEWEST_FOLLOWED_COMMITS = 250


class Horizons(NamedTuple):
    """The times back to which lines are counted, and functions followed. None is all time."""

    lines: int | None = None
    functions: int | None = None


@dataclass
class Timeline:
    tip: str
    commits: dict[str, Commit]
    cut_offs: set[str]

    @classmethod
    def read(cls, repository: Repository, tip: str) -> "Timeline":
        commits = read_commits(repository, tip)
        return cls(tip, commits, cut_off_commits(repository, commits))

    def times_behind(self, tip: str) -> dict[str, int]:
        """A commit and its ancestors, parents first. One dated after `tip` takes its earliest child's time."""
        return self._own_times if tip == self.tip else self._times(tip)

    @cached_property
    def _own_times(self) -> dict[str, int]:
        return self._times(self.tip)

    def _times(self, tip: str) -> dict[str, int]:
        order, latest = parents_first(self.commits, tip), self.commits[tip].time
        times = {commit: self.commits[commit].time for commit in order}
        for commit in reversed(order) if max(times.values()) > latest else ():
            for parent in self.commits[commit].parents:
                if self.commits[parent].time > latest:
                    times[parent] = min(times[parent], times[commit])
        return times

    def changed_files(self, commits: Iterable[str]) -> list[str]:
        """Those whose changes are read. A merge repeats what its parents did, and a cut-off seems to add everything."""
        return [commit for commit in commits if len(self.commits[commit].parents) < 2 and commit not in self.cut_offs]

    def horizons(self, days: int, oldest_snapshot: int) -> Horizons:
        times = self.times_behind(self.tip)
        newest_first = sorted(map(times.__getitem__, self.changed_files(times)), reverse=True)
        return Horizons(
            *(
                min([oldest_snapshot - days * DAY, *newest_first[:fewest][-1:]])
                for fewest in (_FEWEST_COUNTED_COMMITS, _FEWEST_FOLLOWED_COMMITS)
            )
        )

    def spread_over_a_year(self, count: int) -> list[str]:
        """Up to `count` earlier mainline commits, oldest first, at even steps over a year or a shorter life."""
        mainline = [self.tip]
        while parents := self.commits[mainline[-1]].parents:
            mainline.append(parents[0])
        end = self.commits[self.tip].time
        span = min(YEAR, end - self.commits[mainline[-1]].time)
        earlier = mainline[1:]
        picked = (
            next((commit for commit in earlier if self.commits[commit].time <= end - span * step // count), None)
            for step in range(count, 0, -1)
        )
        return [commit for commit in dict.fromkeys(picked) if commit]
