"""Finds the commits that were made with a wrong clock, and estimates when they were really made.

The evidence is the commits alone, and never today's date, so the same commit always gives the same times.

1. Dates that are separated from the rest of history by an impossible gap, as 1970 and 2099 are, are set aside.
2. History is split into chains of first parents: the mainline, and each merged branch. In a chain, the longest
   non-decreasing subsequence of the remaining dates is trusted.
3. Every other commit takes its author date if that fits between its neighbours, and otherwise a neighbour's time.
"""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from itertools import pairwise

from coresample.inputs.git.commits import Commit
from query_core.model.history import DAY

YEAR = 365 * DAY
# A clock that has lost its setting starts at 1970 or 1980.
_END_OF_EPOCHS = int(datetime(1981, 1, 1, tzinfo=UTC).timestamp())
_FIRST_GIT_COMMIT = int(datetime(2005, 4, 7, tzinfo=UTC).timestamp())
# A repository may have been dormant for any length of time before this date, and for `_LONGEST_GAP` after it.
_KNOWN_PAST = int(datetime(2026, 1, 1, tzinfo=UTC).timestamp())
_LONGEST_GAP = 10 * YEAR
_NEVER = 1 << 62


def estimated_times(commits: Mapping[str, Commit], order: Sequence[str]) -> dict[str, int]:
    """Return an estimated time for each commit whose date is not trusted.

    `order` lists parents before their children, and ends with the tip.
    """
    plausible = _plausible_times(sorted(commits[commit].time for commit in order))
    ceilings = _untrusted(commits, order[-1], plausible)
    # This is the fallback for a root commit with no trusted descendant, which has no neighbour to take a time from.
    earliest = min(commits[commit].time for commit in order if commit not in ceilings)
    estimates: dict[str, int] = {}
    for name in filter(ceilings.__contains__, order):
        commit, ceiling = commits[name], ceilings[name]
        floor = max((estimates.get(parent, commits[parent].time) for parent in commit.parents), default=None)
        if commit.author_time in plausible and (floor or 0) <= commit.author_time <= ceiling:
            estimates[name] = commit.author_time
        elif floor is not None and commit.time <= ceiling:
            estimates[name] = min(floor, ceiling)
        else:
            estimates[name] = earliest if ceiling == _NEVER else ceiling
    return estimates


def _plausible_times(times: list[int]) -> range:
    """Return the span between the impossible gaps in these sorted times."""
    start, last = 0, times[-1]
    for earlier, later in pairwise(times):
        if earlier < _END_OF_EPOCHS <= later and later - earlier > _LONGEST_GAP:
            start = _END_OF_EPOCHS
        elif later - max(earlier, _KNOWN_PAST) >= _LONGEST_GAP:
            last = earlier
            break
    return range(start, max(last, _KNOWN_PAST) + _LONGEST_GAP)


def _untrusted(commits: Mapping[str, Commit], tip: str, plausible: range) -> dict[str, int]:
    """Return the commits whose dates are not trusted, each with the time of its nearest trusted descendant."""
    ceilings: dict[str, int] = {}
    # This maps each visited commit to the last trusted time along its first parents.
    floors: dict[str, int] = {}
    heads = [(tip, _NEVER)]
    while heads:
        head, ceiling = heads.pop()
        chain, next_commit = [], [head]
        while next_commit and next_commit[0] not in floors:
            chain.append(next_commit[0])
            next_commit = commits[chain[-1]].parents
        floor = floors[next_commit[0]] if next_commit else 0
        fitting = range(max(floor, plausible.start), min(ceiling + 1, plausible.stop))
        trusted = _in_order([(commits[name].time, name) for name in reversed(chain) if commits[name].time in fitting])
        for name in reversed(chain):
            floor = floors[name] = commits[name].time if name in trusted else floor
        for name in chain:
            if name in trusted:
                ceiling = commits[name].time
            else:
                ceilings[name] = ceiling
            heads += [(parent, ceiling) for parent in commits[name].parents[1:]]
    return ceilings


def _in_order(dated: list[tuple[int, str]]) -> set[str]:
    """Return the commits of a longest non-decreasing subsequence, found by patience sorting."""
    # However many commits at the end of a chain predate git itself, they cannot follow one that is years younger.
    latest = max(dated)[0] if dated else 0
    while dated and dated[-1][0] < _FIRST_GIT_COMMIT < latest - YEAR:
        dated.pop()
    tail_times: list[int] = []
    tails: list[str | None] = [None]
    previous: dict[str, str | None] = {}
    for time, name in dated:
        length = bisect_right(tail_times, time)
        previous[name] = tails[length]
        tail_times[length : length + 1], tails[length + 1 : length + 2] = [time], [name]
    kept, last = set(), tails[-1]
    while last:
        kept.add(last)
        last = previous[last]
    return kept
