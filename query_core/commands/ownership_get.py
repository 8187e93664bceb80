from collections import Counter

from msgspec import UNSET, UnsetType

from query_core.contract.arguments import BaselineArguments, InactiveDays, Limit, NodeId, Offset, Roles, Window
from query_core.contract.results import Compared, NodeRef, Result
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.metrics.node_history import HistoryGrain, NodeHistory, history_grain
from query_core.metrics.ownership import KnowledgeSummary, People
from query_core.metrics.period import Period, period_of
from query_core.model.credits import COMMIT
from query_core.model.history import LIFETIME, History
from query_core.model.nodes import Node
from query_core.model.selection import Selection
from query_core.model.snapshot import Snapshot
from query_core.support.formatting import iso_time
from query_core.support.rounding import share


class OwnershipArguments(BaselineArguments, kw_only=True):
    id: NodeId = ""
    window: Window = "365d"
    inactive_days: InactiveDays = 180
    exclude_roles: Roles = []
    offset: Offset = 0
    limit: Limit = 20


class Owner(Result, kw_only=True):
    """One author's work on a node. A bot's shares are null, and its work does not count towards people's shares."""

    author: str
    person: str
    """The name that `person.get` takes. It differs from `author` only among namesakes."""
    bot: bool
    active: bool
    lines: int
    """The lines that the author added and deleted in the window. The people of one commit share its lines."""
    line_share: float | None
    commits: int
    """The commits that they authored, in all the history that was read."""
    co_authored: int | None
    """The commits of others that name them in `Co-authored-by`. Null if the snapshot did not record co-authors."""
    commit_share: float | None
    """Their share of the commits, each of which is divided equally among its people."""
    last_change: str
    """The time of the author's last change to this node."""
    last_commit: str
    """The time of the author's last commit anywhere in the repository."""


class Ownership(Compared, kw_only=True):
    node: NodeRef
    measured: bool
    grain: HistoryGrain
    lines_period: Period | None
    """The part of the window in which lines were counted."""
    commits_period: Period | None
    summary: KnowledgeSummary | None
    baseline: KnowledgeSummary | UnsetType | None = UNSET
    total: int
    rows: list[Owner]


@command("ownership.get", "The authors of a folder, file or symbol, their shares, and who is no longer active.")
def ownership_get(context: Context, args: OwnershipArguments) -> Ownership:
    subject = context.subject(args)
    snapshot, history = subject.head, subject.head.history
    node = snapshot.tree.require(args.id)
    context.check_history(snapshot, node, args.window)
    context.check_history(snapshot, node, LIFETIME, lines=False)
    work = _Work(snapshot, history, node, args) if history else None
    result = Ownership(
        **subject.header(),
        node=subject.ref(node),
        measured=history is not None,
        grain=history_grain(snapshot, node),
        lines_period=period_of(snapshot, history, node, args.window, lines=True) if history else None,
        commits_period=period_of(snapshot, history, node, LIFETIME, lines=False) if history else None,
        summary=work.summary if work else None,
        total=len(work.last_commits) if work else 0,
        rows=work.owners(slice(args.offset, args.offset + args.limit)) if work else [],
    )
    if comparison := subject.comparison:
        base, before, result.baseline = comparison.base, comparison.before(node), None
        if before and base.history and history_grain(base, before) == result.grain:
            result.baseline = _Work(base, base.history, before, args).summary
    return result


class _Work:
    """Counts each author's commits and changed lines on one node."""

    def __init__(self, snapshot: Snapshot, history: History, node: Node, args: OwnershipArguments) -> None:
        own = NodeHistory(snapshot, history, node, Selection.without(args.exclude_roles))
        self._history, self._people = history, People(history, args.inactive_days)
        oldest_first = sorted(own.commits(LIFETIME), key=history.changes.commit_times.__getitem__)
        authors = list(map(history.changes.commit_authors.__getitem__, oldest_first))
        shared = history.credits.co_authors
        self.last_commits = {
            each: commit
            for author, commit in zip(authors, oldest_first, strict=True)
            for each in (author, *shared.get(commit, ()))
        }
        self._commits, self._lines = Counter(authors), Counter(own.lines_by_author(args.window))
        self._co_authored = Counter(each for commit in oldest_first for each in shared.get(commit, ()))
        self._credit = Counter(history.credits.for_commits(oldest_first))
        self.summary = KnowledgeSummary(
            by_lines=self._people.knowledge(self._lines), by_commits=self._people.knowledge(self._credit, COMMIT)
        )

    def owners(self, page: slice) -> list[Owner]:
        """Return one page of authors, sorted by lines and then by commits. Bots come last."""
        authors, lines, commits = self._history.authors, self._lines, self._credit
        ranked = sorted((authors.bots[a], -lines[a], -commits[a], authors.names[a], a) for a in self.last_commits)
        return [self._owner(author) for *_, author in ranked[page]]

    def _owner(self, author: int) -> Owner:
        history, lines, commits = self._history, self._lines[author], self._commits[author]
        is_bot, all_lines = history.authors.bots[author], self.summary.by_lines.amount
        return Owner(
            author=history.authors.names[author],
            person=history.people[author],
            bot=is_bot,
            active=self._people.active[author],
            lines=lines,
            line_share=share(lines, all_lines) if all_lines and not is_bot else None,
            commits=commits,
            co_authored=self._co_authored[author] if history.credits.has_co_authors else None,
            commit_share=None if is_bot else share(self._credit[author], self.summary.by_commits.amount * COMMIT),
            last_change=iso_time(history.changes.commit_times[self.last_commits[author]]),
            last_commit=iso_time(history.last_commit_times[author]),
        )
