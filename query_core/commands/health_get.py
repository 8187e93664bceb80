from typing import Annotated

from msgspec import Meta

from query_core.comparison.health import HealthChange, HealthShares, health_change, health_shares
from query_core.comparison.subject import Subject
from query_core.comparison.unread import side_of
from query_core.contract.arguments import BaselineArguments, Limit, Offset
from query_core.contract.results import Compared, NodeRef, Result
from query_core.errors import invalid_arguments
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.metrics.columns import has_metric
from query_core.metrics.health import HARD_ABOVE, SEVERE_ABOVE, function_lines, has_health
from query_core.metrics.parts import Expand, PartsArguments, parts_of
from query_core.metrics.unparsed import UnparsedCode, unparsed_code
from query_core.model.nodes import DIRECTORY, SYMBOL, Node
from query_core.model.selection import EVERYTHING, PRODUCTION, Selection
from query_core.model.snapshot import Snapshot
from query_core.overview.standing import Standing, standing_of
from query_core.support.formatting import counted
from query_core.support.roles import NON_PRODUCTION_ROLES, Role


class HealthArguments(BaselineArguments, kw_only=True):
    id: Annotated[str, Meta(description="The id of a folder or file. Empty for the whole repository.")] = ""
    exclude_roles: Annotated[
        list[Role] | None,
        Meta(description="Leaves out the files of these roles. By default, only production code counts."),
    ] = None
    expand: Expand = None
    offset: Offset = 0
    limit: Limit = 20


class HealthThresholds(Result, kw_only=True):
    """A function is hard or severe if its own cognitive complexity is above these."""

    hard_above: int
    severe_above: int


class PartHealth(Result, kw_only=True):
    node: NodeRef
    shares: HealthShares
    change: HealthChange | None


class Health(Compared, kw_only=True):
    node: NodeRef
    measured: bool
    reason: str | None
    """Why health is not measured. Null if it is."""
    excluded_roles: list[str]
    thresholds: HealthThresholds
    shares: HealthShares | None
    unread_files: int
    """The number of code files in it that could not be read in full. The shares cover only what was read."""
    unparsed: UnparsedCode | None
    """Its code in languages that we do not parse, without the excluded roles. Null if that was not measured."""
    change: HealthChange | None
    """The change from the baseline. Null without one, or if either side has nothing to compare."""
    standing: Standing | None
    """Given only for a folder's production code, with at least 1,000 function lines."""
    total: int
    rows: list[PartHealth]
    """The folder's parts that have functions, starting with the one that has the most hard and severe lines."""


@command("health.get", "The shares of a folder's or file's function lines that are fine, hard and severe.")
def health_get(context: Context, args: HealthArguments) -> Health:
    subject = context.subject(args)
    snapshot, node = subject.head, subject.head.tree.require(args.id)
    if node.table == SYMBOL:
        raise invalid_arguments("id: health is measured for folders and files; give the symbol's file")
    roles = _default_roles(snapshot, node) if args.exclude_roles is None else args.exclude_roles
    selection = Selection.without(roles)
    lines, parts = function_lines(snapshot, node, selection), _parts(snapshot, node, args, roles)
    if unread := _unread_files(snapshot, node, selection):
        context.warn(f"{counted(unread, 'file')} could not be read in full, so health covers only what was read.")
    return Health(
        **subject.header(),
        node=subject.ref(node),
        measured=lines.total > 0,
        reason=None if lines.total else _why_unmeasured(snapshot, node),
        excluded_roles=sorted(selection.exclude_roles),
        thresholds=HealthThresholds(hard_above=HARD_ABOVE, severe_above=SEVERE_ABOVE),
        shares=health_shares(lines),
        unread_files=unread,
        unparsed=unparsed_code(snapshot, node, selection),
        change=_change(subject, node, selection),
        standing=standing_of(lines) if node.table == DIRECTORY and selection == PRODUCTION else None,
        total=len(parts),
        rows=[
            PartHealth(node=subject.ref(part), shares=shares, change=_change(subject, part, selection))
            for part, shares in parts[args.offset : args.offset + args.limit]
        ],
    )


def _default_roles(snapshot: Snapshot, node: Node) -> list[Role]:
    """Leave out all but production code, unless the caller asks about something else, such as the folder of tests."""
    is_outside = snapshot.tree.id(node) and not PRODUCTION._replace(code_only=True).keeps(snapshot, node)
    return [] if is_outside else list(NON_PRODUCTION_ROLES)


def _change(subject: Subject, node: Node, selection: Selection) -> HealthChange | None:
    return health_change(subject.comparison, node, selection) if subject.comparison else None


def _parts(snapshot: Snapshot, node: Node, args: HealthArguments, roles: list[Role]) -> list[tuple[Node, HealthShares]]:
    if node.table != DIRECTORY:
        return []
    asked = PartsArguments(root=args.id, expand=args.expand, exclude_roles=roles)
    parts = [
        (part, shares)
        for part in parts_of(snapshot, asked).files
        if (shares := health_shares(function_lines(snapshot, part, asked.selection)))
    ]
    return sorted(parts, key=lambda row: (row[1].lines.fine - row[1].lines.total, snapshot.tree.id(row[0])))


def _unread_files(snapshot: Snapshot, node: Node, selection: Selection) -> int:
    side, files = side_of(snapshot), snapshot.tree.file_range(node)
    unread = side.needed.union(filter(side.files.languages.__getitem__, side.error_lines))
    return sum(file in files and side.files.roles[file] not in selection.exclude_roles for file in unread)


def _why_unmeasured(snapshot: Snapshot, node: Node) -> str:
    if has_metric(snapshot, "symbol_cognitive") and not has_health(snapshot):
        return "This snapshot was made by an earlier version, which did not measure health."
    if function_lines(snapshot, node, EVERYTHING).total:
        return "All of its functions are in files whose roles are left out."
    return "No function was found in it."
