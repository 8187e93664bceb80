from typing import Literal

from msgspec import UNSET, UnsetType

from query_core.contract.arguments import BaselineArguments, Limit, NodeId, Offset, Roles, Window
from query_core.contract.results import Compared, NodeRef, Result
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.metrics.node_history import HistoryGrain, NodeHistory, history_grain
from query_core.metrics.period import Period, period_of
from query_core.model.history import Change, History
from query_core.model.selection import Selection
from query_core.support.formatting import iso_time
from query_core.support.grouping import grouped


class HistoryArguments(BaselineArguments, kw_only=True):
    id: NodeId = ""
    window: Window = "365d"
    exclude_roles: Roles = []
    offset: Offset = 0
    limit: Limit = 20


class CommitRow(Result, kw_only=True):
    """One commit. If it is older than the commits whose lines were counted, its hash, subject and lines are null."""

    hash: str | None
    date: str
    author: str
    person: str
    """The name that `person.get` takes. It differs from `author` only among namesakes."""
    co_authors: list[str] | None
    """The same name for each co-author. Null if the snapshot did not record co-authors."""
    bot: bool
    subject: str | None
    added: int | None
    deleted: int | None
    files: int
    """The number of the node's files that the commit changed. `added` and `deleted` count only these files too."""
    mark: Literal["new"] | UnsetType = UNSET


class Commits(Compared, kw_only=True):
    node: NodeRef
    measured: bool
    grain: HistoryGrain
    period: Period | None
    """The part of the window that `total` covers."""
    total: int
    rows: list[CommitRow]


@command("history.list", "The commits that touched a folder, file or symbol, newest first, through renames.")
def history_list(context: Context, args: HistoryArguments) -> Commits:
    subject = context.subject(args)
    snapshot, history = subject.head, subject.head.history
    node = snapshot.tree.require(args.id)
    context.check_history(snapshot, node, args.window)
    selection = Selection.without(args.exclude_roles)
    changes = NodeHistory(snapshot, history, node, selection).changes(args.window) if history else []
    commits, rows = grouped((change.commit for change in changes), changes), []
    if history:
        newest_first = sorted(commits, key=lambda commit: (history.changes.commit_times[commit], commit), reverse=True)
        rows = [_row(history, commit, commits[commit]) for commit in newest_first[args.offset :][: args.limit]]
    if subject.comparison and (earlier := subject.comparison.base.history):
        # A baseline from a separate run may have counted the lines of fewer commits, and then lacks the older hashes.
        known, since = {logged.hash for logged in earlier.log.values()}, iso_time(earlier.changes.lines_since or 0)
        for row in rows:
            row.mark = "new" if row.hash and row.hash not in known and row.date >= since else UNSET
    return Commits(
        **subject.header(),
        node=subject.ref(node),
        measured=history is not None,
        grain=history_grain(snapshot, node),
        period=period_of(snapshot, history, node, args.window, lines=False) if history else None,
        total=len(commits),
        rows=rows,
    )


def _row(history: History, commit: int, changes: list[Change]) -> CommitRow:
    author, logged = history.changes.commit_authors[commit], history.log.get(commit)
    is_counted = logged and all(change.counted for change in changes)
    co_authors = [history.people[each] for each in history.credits.co_authors.get(commit, ())]
    return CommitRow(
        hash=logged.hash if logged else None,
        date=iso_time(history.changes.commit_times[commit]),
        author=history.authors.names[author],
        person=history.people[author],
        co_authors=co_authors if history.credits.has_co_authors else None,
        bot=history.authors.bots[author],
        subject=logged.subject or None if logged else None,
        added=sum(change.added for change in changes) if is_counted else None,
        deleted=sum(change.deleted for change in changes) if is_counted else None,
        files=len(changes),
    )
