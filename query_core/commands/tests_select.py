from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict

from query_core.contract.arguments import NodeId, Ref, SnapshotArguments
from query_core.dataset.suites import Suites
from query_core.diffs.change import Change
from query_core.errors import QueryError, invalid_arguments
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.selection.choice import Choice
from query_core.selection.results import SelectionReason, SelectionSummary
from query_core.selection.selection import Selection
from query_core.selection.selectors import spelled
from query_core.support.runners import Runner

_MOST_REASONS = 20
_MAX_BYTES = "The most bytes of selectors. A longer list is never cut: it is widened to files, and then to folders."


class SelectArguments(SnapshotArguments, kw_only=True):
    ids: Annotated[list[NodeId] | None, Meta(description="The folders, files or symbols that are to change.")] = None
    baseline: Annotated[Ref | None, Meta(description="Selects for the changes since this snapshot.")] = None
    runner: Annotated[Runner | None, Meta(description="Only this runner's tests. By default, those of all.")] = None
    folder: Annotated[str, Meta(description="The id of the folder in which the runner will start.")] = ""
    use_coverage: Annotated[bool, Meta(description="Narrows the choice by per-test coverage, if there is any.")] = True
    max_bytes: Annotated[int, Meta(ge=1, le=1 << 30, description=_MAX_BYTES)] = 100_000


class SelectedTests(SelectionSummary, kw_only=True):
    snapshot_id: int
    baseline_snapshot_id: int | UnsetType = UNSET
    comparable: bool | UnsetType = UNSET
    selectors: list[str]
    """The runner's arguments, the likeliest to fail first. If `runners` has several, ask for each with `runner`."""
    widened: bool
    """Whether the selectors name more than was chosen, in order to fit into `max_bytes`."""
    reasons: list[SelectionReason]
    """What the choice for each changed file rests on. These are the first 20, the widest first."""
    total_reasons: int


@command("tests.select", "The tests that a change can break, as arguments for the project's test runner.")
def tests_select(context: Context, args: SelectArguments) -> SelectedTests:
    if args.ids is None and args.baseline is None:
        raise invalid_arguments("give `ids` or a `baseline`")
    head = context.snapshot(args.snapshot)
    if Suites not in head.sections:
        raise QueryError("not_computed", "This snapshot does not record what its tests load. Export it again.")
    choice = Choice(head, use_coverage=args.use_coverage)
    for node_id in args.ids or ():
        choice.add_node(head.tree.require(node_id))
    change = None if args.baseline is None else Change.between(context, args.snapshot, args.baseline)
    if change:
        choice.add_change(change)
    folder = args.folder.strip("/") and f"{args.folder.strip('/')}/"
    selection = Selection(choice, args.runner, folder)
    selectors, widened = spelled(selection.tests(), folder, args.max_bytes)
    return SelectedTests(
        **asdict(selection.summary()),
        snapshot_id=head.record.id,
        baseline_snapshot_id=change.base.record.id if change else UNSET,
        comparable=change.comparison is not None if change else UNSET,
        selectors=selectors,
        widened=widened,
        reasons=selection.reasons[:_MOST_REASONS],
        total_reasons=len(selection.reasons),
    )
