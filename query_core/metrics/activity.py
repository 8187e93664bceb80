"""Computes the history metrics, which tell how much changed in a window and who changed it."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from msgspec import Struct

from query_core.model.history import History, window_days
from query_core.model.nodes import Node
from query_core.model.selection import Selection, kept_files
from query_core.model.snapshot import Snapshot
from query_core.support.memoization import memoized
from query_core.support.rounding import round_half_up, rounded, share


class Activity(Struct, frozen=True, gc=False):
    """The commits and authors of one or more files in a window."""

    commits: int
    authors: int | None
    bus_factor: int | None
    top_share: float | None


_QUIET = Activity(0, 0, None, None)
_NO_HISTORY = Activity(0, None, None, None)


def activity(history: History, files: Sequence[int], window: str) -> Activity:
    changes, commits = history.changes, history.commits_of(files, window)
    if not commits:
        return _QUIET if any(map(changes.row_counts.__getitem__, files)) else _NO_HISTORY
    bots = history.authors.bots
    owned = [lines for author, lines in history.lines_by_author(files, window).items() if not bots[author]]
    return Activity(
        commits=len(commits),
        authors=len(history.credits.contributors(commits)),
        bus_factor=bus_factor(owned),
        top_share=share(max(owned), sum(owned)) if owned else None,
    )


@memoized
def file_activities(snapshot: Snapshot, history: History, window: str) -> list[Activity]:
    """Return each file's activity. Most files have no commit in the window, and take a fast path."""
    return [
        activity(history, [file], window) if rows else _QUIET if ever else _NO_HISTORY
        for file, (rows, ever) in enumerate(zip(history.rows_in(window), history.changes.row_counts, strict=True))
    ]


def folder_activity(snapshot: Snapshot, history: History, folder: Node, window: str, selection: Selection) -> Activity:
    """Return the activity of the selected files below a folder."""
    cache = _folder_cache(snapshot, window, selection)
    if folder not in cache:
        kept = kept_files(snapshot, selection)
        cache[folder] = activity(history, list(filter(kept.__getitem__, snapshot.tree.file_range(folder))), window)
    return cache[folder]


@memoized
def _folder_cache(snapshot: Snapshot, window: str, selection: Selection) -> dict[Node, Activity]:
    """Return one shared dict, because an entry for each folder would overflow the snapshot's memoized results."""
    return {}


def bus_factor(amounts: list[int]) -> int | None:
    """Return the smallest number of authors whose amounts add up to at least half of the total."""
    reached = list(accumulate(sorted(amounts, reverse=True)))
    return bisect_left(reached, reached[-1] / 2) + 1 if any(reached) else None


def churn(history: History, window: str) -> list[int | None]:
    """Return the lines added and deleted in each file. None replaces 0 where missing git objects may hide a change."""
    lines, uncounted, has_unread = history.row_lines.__getitem__, history.uncounted_rows, history.unread_commits(window)
    return [
        sum(map(lines, rows)) or (None if has_unread or not uncounted.isdisjoint(rows) else 0)
        for rows in history.rows_in(window)
    ]


def recency(history: History, window: str) -> list[float | None]:
    days = window_days(window)

    def of(file: int) -> float:
        age = history.age_days(file)
        return 1 if days is None or age is None else rounded(min(1, age / days))

    return [of(file) if lines else None for file, lines in enumerate(churn(history, window))]


def ages(history: History, window: str) -> list[int | None]:
    """Return each file's age in days, which is the same in every window."""
    days = map(history.age_days, range(len(history.changes.birth_times)))
    return [None if age is None else round_half_up(age) for age in days]
