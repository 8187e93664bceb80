from collections import Counter

from msgspec import UNSET, UnsetType

from query_core.command import command
from query_core.context import Context
from query_core.contract.arguments import BaselineArguments, InactiveDays, Limit, NodeId, Offset, Roles, Window
from query_core.contract.results import Compared, NodeRef, Result
from query_core.metrics.node_history import HistoryGrain, node_history
from query_core.metrics.ownership import KnowledgeSummary, People
from query_core.model.history import LIFETIME, History
from query_core.model.nodes import Node
from query_core.model.selection import Selection
from query_core.model.snapshot import Snapshot, remembered
from query_core.prose import iso_time
from query_core.rounding import share


class OwnershipArguments(BaselineArguments, kw_only=True):
    id: NodeId = ""
    window: Window = "365d"
    inactive_days: InactiveDays = 180
    exclude_roles: Roles = []
    offset: Offset = 0
    limit: Limit = 20


class Owner(Result, kw_only=True):
    """A bot owns nothing, so its shares are null, and its work is no part of the others' shares."""

    author: str
    bot: bool
    active: bool
    lines: int
    """Added and deleted in the window."""
    line_share: float | None
    commits: int
    """Over all of history."""
    commit_share: float | None
    last_change: str
    """To this node."""
    last_commit: str
    """Anywhere in the repository."""


class Ownership(Compared, kw_only=True):
    node: NodeRef
    measured: bool
    grain: HistoryGrain
    summary: KnowledgeSummary | None
    baseline: KnowledgeSummary | UnsetType | None = UNSET
    total: int
    rows: list[Owner]


_Owners = tuple[HistoryGrain, list[Owner], KnowledgeSummary]


@command("ownership.get", "Who knows a folder, file or symbol: authors, their shares, and how much has gone quiet.")
def ownership_get(context: Context, args: OwnershipArguments) -> Ownership:
    subject = context.subject(args)
    snapshot, history = subject.head, subject.head.history
    node = snapshot.tree.require(args.id)
    context.check_history(snapshot, node, args.window)

    def owners_of(side: Snapshot, its_history: History, own: Node) -> _Owners:
        selection = Selection(frozenset(args.exclude_roles))
        return _owners(side, People(its_history, args.inactive_days), own, args.window, selection)

    grain, owners, summary = owners_of(snapshot, history, node) if history else ("file", [], None)
    context.check_history(snapshot, node, LIFETIME, lines=False)
    result = Ownership(
        **subject.header(),
        node=subject.ref(node),
        measured=history is not None,
        grain=grain,
        summary=summary,
        total=len(owners),
        rows=owners[args.offset : args.offset + args.limit],
    )
    if comparison := subject.comparison:
        result.baseline = None
        if (before := comparison.before(node)) and comparison.base.history:
            earlier_grain, _, earlier = owners_of(comparison.base, comparison.base.history, before)
            result.baseline = earlier if earlier_grain == grain else None
    return result


@remembered
def _owners(snapshot: Snapshot, people: People, node: Node, window: str, selection: Selection) -> _Owners:
    """People before bots; by lines, then by commits."""
    history = people.history
    grain, changes = node_history(snapshot, node, LIFETIME, selection)
    author_of, times, bots = history.changes.commit_authors, history.changes.commit_times, history.authors.bots
    in_window = history.commits_in(window)
    lines: Counter[int] = Counter()
    for change in changes:
        if in_window[change.commit]:
            lines[author_of[change.commit]] += change.added + change.deleted
    oldest_first = sorted({change.commit for change in changes}, key=times.__getitem__)
    commits = Counter(map(author_of.__getitem__, oldest_first))
    last_change = {author_of[commit]: times[commit] for commit in oldest_first}
    summary = KnowledgeSummary(by_lines=people.knowledge(lines), by_commits=people.knowledge(commits))
    all_lines, all_commits = summary.by_lines.amount, summary.by_commits.amount
    owners = [
        Owner(
            author=history.authors.names[author],
            bot=bots[author],
            active=people.is_active(author),
            lines=lines[author],
            line_share=share(lines[author], all_lines) if all_lines and not bots[author] else None,
            commits=commits[author],
            commit_share=None if bots[author] else share(commits[author], all_commits),
            last_change=iso_time(last_change[author]),
            last_commit=iso_time(history.last_commit_times[author]),
        )
        for author in sorted(commits)
    ]
    return grain, sorted(owners, key=lambda owner: (owner.bot, -owner.lines, -owner.commits, owner.author)), summary
