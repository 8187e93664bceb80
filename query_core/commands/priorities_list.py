from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from query_core.contract.arguments import Limit, Offset, Roles, Scope, SnapshotArguments
from query_core.contract.results import Result
from query_core.dataset.sections import FunctionChanges
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.model.history import LIFETIME
from query_core.model.snapshot import Snapshot
from query_core.priorities.caveat import WITHOUT_HISTORY, caveat
from query_core.priorities.ranking import MIN_COMPLEXITY, Grain, can_rank, priorities, usable_history
from query_core.priorities.results import PriorityRow, priority_row
from query_core.priorities.rework import RECENT_DAYS
from query_core.support.ids import in_scope

_GRAINS = (
    "`function`: the hard functions that were reworked. `file`: every code file. "
    "Tests, examples and other code that is not the product are left out of the first, and score 0 in the second."
)
_FORMULA = (
    "The score is how hard the code is, times how often people came back to it, where a fix counts three times and a "
    "commit's weight halves each year. New code, moves, mass edits, tidying and bots are discounted."
)
_TOO_OLD = "Not measured: this snapshot is from a version that did not record what the ranking needs. Export it again."


class PrioritiesArguments(SnapshotArguments, kw_only=True):
    grain: Annotated[Grain, Meta(description=_GRAINS)] = "function"
    scope: Scope = ""
    exclude_roles: Roles = []
    offset: Offset = 0
    limit: Limit = 20


class Priorities(Result, kw_only=True):
    snapshot_id: int
    measured: bool
    """False without history, when the rows are ranked by complexity alone, and for a snapshot too old to have rows."""
    method: str
    """How the rows were ranked, or why they could not be, in one or two sentences."""
    why_empty: str | UnsetType = UNSET
    """If `total` is 0, a sentence that says why."""
    caveat: str | UnsetType = UNSET
    """A sentence for when the order rests on too few commits to act on."""
    total: int
    rows: list[PriorityRow]


@command("priorities.list", "What to fix first, and why: hard functions or files that keep being changed and fixed.")
def priorities_list(context: Context, args: PrioritiesArguments) -> Priorities:
    snapshot = context.snapshot(args.snapshot)
    tree = snapshot.tree
    tree.require(args.scope)
    measured = usable_history(snapshot) is not None
    method = _FORMULA if measured else WITHOUT_HISTORY if can_rank(snapshot) else _TOO_OLD
    if not measured:
        context.warn(method)
    if can_rank(snapshot):
        _check_history(context, snapshot, args.grain)
    kept = [
        priority
        for priority in priorities(snapshot, args.grain)
        if not tree.has_role(priority.node, args.exclude_roles) and in_scope(args.scope, tree.id(priority.node))
    ]
    rows = [priority_row(snapshot, priority) for priority in kept[args.offset : args.offset + args.limit]]
    result = Priorities(snapshot_id=snapshot.record.id, measured=measured, method=method, total=len(kept), rows=rows)
    if not kept:
        result.why_empty = _why_empty(snapshot, args)
    elif measured:
        result.caveat = caveat(snapshot, args.grain, kept) or UNSET
    return result


def _why_empty(snapshot: Snapshot, args: PrioritiesArguments) -> str:
    if not can_rank(snapshot):
        return _TOO_OLD
    tree = snapshot.tree
    if not any(tree.files.languages[file] for file in tree.file_range(tree.require(args.scope))):
        return "No file here is in a supported language."
    if args.grain == "file":
        return "There is no code file here, apart from those of the roles that were left out."
    hard = f"No function here, outside tests and examples, has a complexity of {MIN_COMPLEXITY} or more"
    return f"{hard} and was reworked in the history that was read." if usable_history(snapshot) else f"{hard}."


def _check_history(context: Context, snapshot: Snapshot, grain: Grain) -> None:
    """Warn of a shallow or partial clone. Commits of any age have a weight, so a cut-off at any time matters."""
    context.check_window(snapshot, LIFETIME, lines=False)
    if FunctionChanges in snapshot.sections and grain == "function":
        context.check_function_window(snapshot, f"{RECENT_DAYS}d")
