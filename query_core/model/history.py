"""Gives access to a snapshot's commits and changes, filtered by time window."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, compress, pairwise
from operator import add
from typing import NamedTuple

from msgspec import Struct

from query_core.dataset.sections import Authors, Changes, CoAuthors, CommitKinds, CommitLog, HistoryGaps
from query_core.model.credits import Credits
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
    """Return a phrase for a window, such as "in the last 30 days". `History.phrase` also knows what was read."""
    days = window_days(window)
    if days is None:
        return "in the history that was read"
    return "in the last day" if days == 1 else f"in the last {days:,} days"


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
    def credits(self) -> Credits:
        return Credits(self.changes, self.authors, self._sections.get(CoAuthors))

    @cached_property
    def people(self) -> list[str]:
        """Return a name for each author that no other has. Namesakes are numbered from the second, as in `alex (2)`."""
        taken, seen, people = set(self.authors.names), Counter[str](), []
        for name in self.authors.names:
            seen[name] += 1
            while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
                seen[name] += 1
            people.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
        return people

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
        """Return the time of each author's last commit anywhere in the repository, as its author or a co-author."""
        latest = [0] * len(self.authors.names)
        times = self.changes.commit_times
        shared = ((author, times[commit]) for commit, others in self.credits.co_authors.items() for author in others)
        for author, time in chain(zip(self.changes.commit_authors, times, strict=True), shared):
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

    def lines_by_author(self, files: Iterable[int], window: str) -> dict[int, int]:
        """Sum the lines that each author added and deleted. Co-authors share them, and one with none is left out."""
        row_commits, commit_teams = self.changes.row_commits, self.credits.commit_teams
        row_lines, lines = self.row_lines, defaultdict[int, int](int)
        for row in filter(row_lines.__getitem__, self.rows_of(files, window)):
            lines[commit_teams[row_commits[row]]] += row_lines[row]
        return self.credits.shared(lines)

    def last_change_time(self, file: int) -> int | None:
        commits = self.changes.row_commits[self._first_rows[file] : self._first_rows[file + 1]]
        return max(map(self.changes.commit_times.__getitem__, commits), default=None)

    def age_days(self, file: int) -> float | None:
        birth = self.changes.birth_times[file]
        return None if birth is None else max(0, self.now - birth) / DAY

    def horizon(self, window: str, *, lines: bool, other: int | None = None) -> int | None:
        """Return the time before which nothing was read, if it lies in the window. `other` is a further such time."""
        limits = (self.changes.cut_off_at, self.changes.lines_since if lines else None, other)
        latest, start = max((time for time in limits if time is not None), default=None), self.start(window)
        return latest if latest is not None and (start is None or start < latest) else None

    def phrase(self, window: str, *, lines: bool, other: int | None = None) -> str:
        """Return a phrase for the part of a window that was read, such as "since 2024-05-01"."""
        if (since := self.horizon(window, lines=lines, other=other)) is not None:
            return f"since {iso_date(since)}"
        is_whole = window == LIFETIME and not self.gap_warning(window, lines=lines)
        return "over its history" if is_whole else window_phrase(window)

    @cached_property
    def may_lack_files(self) -> bool:
        """Return whether some commit changed a file that the snapshot lacks, or that cannot be told."""
        table = self._sections.get(CommitKinds)
        return table is None or sum(table.file_counts) != len(self.changes.row_commits)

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
