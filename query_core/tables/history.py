"""Defines the tables `commits`, `changes` and `authors`."""

from collections import Counter
from collections.abc import Callable
from itertools import compress, count
from operator import add

from query_core.dataset.sections import FIX, CommitKinds
from query_core.execution.context import Context
from query_core.metrics.ownership import People
from query_core.model.history import LIFETIME, History, window_phrase
from query_core.model.runs import owners
from query_core.model.snapshot import Snapshot
from query_core.support.formatting import iso_date, iso_time
from query_core.support.memoization import memoized
from query_core.tables.definition import Check, Column, Table, Values, null_if_empty, row_numbers, taken

_INACTIVE_DAYS = 180


def _check(window: str, *, lines: bool) -> Check:
    return lambda context, snapshot: context.check_window(snapshot, window, lines=lines)


check_commits, _check_lines = _check(LIFETIME, lines=False), _check(LIFETIME, lines=True)


def _check_log(context: Context, snapshot: Snapshot) -> None:
    if (since := _history(snapshot).changes.lines_since) is not None:
        context.warn(
            f"Commits before {iso_date(since)} have no `hash` or `subject`. Export with `--history all` to read them."
        )


def _has_history(snapshot: Snapshot) -> bool:
    return snapshot.history is not None


def _history(snapshot: Snapshot) -> History:
    assert snapshot.history
    return snapshot.history


def _author_ids(snapshot: Snapshot) -> list[str]:
    return _history(snapshot).people


@memoized
def _commits(snapshot: Snapshot) -> list[int]:
    """Return the rows of the commits up to the snapshot's time, newest first."""
    history = _history(snapshot)
    commits = compress(count(), history.commits_in(LIFETIME))
    return sorted(commits, key=history.changes.commit_times.__getitem__)[::-1]


@memoized
def _changes(snapshot: Snapshot) -> list[int]:
    return list(_history(snapshot).rows_of(range(len(snapshot.tree.files.ids)), LIFETIME))


def _commit_ids(snapshot: Snapshot) -> list[str]:
    log = _history(snapshot).log
    return [log[row].hash if row in log else f"#{row}" for row in range(len(_history(snapshot).changes.commit_times))]


def _logged(field: str) -> Callable[[Snapshot], Values]:
    def values(snapshot: Snapshot) -> Values:
        history = _history(snapshot)
        entries = map(history.log.get, range(len(history.changes.commit_times)))
        return [getattr(entry, field) or None if entry else None for entry in entries]

    return values


def _times(written: Callable[[int], str]) -> Callable[[Snapshot], Values]:
    return lambda snapshot: list(map(written, _history(snapshot).changes.commit_times))


def _of_kinds(value: Callable[[CommitKinds], Values]) -> Callable[[Snapshot], Values]:
    def values(snapshot: Snapshot) -> Values:
        kinds = snapshot.sections.get(CommitKinds)
        return value(kinds) if kinds else [None] * len(_history(snapshot).changes.commit_times)

    return values


def _check_kinds(context: Context, snapshot: Snapshot) -> None:
    if CommitKinds not in snapshot.sections:
        context.warn("`is_fix` and `file_count` were not measured in this snapshot, so they are null in every row.")


def _counted_lines(snapshot: Snapshot, field: str) -> list[int | None]:
    """Return the lines added or deleted in each change row, and None where they were not counted."""
    history = _history(snapshot)
    log, uncounted = history.log, history.uncounted_rows
    rows = enumerate(zip(history.changes.row_commits, getattr(history.changes, field), strict=True))
    return [lines if commit in log and row not in uncounted else None for row, (commit, lines) in rows]


def _lines_by_commit(field: str) -> Callable[[Snapshot], Values]:
    def values(snapshot: Snapshot) -> Values:
        history = _history(snapshot)
        unread, times = set(history.gaps.unread_times), enumerate(history.changes.commit_times)
        sums = [0 if commit in history.log and time not in unread else None for commit, time in times]
        for commit, lines in zip(history.changes.row_commits, _counted_lines(snapshot, field), strict=True):
            known = sums[commit]
            sums[commit] = None if lines is None or known is None else known + lines
        return sums

    return values


