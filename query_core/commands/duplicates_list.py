from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, field

from query_core.contract.arguments import Limit, Offset, Roles, Scope, SnapshotArguments
from query_core.contract.results import Result
from query_core.dataset.duplicates import Duplicates
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.metrics.copy_places import DuplicateCopy, copy_place
from query_core.metrics.duplicates import NOT_MEASURED, Copy, duplicated_share
from query_core.model.nodes import SYMBOL
from query_core.model.selection import Selection
from query_core.model.snapshot import Snapshot
from query_core.priorities.duplicates import Evidence, RankedGroup, ranked_groups
from query_core.support.roles import NON_PRODUCTION_ROLES


class DuplicatesArguments(SnapshotArguments, kw_only=True):
    scope: Annotated[Scope, Meta(description="Keeps the groups with a copy in this folder, file or symbol.")] = ""
    exclude_roles: Annotated[
        Roles, Meta(description="Leaves out the copies in these roles. By default, all but production code.")
    ] = field(default_factory=lambda: list(NON_PRODUCTION_ROLES))
    max_copies: Annotated[
        Annotated[int, Meta(ge=2)] | None,
        Meta(description="Lists only this many copies of each group, those in the scope first. By default, all."),
    ] = None
    offset: Offset = 0
    limit: Limit = 20


class DuplicateGroup(Result, kw_only=True):
    kind: Literal["exact", "renamed"]
    """`exact` if only layout and comments differ, and `renamed` if names or values do."""
    values_differ: bool
    """Whether some strings or numbers differ between the copies."""
    lines: int
    """The lines of code of the shortest copy."""
    tokens: int
    cost: float
    """It orders the groups: the lines of all copies but one, weighted by `editedTogether`."""
    edited_together: int | None
    """The commits that changed several of the functions or files that hold the copies, not always in these lines."""
    history: Evidence
    """Whether `editedTogether` counts commits to functions or to files. With `none`, it is not known and null."""
    total_copies: int
    copies: list[DuplicateCopy]


class DuplicatesList(Result, kw_only=True):
    snapshot_id: int
    measured: bool
    """False for a snapshot of an earlier version, and for one without any code that we parse."""
    duplicated_share: float | None
    """The share of the scope's lines of code that are in a copy. Null for a symbol."""
    total: int
    groups: list[DuplicateGroup]


@command("duplicates.list", "Groups of copied code, exact or renamed, the costliest first.")
def duplicates_list(context: Context, args: DuplicatesArguments) -> DuplicatesList:
    snapshot = context.snapshot(args.snapshot)
    tree, selection = snapshot.tree, Selection.without(args.exclude_roles)
    scope = tree.require(args.scope)
    if Duplicates not in snapshot.sections or not any(tree.files.languages):
        context.warn(NOT_MEASURED if any(tree.files.languages) else "No file is in a language that we parse.")
        return DuplicatesList(snapshot_id=snapshot.record.id, measured=False, duplicated_share=None, total=0, groups=[])
    if snapshot.history:
        context.check_window(snapshot, "lifetime", lines=False)
    files, span = tree.file_range(scope), tree.span(scope.row) if scope.table == SYMBOL else None

    def is_in_scope(copy: Copy) -> bool:
        return copy.file in files and (span is None or copy.overlap(span.start_line, span.end_line) > 0)

    def listed(copies: Sequence[Copy]) -> Sequence[Copy]:
        return sorted(sorted(copies, key=lambda copy: not is_in_scope(copy))[: args.max_copies])

    rows = [row for row in ranked_groups(snapshot, selection) if any(map(is_in_scope, row.group.copies))]
    return DuplicatesList(
        snapshot_id=snapshot.record.id,
        measured=True,
        duplicated_share=None if span else duplicated_share(snapshot, scope, selection),
        total=len(rows),
        groups=[
            _group(snapshot, row, listed(row.group.copies)) for row in rows[args.offset : args.offset + args.limit]
        ],
    )


def _group(snapshot: Snapshot, row: RankedGroup, copies: Sequence[Copy]) -> DuplicateGroup:
    return DuplicateGroup(
        kind="exact" if row.group.is_exact else "renamed",
        values_differ=row.group.values_differ,
        lines=row.group.lines,
        tokens=row.group.tokens,
        cost=row.cost,
        edited_together=row.edited_together,
        history=row.evidence,
        total_copies=len(row.group.copies),
        copies=[copy_place(snapshot, copy) for copy in copies],
    )
