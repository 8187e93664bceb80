"""History metrics: how much changed in a window, and who changed it."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate

from msgspec import Struct

from query_core.model.history import History, window_days
from query_core.rounding import rounded, share, whole


class Activity(Struct, frozen=True, gc=False):
    """Of one file or of many. Each field is the metric that `ACTIVITY_FIELDS` gives it."""

    commits: int
    authors: int | None
    bus_factor: int | None
    top_share: float | None


ACTIVITY_FIELDS = {
    "churn_{w}_commits": "commits",
    "churn_{w}_authors": "authors",
    "bus_factor_{w}": "bus_factor",
    "top_author_share_{w}": "top_share",
}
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
        authors=len(set(map(changes.commit_authors.__getitem__, commits))),
        bus_factor=bus_factor(owned),
        top_share=share(max(owned), sum(owned)) if owned else None,
    )


def of_each_file(history: History, window: str) -> list[Activity]:
    """Most files have no commit in a window, and need no looking into."""
    return [
        activity(history, [file], window) if rows else _QUIET if ever else _NO_HISTORY
        for file, (rows, ever) in enumerate(zip(history.rows_in(window), history.changes.row_counts, strict=True))
    ]


def bus_factor(amounts: list[int]) -> int | None:
    """The fewest authors, largest first, whose amounts reach half of the total."""
    reached = list(accumulate(sorted(amounts, reverse=True)))
    return bisect_left(reached, reached[-1] / 2) + 1 if any(reached) else None


def churn(history: History, window: str) -> list[int]:
    lines = history.row_lines.__getitem__
    return [sum(map(lines, rows)) for rows in history.rows_in(window)]


def recency(history: History, window: str, churns: Iterable[float | None]) -> list[float | None]:
    days = window_days(window)

    def of(file: int) -> float:
        age = history.age_days(file)
        return 1 if days is None or age is None else rounded(min(1, age / days))

    return [of(file) if lines else None for file, lines in enumerate(churns)]


def ages(history: History) -> list[int | None]:
    days = map(history.age_days, range(len(history.changes.birth_times)))
    return [None if age is None else whole(age) for age in days]
