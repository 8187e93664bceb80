"""Gives access to a snapshot's commits and changes, filtered by time window."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, compress, pairwise
from operator import add
from typing import NamedTuple

from msgspec import Struct

from query_core.dataset.sections import Authors, Changes, CommitLog, HistoryGaps
from query_core.model.runs import starts
from query_core.model.sections import Sections
from query_core.support.formatting import counted, iso_date

DAY = 86_400
LIFETIME = "lifetime"
STANDARD_WINDOWS = ("30d", "90d", "180d", "365d", LIFETIME)


class Change(Struct, frozen=True, gc=False):
    """The lines that one commit added to and deleted from one file or function."""

    commit: int
    added: int
    deleted: int
    counted: bool = True
    """False if the lines are unknown because a blob was missing."""


class Logged(NamedTuple):
    hash: str
    subject: str


def window_days(window: str) -> int | None:
    return None if window == LIFETIME else int(window[:-1])


def window_phrase(window: str) -> str:
    """Return a phrase for a window, such as "in the last 30 days"."""
    days = window_days(window)
    return "over its history" if days is None else "in the last day" if days == 1 else f"in the last {days:,} days"


class History:
    def __init__(self, sections: Sections, now: int) -> None:
        self._sections = sections
        self.now = now
        self.commits_in = lru_cache(maxsize=16)(self._commits_in)
        self.commits_by_file = lru_cache(maxsize=16)(self._commits_by_file)
        self.rows_in = lru_cache(maxsize=16)(self._rows_in)

    @cached_property
    def changes(self) -> Changes:
        return self._sections[Changes]

    @cached_property
    def authors(self) -> Authors:
        return self._sections[Authors]

    @cached_property
    def gaps(self) -> HistoryGaps:
        return self._sections[HistoryGaps] if HistoryGaps in self._sections else HistoryGaps([], [], "")

    @cached_property
    def uncounted_rows(self) -> frozenset[int]:
        return frozenset(self.gaps.uncounted_rows)

    @cached_property
    def log(self) -> dict[int, Logged]:
        """Map each commit whose lines were counted to its hash and subject."""
        log = self._sections[CommitLog]
        return dict(zip(log.commits, map(Logged, map(bytes.hex, log.hashes), log.subjects), strict=True))

    @cached_property
    def last_commit_times(self) -> list[int]:
        """Return the time of each author's last commit anywhere in the repository."""
        latest = [0] * len(self.authors.names)
        for author, time in zip(self.changes.commit_authors, self.changes.commit_times, strict=True):
            if latest[author] < time <= self.now:
                latest[author] = time
        return latest

    @cached_property
    def row_lines(self) -> list[int]:
        return list(map(add, self.changes.row_added, self.changes.row_deleted))

    @cached_property
    def _first_rows(self) -> list[int]:
        return starts(self.changes.row_counts)

    def start(self, window: str) -> int | None:
        days = window_days(window)
        return None if days is None else self.now - days * DAY

    def changes_of(self, files: Iterable[int], window: str) -> list[Change]:
        rows, changes = list(self.rows_of(files, window)), self.changes
        columns = (changes.row_commits, changes.row_added, changes.row_deleted)
        are_counted = (row not in self.uncounted_rows for row in rows)
        return list(map(Change, *(map(values.__getitem__, rows) for values in columns), are_counted))

    def rows_of(self, files: Iterable[int], window: str) -> Iterator[int]:
        return chain.from_iterable(map(self.rows_in(window).__getitem__, files))

    def commits_of(self, files: Iterable[int], window: str) -> set[int]:
        return set[int]().union(*map(self.commits_by_file(window).__getitem__, files))

    def commits_by_author(self, files: Iterable[int], window: str) -> Counter[int]:
        return Counter(map(self.changes.commit_authors.__getitem__, self.commits_of(files, window)))

    def lines_by_author(self, files: Iterable[int], window: str) -> dict[int, int]:
        """Sum the lines that each author added and deleted. An author with no lines is left out."""
        row_commits, commit_authors = self.changes.row_commits, self.changes.commit_authors
        row_lines, lines = self.row_lines, defaultdict[int, int](int)
        for row in filter(row_lines.__getitem__, self.rows_of(files, window)):
            lines[commit_authors[row_commits[row]]] += row_lines[row]
        return lines

    def last_change_time(self, file: int) -> int | None:
        commits = self.changes.row_commits[self._first_rows[file] : self._first_rows[file + 1]]
        return max(map(self.changes.commit_times.__getitem__, commits), default=None)

    def age_days(self, file: int) -> float | None:
        birth = self.changes.birth_times[file]
        return None if birth is None else max(0, self.now - birth) / DAY

    def shortfall(self, window: str, *, lines: bool) -> str | None:
        """Return a warning if the window starts before the history does. `lines` tells whether line counts matter."""
        start, changes = self.start(window), self.changes
        if changes.cut_off_at is not None and (start is None or start <= changes.cut_off_at):
            return (
                f"History stops at {iso_date(changes.cut_off_at)}, as the clone is shallow. "
                "Fetch all of it (`git fetch --unshallow`, or `fetch-depth: 0` in a workflow)."
            )
        if lines and changes.lines_since is not None and (start is None or start < changes.lines_since):
            return (
                f"Changed lines are counted back to {iso_date(changes.lines_since)}; older commits count as "
                "commits only. Export with `--history all` to count them all."
            )
        return None

    def unread_commits(self, window: str) -> int:
        """Count the commits in the window whose changed files are unknown."""
        return sum((self.start(window) or 0) <= time <= self.now for time in self.gaps.unread_times)

    def gap_warning(self, window: str, *, lines: bool) -> str | None:
        """Return a warning if missing git objects affect the window. `lines` tells whether line counts matter."""
        inside, commits = self.commits_in(window), self.changes.row_commits
        if unread := self.unread_commits(window):
            loss = f"Git lacks the trees of {counted(unread, 'commit')} {window_phrase(window)}, so counts are too low."
        elif lines and (rows := sum(inside[commits[row]] for row in self.gaps.uncounted_rows)):
            loss = (
                f"Git lacks the content of {counted(rows, 'change')} {window_phrase(window)}, "
                "so line counts are too low, and a rename may be missed."
            )
        else:
            return None
        return f"{loss} {self.gaps.advice}"

    def _commits_in(self, window: str) -> list[bool]:
        start = self.start(window)
        earliest = float("-inf") if start is None else start
        return [earliest <= time <= self.now for time in self.changes.commit_times]

    def _commits_by_file(self, window: str) -> list[list[int]]:
        commits = self.changes.row_commits
        return [
            commits[rows.start : rows.stop] if isinstance(rows, range) else list(map(commits.__getitem__, rows))
            for rows in self.rows_in(window)
        ]

    def _rows_in(self, window: str) -> list[Sequence[int]]:
        """Return each file's rows in the window. Rows are sorted by commit, so a binary search skips the older ones."""
        commits, inside = self.changes.row_commits, self.commits_in(window)
        oldest = inside.index(True) if True in inside else len(inside)
        late = [range(bisect_left(commits, oldest, first, end), end) for first, end in pairwise(self._first_rows)]
        if all(inside[oldest:]):
            return list(late)
        return [list(compress(rows, map(inside.__getitem__, commits[rows.start : rows.stop]))) for rows in late]