# These columns have a value for each commit that the snapshot stores. Both tables below take their rows from them.
# fmt: off
_COMMIT_ID = Column("id", "text", "The commit's short hash, or `#` and a number if the hash was not kept.",
                    _commit_ids, "commit")
_SHARED = [
    Column("date", "date", "The day of the commit, in UTC.", _times(iso_date)),
    Column("time", "timestamp", "The time of the commit, in UTC.", _times(iso_time)),
    Column("month", "text", "The month of the commit, such as `2024-01`.", _times(lambda time: iso_date(time)[:7])),
    Column("author", "text", "The id of the commit's author.",
           lambda snapshot: taken(_author_ids(snapshot), _history(snapshot).changes.commit_authors), "author"),
    Column("bot", "boolean", "Whether that author is a bot.",
           lambda snapshot: taken(_history(snapshot).authors.bots, _history(snapshot).changes.commit_authors)),
    Column("subject", "text", "The first line of the commit's message. Null if authors are hidden.",
           _logged("subject"), check=_check_log),
    Column("is_fix", "boolean", "Whether the commit's subject says that it fixes something.",
           _of_kinds(lambda kinds: [kind == FIX for kind in kinds.kinds]), check=_check_kinds),
]
_OF_COMMITS = [
    _COMMIT_ID,
    Column("hash", "text", "The commit's short hash.", _logged("hash"), "commit", check=_check_log),
    *_SHARED,
    Column("file_count", "integer", "The files that it touched, including those that were deleted since.",
           _of_kinds(lambda kinds: kinds.file_counts), check=_check_kinds),
    Column("added", "integer", "The lines that it added to files that still exist.",
           _lines_by_commit("row_added"), check=_check_lines),
    Column("deleted", "integer", "The lines that it deleted from files that still exist.",
           _lines_by_commit("row_deleted"), check=_check_lines),
]
# fmt: on


def _for_commits(column: Column) -> Column:
    return column._replace(values=lambda snapshot: taken(column.values(snapshot), _commits(snapshot)))


COMMITS = Table(
    "commits",
    "One row for each commit that is not a merge, newest first.",
    lambda snapshot: len(_commits(snapshot)),
    lambda snapshot, window: list(map(_for_commits, _OF_COMMITS)),
    ("date", "author", "subject"),
    _has_history,
    check_commits,
)


def _for_changes(column: Column) -> Column:
    def values(snapshot: Snapshot) -> Values:
        return taken(column.values(snapshot), taken(_history(snapshot).changes.row_commits, _changes(snapshot)))

    return column._replace(values=values)


def _of_changed_files(snapshot: Snapshot, of_files: Values) -> Values:
    return taken(of_files, taken(owners(_history(snapshot).changes.row_counts), _changes(snapshot)))


# fmt: off
_OF_CHANGES = [
    row_numbers(lambda snapshot: len(_changes(snapshot))),
    Column("file", "text", "The id that the file has now, whatever it was called then.",
           lambda snapshot: _of_changed_files(snapshot, snapshot.tree.files.ids), "node"),
    Column("role", "text", "The role of the file.",
           lambda snapshot: _of_changed_files(snapshot, snapshot.tree.files.roles)),
    Column("language", "text", "The language in which the file was read, or null.",
           lambda snapshot: _of_changed_files(snapshot, null_if_empty(snapshot.tree.files.languages))),
    *map(_for_changes, [_COMMIT_ID._replace(name="commit", description="The id of the commit."), *_SHARED]),
    Column("added", "integer", "The lines added.",
           lambda snapshot: taken(_counted_lines(snapshot, "row_added"), _changes(snapshot)), check=_check_lines),
    Column("deleted", "integer", "The lines deleted.",
           lambda snapshot: taken(_counted_lines(snapshot, "row_deleted"), _changes(snapshot)), check=_check_lines),
]
# fmt: on

CHANGES = Table(
    "changes",
    "One row for each file that a commit touched, of the files that still exist.",
    lambda snapshot: len(_changes(snapshot)),
    lambda snapshot, window: _OF_CHANGES,
    ("file", "date", "author", "added", "deleted"),
    _has_history,
    check_commits,
)


