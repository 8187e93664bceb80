from collections import Counter
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from query_core.contract.arguments import Name, NodeId
from query_core.contract.bounds import Bounded, BoundedArguments, Bounds, Depth
from query_core.contract.results import NodeRef, Result
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.model.nodes import FILE, Node
from query_core.model.snapshot import Snapshot
from query_core.reach import searches
from query_core.reach.blind_spots import BlindSpot, blind_spots, inbound_doubts, outbound_doubts
from query_core.reach.endpoints import entries_among, tests_among
from query_core.reach.mentions import Mention, unparsed_mentions
from query_core.reach.roles import by_test_code
from query_core.reach.rows import Call, Reached, WalkRows
from query_core.reach.subjects import require_code, require_path
from query_core.reach.traversal import InTests
from query_core.reach.walk import Hop


class ImpactArguments(BoundedArguments, kw_only=True):
    id: NodeId | None = None
    path: Name | None = None
    line: Annotated[Annotated[int, Meta(ge=1)] | None, Meta(description="Picks the symbol at this line.")] = None
    depth: Depth = 2
    in_tests: InTests = None

    def __post_init__(self) -> None:
        if (self.id is None) == (self.path is None):
            raise ValueError("id, path: give exactly one of them")
        if self.line is not None and self.path is None:
            raise ValueError("line: only goes with path")


class Entry(Reached, kw_only=True):
    entry: str
    """`main`, `script`, `import` (code that runs on import) or `export` (a public function that only tests call)."""


class ReachingFile(Result, kw_only=True):
    node: NodeRef
    tests: int


class Impact(Bounded, kw_only=True):
    node: NodeRef
    callers: list[Reached]
    """The callers of the node and its members. Depth 1 also includes code that refers to them without a call."""
    dependents: int
    """The number of callers outside tests and fixtures, at any depth."""
    callees: list[Reached]
    importers: list[Reached]
    """The files that import the node's file. Here and in `dependencies`, the lines are those of import statements."""
    dependencies: list[Reached]
    entries: list[Entry]
    """The entry points that reach the node. Like `tests`, they are not limited by `depth`."""
    tests: list[Reached]
    test_files: list[ReachingFile]
    """The files that hold those tests, starting with the one that holds the most."""
    unplaced: int
    """The number of calls with an unknown target that could add to the callers, callees, entries or tests."""
    unplaced_callers: list[Call]
    unplaced_callees: list[Call]
    unparsed_mentions: list[Mention]
    """The files that we do not parse, such as templates, that have its name."""
    blind_spots: list[BlindSpot]
    """The ways that we do not follow, by which something may be missing here."""
    complete: bool
    """True only if there is no blind spot and no list was cut."""


@command("impact.get", "What an edit of a symbol, file or line could break: callers, importers, entry points, tests.")
def impact_get(context: Context, args: ImpactArguments) -> Impact:
    snapshot, bounds = context.snapshot(args.snapshot), Bounds(args)
    tree, node = snapshot.tree, _asked(snapshot, args)
    starts = tree.with_members(node)
    inbound = searches.callers(snapshot, starts, searches.ANY_DEPTH, also=searches.users(snapshot, starts), uses=True)
    outbound = searches.callees(snapshot, starts, args.depth)
    callers, callees = WalkRows(inbound, bounds), WalkRows(outbound, bounds)
    # Calls among the members of one class or file do not count as impact, and calling an inner helper is no recursion.
    is_recursive = len(starts) == 1 or node in snapshot.calls.callers_of(node)
    members = set(starts) - {node} if is_recursive or node.table == FILE else set(starts)
    kinds, tests = entries_among(inbound), tests_among(inbound)
    entered = set(kinds)
    test_files = sorted(Counter(map(tree.file_of, set(tests.values()))).items(), key=lambda row: (-row[1], row[0]))

    def along_imports(field: str, *, inward: bool) -> list[Reached]:
        return WalkRows(searches.imports(snapshot, tree.file_node(node), args.depth, inward=inward), bounds).reached(
            field
        )

    def entry(hop: Hop) -> Entry:
        return Entry(**asdict(callers.row(hop)), entry=kinds[hop.node])

    near = by_test_code(snapshot, inbound.within(args.depth) - members, inside=args.in_tests)
    doubts = [*inbound_doubts(inbound, for_tests=True), *outbound_doubts(outbound)]
    result = Impact(
        snapshot_id=snapshot.record.id,
        node=tree.ref(node),
        callers=callers.reached("callers", near),
        dependents=len(by_test_code(snapshot, inbound.reached, inside=False) - members),
        callees=callees.reached("callees", outbound.reached - members),
        importers=along_imports("importers", inward=True),
        dependencies=along_imports("dependencies", inward=False),
        entries=bounds.first("entries", map(entry, inbound.in_order(entered)), len(entered)),
        tests=callers.tests("tests", tests),
        test_files=bounds.rows(
            "testFiles", test_files, lambda row: ReachingFile(node=tree.file_ref(row[0]), tests=row[1])
        ),
        unplaced=searches.count_unknown_calls(inbound, outbound),
        unplaced_callers=callers.unknown_calls("unplacedCallers"),
        unplaced_callees=callees.unknown_calls("unplacedCallees"),
        unparsed_mentions=unparsed_mentions(bounds, snapshot, starts),
        blind_spots=blind_spots(bounds, "blindSpots", (snapshot, doubts)),
        complete=not doubts,
        cuts=[],
    )
    bounds.complete_unless_cut(result)
    return bounds.fitted(result)


def _asked(snapshot: Snapshot, args: ImpactArguments) -> Node:
    if args.path is None:
        return require_code(snapshot, args.id or "")
    file = require_path(snapshot, args.path)
    return (args.line and snapshot.tree.innermost_symbol(file.row, args.line)) or file
