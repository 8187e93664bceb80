from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from query_core.comparison.coupling import earlier_counts
from query_core.contract.arguments import BaselineArguments, Limit, Offset, Roles, Scope, Window
from query_core.contract.results import Compared, NodeRef, Result
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.metrics.coupling import (
    MAX_FILES_IN_A_COMMIT,
    MIN_SHARED_COMMITS,
    Pair,
    co_changes,
    coupled_pairs,
    is_hidden,
)
from query_core.model.nodes import FILE, Node
from query_core.model.selection import Selection, kept_files
from query_core.support.rounding import share


class CouplingArguments(BaselineArguments, kw_only=True):
    scope: Annotated[Scope, Meta(description="Keeps the pairs with a file in this folder, or with this file.")] = ""
    window: Window = "365d"
    exclude_roles: Roles = []
    hidden_only: bool = False
    min_count: Annotated[int, Meta(ge=MIN_SHARED_COMMITS)] = MIN_SHARED_COMMITS
    offset: Offset = 0
    limit: Limit = 20


class CoupledPair(Result, kw_only=True):
    a: NodeRef
    b: NodeRef
    count: int
    """The number of commits that changed both files."""
    a_commits: int
    b_commits: int
    a_share: float
    """The share of the commits to `a` that also changed `b`."""
    b_share: float
    hidden: bool
    baseline_count: int | UnsetType | None = UNSET
    mark: Literal["new"] | UnsetType = UNSET


class CouplingThresholds(Result, kw_only=True):
    min_count: int
    max_files_per_commit: int


class Coupling(Compared, kw_only=True):
    measured: bool
    thresholds: CouplingThresholds
    skipped_commits: int
    """The number of commits in the window that were ignored because they touched too many files."""
    total: int
    rows: list[CoupledPair]


@command("coupling.list", "Pairs of files that change together, the strongest first. A hidden pair shares no import.")
def coupling_list(context: Context, args: CouplingArguments) -> Coupling:
    subject = context.subject(args)
    snapshot, comparison = subject.head, subject.comparison
    scope = snapshot.tree.file_range(snapshot.tree.require(args.scope))
    context.check_window(snapshot, args.window, lines=False)
    changes, kept = co_changes(snapshot, args.window), kept_files(snapshot, Selection.without(args.exclude_roles))
    pairs = [
        pair
        for pair in coupled_pairs(snapshot, args.window)
        if pair.commits >= args.min_count
        and (pair.a in scope or pair.b in scope)
        and kept[pair.a]
        and kept[pair.b]
        and (not args.hidden_only or is_hidden(snapshot, pair.a, pair.b))
    ]
    earlier = earlier_counts(comparison, args.window) if comparison and comparison.base.history else None

    def row(pair: Pair) -> CoupledPair:
        a_commits, b_commits = len(changes.commits_by_file[pair.a]), len(changes.commits_by_file[pair.b])
        return CoupledPair(
            a=subject.ref(Node(FILE, pair.a)),
            b=subject.ref(Node(FILE, pair.b)),
            count=pair.commits,
            a_commits=a_commits,
            b_commits=b_commits,
            a_share=share(pair.commits, a_commits),
            b_share=share(pair.commits, b_commits),
            hidden=is_hidden(snapshot, pair.a, pair.b),
            baseline_count=UNSET if earlier is None else earlier.get((pair.a, pair.b)),
            mark=UNSET if earlier is None or (pair.a, pair.b) in earlier else "new",
        )

    return Coupling(
        **subject.header(),
        measured=snapshot.history is not None,
        thresholds=CouplingThresholds(min_count=args.min_count, max_files_per_commit=MAX_FILES_IN_A_COMMIT),
        skipped_commits=changes.skipped_commits,
        total=len(pairs),
        rows=list(map(row, pairs[args.offset : args.offset + args.limit])),
    )
