"""Holds the commit graph behind the newest snapshot, and derives times, horizons and trend commits from it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from coresample.enrich.history.clocks import YEAR, estimated_times
from coresample.inputs.git.commits import Commit, cut_off_commits, parents_first, read_commits
from coresample.inputs.git.repository import Repository
from query_core.model.history import DAY

# Rebases and converted repositories have dates slightly out of order. Such commits keep their dates, as in `git log`.
_TOLERATED_SKEW = 180 * DAY
_MIN_COUNTED_COMMITS = 1000
# Tracing functions costs about three times as much for each commit as counting lines.
_MIN_FOLLOWED_COMMITS = 250


class Horizons(NamedTuple):
    """The earliest times for which lines are counted and functions are traced. None means all of history."""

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

    def time_of(self, commit: str) -> int:
        """Return the time of a snapshot of this commit: its date, or an estimate if the date is out of order."""
        return self._estimates.get(commit, self.commits[commit].time)

    def ancestor_times(self, tip: str) -> dict[str, int]:
        """Return the times of a commit and its ancestors, parents first. No time is later than that of `tip`."""
        return self._own_times if tip == self.tip else self._times(parents_first(self.commits, tip))

    def redated(self, times: Mapping[str, int]) -> int:
        """Count the commits whose corrected times are more than a day from their recorded dates."""
        return sum(abs(time - self.commits[commit].time) > DAY for commit, time in times.items())

    @cached_property
    def _order(self) -> list[str]:
        return parents_first(self.commits, self.tip)

    @cached_property
    def _estimates(self) -> dict[str, int]:
        return estimated_times(self.commits, self._order)

    @cached_property
    def _own_times(self) -> dict[str, int]:
        return self._times(self._order)

    def _times(self, order: list[str]) -> dict[str, int]:
        latest = self.time_of(order[-1])
        times = {commit: min(self.commits[commit].time, latest) for commit in order}
        for commit in self._estimates.keys() & times:
            date, estimate = self.commits[commit].time, self._estimates[commit]
            if date > latest or abs(date - estimate) > _TOLERATED_SKEW or commit == order[-1]:
                times[commit] = min(estimate, latest)
        return times

    def diffable_commits(self, commits: Iterable[str]) -> list[str]:
        """Return the commits whose changes count.

        Merges are left out because they repeat their parents' changes, and the cut-off commits of a shallow clone
        because they appear to add every file.
        """
        return [commit for commit in commits if len(self.commits[commit].parents) < 2 and commit not in self.cut_offs]

    def horizons(self, days: int, oldest_snapshot: int) -> Horizons:
        times = self.ancestor_times(self.tip)
        newest_first = sorted(map(times.__getitem__, self.diffable_commits(times)), reverse=True)
        return Horizons(
            *(
                min([oldest_snapshot - days * DAY, *newest_first[:fewest][-1:]])
                for fewest in (_MIN_COUNTED_COMMITS, _MIN_FOLLOWED_COMMITS)
            )
        )

    def spread_over_a_year(self, count: int) -> list[str]:
        """Pick up to `count` earlier mainline commits, oldest first, evenly spaced over the last year.

        In a younger repository, they are spaced over its whole history.
        """
        mainline = [self.tip]
        while parents := self.commits[mainline[-1]].parents:
            mainline.append(parents[0])
        end = self.time_of(self.tip)
        span = min(YEAR, end - self.time_of(mainline[-1]))
        earlier = mainline[1:]
        picked = (
            next((commit for commit in earlier if self.time_of(commit) <= end - span * step // count), None)
            for step in range(count, 0, -1)
        )
        return [commit for commit in dict.fromkeys(picked) if commit]
