from heapq import nsmallest
from typing import Annotated, Literal

from msgspec import Meta

from query_core.contract.arguments import InactiveDays, Limit, Offset, Window
from query_core.contract.results import NodeRef, Result
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.metrics.columns import column
from query_core.metrics.ownership import KnowledgeSummary, People
from query_core.metrics.parts import PartsArguments, parts_of
from query_core.metrics.period import Period, period_of
from query_core.model.credits import COMMIT
from query_core.model.history import LIFETIME, History
from query_core.model.nodes import FILE, Node
from query_core.model.snapshot import Snapshot
from query_core.support.memoization import memoized
from query_core.support.rounding import share

_INACTIVE_SHARE = 0.75
_MAIN_AUTHORS = 3


class OwnershipListArguments(PartsArguments, kw_only=True):
    listing: Annotated[
        Literal["parts", "left_behind"],
        Meta(
            description="`left_behind` lists the files where people who are no longer active made at least 75% "
            "of the commits."
        ),
    ] = "parts"
    window: Window = "365d"
    inactive_days: InactiveDays = 180
    offset: Offset = 0
    limit: Limit = 50


class MainAuthor(Result, kw_only=True):
    author: str
    person: str
    """The name that `person.get` takes."""
    active: bool
    commit_share: float


class OwnedPart(KnowledgeSummary, kw_only=True):
    node: NodeRef
    loc: float
    left_behind_share: float | None
    """The share of its lines that are in files where at least 75% of the commits are by people who are no longer
    active.

    Null if it has no lines, or no commit by a person.
    """
    main_authors: list[MainAuthor]
    """The three authors with the most commits."""
    ask: MainAuthor | None
    """The active author who changed the most lines in the window, or else made the most commits."""


class OwnershipList(Result, kw_only=True):
    snapshot_id: int
    measured: bool
    """False if the snapshot has no git history. There are then no rows."""
    expanded: list[str]
    lines_period: Period | None = None
    """The part of the window in which lines were counted."""
    whole: OwnedPart | None
    """The same figures for the root as a whole."""
    total: int
    rows: list[OwnedPart]
    """The parts or files, starting with the one that has the most lines."""


@command("ownership.list", "Who knows each part of a folder, or the files whose authors are no longer active.")
def ownership_list(context: Context, args: OwnershipListArguments) -> OwnershipList:
    snapshot = context.snapshot(args.snapshot)
    parts, history = parts_of(snapshot, args), snapshot.history
    context.check_window(snapshot, args.window)
    context.check_window(snapshot, LIFETIME, lines=False)
    result = OwnershipList(
        snapshot_id=snapshot.record.id, measured=bool(history), expanded=parts.expanded, whole=None, total=0, rows=[]
    )
    if history is None:
        return result
    people, lines = People(history, args.inactive_days), column(snapshot, "loc", FILE)
    everything = [file for files in parts.files.values() for file in files]
    by_inactive = _files_by_inactive_authors(snapshot, history, args.inactive_days).intersection(everything)
    listed = parts.files if args.listing == "parts" else {Node(FILE, file): [file] for file in by_inactive}

    def size(files: list[int]) -> float:
        return sum(lines[file] or 0 for file in files)

    def row(node: Node, files: list[int]) -> OwnedPart:
        commits = people.among(history.credits.for_commits(history.commits_of(files, LIFETIME)))
        changed, names = history.lines_by_author(files, args.window), history.authors.names
        loc, total = size(files), sum(commits.values())

        def by_commits(author: int) -> tuple[int, str]:
            return -commits[author], names[author]

        def named(author: int) -> MainAuthor:
            return MainAuthor(
                author=names[author],
                person=history.people[author],
                active=people.active[author],
                commit_share=share(commits[author], total),
            )

        active = filter(people.active.__getitem__, commits)
        ask = min(active, key=lambda author: (-changed.get(author, 0), by_commits(author)), default=None)
        return OwnedPart(
            node=snapshot.tree.ref(node),
            loc=loc,
            left_behind_share=share(size([file for file in files if file in by_inactive]), loc)
            if loc and total
            else None,
            by_lines=people.knowledge(changed),
            by_commits=people.knowledge(commits, COMMIT),
            main_authors=list(map(named, nsmallest(_MAIN_AUTHORS, commits, key=by_commits))),
            ask=None if ask is None else named(ask),
        )

    order = sorted(listed, key=lambda node: (-size(listed[node]), snapshot.tree.id(node)))
    result.lines_period = period_of(snapshot, history, parts.root, args.window, lines=True)
    result.whole, result.total = row(parts.root, everything), len(order)
    result.rows = [row(node, listed[node]) for node in order[args.offset : args.offset + args.limit]]
    return result


@memoized
def _files_by_inactive_authors(snapshot: Snapshot, history: History, inactive_days: int) -> set[int]:
    lines, bots, active = column(snapshot, "loc", FILE), history.authors.bots, People(history, inactive_days).active
    teams = list(map(history.credits.teams.__getitem__, history.credits.commit_teams))
    by_a_person = [not bots[team[0]] for team in teams]
    # A commit is not left behind while one of its people is active.
    by_the_inactive = [not bots[team[0]] and not any(map(active.__getitem__, team)) for team in teams]

    def inactive_share(commits: list[int]) -> float:
        return share(sum(map(by_the_inactive.__getitem__, commits)), sum(map(by_a_person.__getitem__, commits)))

    files = enumerate(history.commits_by_file(LIFETIME))
    return {file for file, commits in files if lines[file] and inactive_share(commits) >= _INACTIVE_SHARE}
