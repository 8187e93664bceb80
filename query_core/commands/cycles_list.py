from functools import partial
from typing import Annotated, Literal, NamedTuple

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict

from query_core.comparison.nodes import Comparison
from query_core.comparison.subject import Subject
from query_core.contract.arguments import BaselineArguments, Limit, Offset, Roles, Scope
from query_core.contract.results import Compared, NodeRef, Result
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.graph.cuts import Edge
from query_core.metrics.cycles import Cycle, CycleAnalysis, import_cycles
from query_core.model.nodes import FILE, Node
from query_core.model.selection import Selection
from query_core.model.snapshot import Snapshot
from query_core.presentation.imports import ImportStep, import_step
from query_core.support.memoization import memoized

CycleStatus = Literal["new", "carryover", "improved"]


class CyclesArguments(BaselineArguments, kw_only=True):
    scope: Annotated[Scope, Meta(description="Keeps the cycles with a file in this folder, or with this file.")] = ""
    exclude_roles: Roles = []
    include_type_only: bool = False
    include_deferred: Annotated[
        bool, Meta(description="Also counts imports inside functions, and dynamic and implied imports.")
    ] = False
    cut_limit: Annotated[Limit, Meta(description="The maximum number of cuts for each cycle.")] = 10
    offset: Offset = 0
    limit: Limit = 20


class Cut(ImportStep, kw_only=True):
    remaining: int
    """The number of files in the largest cycle that is left without this import."""
    shrinks_by: int
    loops: int
    """The number of members whose shortest loop uses this import. It breaks ties between equally effective cuts."""


class CycleRow(Result, kw_only=True):
    size: int
    members: list[NodeRef]
    loop: list[ImportStep]
    """One of the shortest loops in the cycle."""
    imports: int
    cuts: list[Cut]
    status: CycleStatus | UnsetType = UNSET


class Cycles(Compared, kw_only=True):
    measured: bool
    """False if no code was analysed."""
    total: int
    rows: list[CycleRow]


class _CycleFilter(NamedTuple):
    """The files and the kinds of import that can form a cycle."""

    selection: Selection
    type_only: bool
    deferred: bool


@command("cycles.list", "Import cycles, the largest first, each with a shortest loop and the best imports to cut.")
def cycles_list(context: Context, args: CyclesArguments) -> Cycles:
    subject = context.subject(args)
    snapshot, tree = subject.head, subject.head.tree
    scope = tree.file_range(tree.require(args.scope))
    cycle_filter = _CycleFilter(Selection.without(args.exclude_roles), args.include_type_only, args.include_deferred)
    cycles = _cycles(snapshot, cycle_filter)
    kept = [index for index, cycle in enumerate(cycles) if any(file in scope for file in cycle.members)]
    rows = []
    for index in kept[args.offset : args.offset + args.limit]:
        rows.append(_row(subject, cycles[index], _analysis(snapshot, cycle_filter, index), args.cut_limit))
        if subject.comparison:
            rows[-1].status = _status(subject.comparison, cycles[index], cycle_filter)
    return Cycles(**subject.header(), measured=any(tree.files.languages), total=len(kept), rows=rows)


@memoized
def _cycles(snapshot: Snapshot, cycle_filter: _CycleFilter) -> list[Cycle]:
    includes = partial(cycle_filter.selection.keeps, snapshot)
    type_only, tests = cycle_filter.type_only, "test" not in cycle_filter.selection.exclude_roles
    cycles = import_cycles(snapshot, includes, type_only=type_only, deferred=cycle_filter.deferred, tests=tests)
    return sorted(cycles, key=lambda cycle: -len(cycle.members))


@memoized
def _analysis(snapshot: Snapshot, cycle_filter: _CycleFilter, index: int) -> CycleAnalysis:
    return _cycles(snapshot, cycle_filter)[index].analyse()


def _row(subject: Subject, cycle: Cycle, analysis: CycleAnalysis, cut_limit: int) -> CycleRow:
    def step(edge: Edge) -> ImportStep:
        return import_step(cycle.imports[edge[0]][edge[1]], subject.ref)

    size = len(cycle.members)
    return CycleRow(
        size=size,
        members=[subject.ref(Node(FILE, file)) for file in cycle.members],
        loop=list(map(step, analysis.loop)),
        imports=len(analysis.cuts),
        cuts=[
            Cut(**asdict(step(edge)), remaining=remaining, shrinks_by=size - remaining, loops=loops)
            for remaining, loops, edge in analysis.cuts[:cut_limit]
        ],
    )


def _status(comparison: Comparison, cycle: Cycle, cycle_filter: _CycleFilter) -> CycleStatus | UnsetType:
    """Compare a cycle with the baseline. A cycle that lies wholly inside an earlier one continues that one."""
    old_rows = {old.row if (old := comparison.before(Node(FILE, file))) else None for file in cycle.members}
    around = next((old for old in _cycles(comparison.base, cycle_filter) if old_rows.issubset(old.members)), None)
    if not comparison.unread.on_either_side.isdisjoint(cycle.members):
        return "carryover" if around else UNSET
    return "new" if around is None else "improved" if len(around.members) > len(old_rows) else "carryover"
