from collections import defaultdict
from itertools import compress

from query_core.command import command
from query_core.context import Context
from query_core.contract.arguments import Scope
from query_core.contract.bounds import Bounded, BoundedArguments, Bounds
from query_core.contract.results import NodeRef, Result
from query_core.dataset.sections import EXPORTED, TEST, Completeness
from query_core.model.calls import UNPLACED
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot, remembered
from query_core.reach.conventions import is_main, runs_with_its_parent, written_names

_ALWAYS_REACHED = ("test", "fixture", "story", "generated")
_TOP_LEVEL = -1


class ReachArguments(BoundedArguments, kw_only=True):
    scope: Scope = ""


class Unreached(Result, kw_only=True):
    node: NodeRef
    symbol_kind: str
    unplaced: int
    """The calls that were not placed, and are written with its name. Any of them may reach it."""


class Reach(Bounded, kw_only=True):
    rows: list[Unreached]
    """A lead to check, and no promise that deleting is safe: a framework or `getattr` can reach what no call does."""
    unplaced: int
    complete: bool


@command("reach.list", "Symbols that no entry point, export or test reaches by placed calls and references.")
def reach_list(context: Context, args: ReachArguments) -> Reach:
    snapshot, bounds = context.snapshot(args.snapshot), Bounds(args)
    tree, reached = snapshot.tree, _reached(snapshot)
    scope = tree.require(args.scope)
    inside = (
        sorted(node.row for node in tree.with_members(scope)) if scope.table == SYMBOL else tree.symbol_range(scope)
    )
    unreached = [Node(SYMBOL, row) for row in inside if row not in reached]

    def unplaced(nodes: list[Node]) -> int:
        names = {name for node in nodes for name in written_names(snapshot, node)}
        return sum(len(snapshot.calls.unplaced_sites(names, state)) for state in UNPLACED)

    def row(node: Node) -> Unreached:
        return Unreached(node=tree.ref(node), symbol_kind=tree.symbols.kinds[node.row], unplaced=unplaced([node]))

    total = unplaced(unreached)
    result = Reach(
        snapshot_id=snapshot.record.id,
        rows=bounds.rows("rows", unreached, row),
        unplaced=total,
        complete=not total and snapshot.sections[Completeness].source.state == "complete",
        cuts=[],
    )
    bounds.complete_unless_cut(result)
    return bounds.fitted(result)


@remembered
def _reached(snapshot: Snapshot) -> set[int]:
    """From the top-level code of every file, each `main`, what is exported, and all that tests declare."""
    tree, graph, symbols = snapshot.tree, snapshot.calls, snapshot.tree.symbols
    reached = set(snapshot.edges.referenced)
    reached.update(
        row
        for row, (flags, file) in enumerate(zip(symbols.flags, tree.symbol_files, strict=True))
        if flags & (EXPORTED | TEST) or tree.files.roles[file] in _ALWAYS_REACHED or is_main(symbols, row)
    )
    # Most is reached from the start, so only the ways to the rest are gathered.
    leads_to: dict[int, set[int]] = defaultdict(set)
    for file in range(tree.size(FILE)):
        owners = [_TOP_LEVEL, *tree.symbol_range(Node(FILE, file))]
        targets = graph.targets_by_callee(file)
        places, callees = graph.site_columns(file)
        leads_further = [not reached.issuperset(own) for own in targets]
        for place, callee in compress(zip(places, callees, strict=True), map(leads_further.__getitem__, callees)):
            leads_to[owners[place]].update(targets[callee])
        for place, target in graph.uses_in(file):
            if target not in reached:
                leads_to[owners[place]].add(target)
    for row, step in enumerate(symbols.parent_steps):
        if row not in reached and runs_with_its_parent(symbols, row):
            leads_to[row - step if step else _TOP_LEVEL].add(row)
        if step and row - step not in reached:
            leads_to[row].add(row - step)
    pending = [_TOP_LEVEL, *reached.intersection(leads_to)]
    while pending:
        fresh = leads_to[pending.pop()] - reached
        reached |= fresh
        pending += fresh
    return reached
