from functools import partial
from typing import Annotated, Literal, NamedTuple

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict

from query_core.command import command
from query_core.comparison.nodes import Comparison
from query_core.comparison.subject import Subject
from query_core.context import Context
from query_core.contract.arguments import BaselineArguments, Limit, Offset, Roles, Scope
from query_core.contract.imports import ImportStep, import_step
from query_core.contract.results import Compared, NodeRef, Result
from query_core.graph.cuts import Edge
from query_core.memory import remembered
from query_core.metrics.cycles import Anatomy, Cycle, import_cycles
from query_core.model.nodes import FILE, Node
from query_core.model.selection import Selection
from query_core.model.snapshot import Snapshot

CycleStatus = Literal["new", "carryover", "improved"]


class CyclesArguments(BaselineArguments, kw_only=True):
    scope: Annotated[Scope, Meta(description="Keeps the cycles with a file in this folder, or with this file.")] = ""
    exclude_roles: Roles = []
    include_type_only: bool = False
    include_deferred: Annotated[
        bool, Meta(description="Counts imports inside functions, dynamic and implied ones.")
    ] = False
    cut_limit: Annotated[Limit, Meta(description="For each cycle.")] = 10
    offset: Offset = 0
    limit: Limit = 20


class Cut(ImportStep, kw_only=True):
    remaining: int
    """The files of the largest cycle that is left without this import."""
    shrinks_by: int
    loops: int
    """For how many members the shortest way back runs through this import. It ranks cuts that shrink alike."""


class CycleRow(Result, kw_only=True):
    size: int
    members: list[NodeRef]
    loop: list[ImportStep]
    """One of the shortest."""
    imports: int
    cuts: list[Cut]
    status: CycleStatus | UnsetType = UNSET


class Cycles(Compared, kw_only=True):
    measured: bool
    """False if no code was analysed."""
    total: int
    rows: list[CycleRow]


class _Counted(NamedTuple):
    """Which files and imports count."""

    selection: Selection
    type_only: bool
    deferred: bool


@command("cycles.list", "Import cycles, the largest first, each with a shortest loop and the best imports to cut.")
def cycles_list(context: Context, args: CyclesArguments) -> Cycles:
    subject = context.subject(args)
    snapshot, tree = subject.head, subject.head.tree
    scope = tree.file_range(tree.require(args.scope))
    counted = _Counted(Selection.without(args.exclude_roles), args.include_type_only, args.include_deferred)
    cycles = _cycles(snapshot, counted)
    kept = [place for place, cycle in enumerate(cycles) if any(file in scope for file in cycle.members)]
    rows = []
    for place in kept[args.offset : args.offset + args.limit]:
        rows.append(_row(subject, cycles[place], _anatomy(snapshot, counted, place), args.cut_limit))
        if subject.comparison:
            rows[-1].status = _status(subject.comparison, cycles[place], counted)
    return Cycles(**subject.header(), measured=any(tree.files.languages), total=len(kept), rows=rows)


@remembered
def _cycles(snapshot: Snapshot, counted: _Counted) -> list[Cycle]:
    sees = partial(counted.selection.keeps, snapshot)
    cycles = import_cycles(snapshot, sees, type_only=counted.type_only, deferred=counted.deferred)
    return sorted(cycles, key=lambda cycle: -len(cycle.members))


@remembered
def _anatomy(snapshot: Snapshot, counted: _Counted, place: int) -> Anatomy:
    return _cycles(snapshot, counted)[place].anatomy()


def _row(subject: Subject, cycle: Cycle, anatomy: Anatomy, cut_limit: int) -> CycleRow:
    def step(edge: Edge) -> ImportStep:
        return import_step(cycle.imports[edge[0]][edge[1]], subject.ref)

    size = len(cycle.members)
    return CycleRow(
        size=size,
        members=[subject.ref(Node(FILE, file)) for file in cycle.members],
        loop=list(map(step, anatomy.loop)),
        imports=len(anatomy.cuts),
        cuts=[
            Cut(**asdict(step(edge)), remaining=remaining, shrinks_by=size - remaining, loops=loops)
            for remaining, loops, edge in anatomy.cuts[:cut_limit]
        ],
    )


def _status(comparison: Comparison, cycle: Cycle, counted: _Counted) -> CycleStatus:
    """A cycle that lies wholly inside an earlier one is what is left of that one."""
    were = {old.row if (old := comparison.before(Node(FILE, file))) else None for file in cycle.members}
    around = next((old for old in _cycles(comparison.base, counted) if were.issubset(old.members)), None)
    return "new" if around is None else "improved" if len(around.members) > len(were) else "carryover"