@memoized
def _commits_by_author(snapshot: Snapshot, window: str) -> list[list[int]]:
    history = _history(snapshot)
    found: list[list[int]] = [[] for _ in history.authors.names]
    for commit in compress(count(), history.commits_in(window)):
        found[history.changes.commit_authors[commit]].append(commit)
    return found


@memoized
def _co_authored(snapshot: Snapshot, window: str) -> list[list[int]]:
    history = _history(snapshot)
    found: list[list[int]] = [[] for _ in history.authors.names]
    for commit, others in history.credits.co_authors.items():
        for author in others if history.commits_in(window)[commit] else ():
            found[author].append(commit)
    return found


def _co_authored_counts(snapshot: Snapshot) -> Values:
    is_measured = _history(snapshot).credits.has_co_authors
    return [len(commits) if is_measured else None for commits in _co_authored(snapshot, LIFETIME)]


def _involvement(snapshot: Snapshot, window: str) -> list[list[int]]:
    """Return the commits of which each author is the author or a co-author."""
    return list(map(add, _commits_by_author(snapshot, window), _co_authored(snapshot, window)))


def _commit_days(choose: Callable[[list[int]], int]) -> Callable[[Snapshot], Values]:
    def values(snapshot: Snapshot) -> Values:
        times, commits = _history(snapshot).changes.commit_times, _involvement(snapshot, LIFETIME)
        return [iso_date(choose(taken(times, own))) if own else None for own in commits]

    return values


def _commit_counts(window: str) -> Callable[[Snapshot], Values]:
    return lambda snapshot: list(map(len, _commits_by_author(snapshot, window)))


def _author_columns(snapshot: Snapshot, window: str) -> list[Column]:
    def lines(snapshot: Snapshot) -> Values:
        history = _history(snapshot)
        changed = history.lines_by_author(range(len(snapshot.tree.files.ids)), window)
        # Someone whose commits are all older than the counted ones changed an unknown number of lines.
        return [
            changed.get(author) or (0 if all(commit in history.log for commit in commits) else None)
            for author, commits in enumerate(_involvement(snapshot, window))
        ]

    def files(snapshot: Snapshot) -> Values:
        history, touched = _history(snapshot), Counter[int]()
        for file in range(len(snapshot.tree.files.ids)):
            touched.update(history.credits.contributors(history.commits_of([file], window)))
        return [touched[author] for author in range(len(history.authors.names))]

    during = window_phrase(window)
    # fmt: off
    return [
        Column("id", "text", "The author's name, with a number if another author has it too.", _author_ids, "author"),
        Column("name", "text", "The author's name.", lambda snapshot: _history(snapshot).authors.names),
        Column("bot", "boolean", "Whether the author is a bot.", lambda snapshot: _history(snapshot).authors.bots),
        Column("active", "boolean", f"Whether they made a commit in the last {_INACTIVE_DAYS} days.",
               lambda snapshot: People(_history(snapshot), _INACTIVE_DAYS).active),
        Column("commits", "integer", "All their commits, without merges.", _commit_counts(LIFETIME)),
        Column("co_authored", "integer", "The commits of others that name them as a co-author.", _co_authored_counts),
        Column("first_commit", "date", "The day of their first commit.", _commit_days(min)),
        Column("last_commit", "date", "The day of their last commit.", _commit_days(max)),
        Column(f"churn_{window}", "integer", f"The lines that they changed {during}, in files that still exist.",
               lines, check=_check(window, lines=True)),
        Column(f"churn_{window}_commits", "integer", f"Their commits {during}.", _commit_counts(window)),
        Column(f"churn_{window}_files", "integer", f"The files that they touched {during}, and that still exist.",
               files),
    ]
    # fmt: on


AUTHORS = Table(
    "authors",
    "One row for each person or bot that authored or co-authored a commit.",
    lambda snapshot: len(_history(snapshot).authors.names),
    _author_columns,
    ("commits", "first_commit", "last_commit", "bot"),
    _has_history,
    check_commits,
)
