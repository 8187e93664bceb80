"""History metrics: how much changed in a window, and who changed it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from query_core.model.history import History, window_days
from query_core.rounding import rounded, share, whole


class Activity(NamedTuple):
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


def activity(history: History, files: Iterable[int], window: str) -> Activity:
    files, changes = list(files), history.changes
    rows = history.rows_of(files, window)
    if not rows:
        return _QUIET if any(changes.row_counts[file] for file in files) else _NO_HISTORY
    by_author = lines_by_author(history, rows)
    owned = [lines for author, lines in by_author.items() if lines and not history.authors.bots[author]]
    return Activity(
        commits=len(set(map(changes.row_commits.__getitem__, rows))),
        authors=len(by_author),
        bus_factor=bus_factor(owned),
        top_share=share(max(owned), sum(owned)) if owned else None,
    )


def lines_by_author(history: History, rows: Iterable[int]) -> Counter[int]:
    """The lines added and deleted in these change rows."""
    row_commits, commit_authors = history.changes.row_commits, history.changes.commit_authors
    row_lines, lines = history.row_lines, defaultdict[int, int](int)
    for row in rows:
        lines[commit_authors[row_commits[row]]] += row_lines[row]
    return Counter(lines)


def bus_factor(amounts: list[int]) -> int | None:
    """The fewest authors, largest first, whose amounts reach half of the total."""
    total = sum(amounts)
    reached = accumulate(sorted(amounts, reverse=True))
    return next((count for count, amount in enumerate(reached, 1) if 2 * amount >= total > 0), None)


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
