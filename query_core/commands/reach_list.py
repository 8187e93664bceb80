from collections import defaultdict

from query_core.command import command
from query_core.context import Context
from query_core.contract.arguments import Scope
from query_core.contract.bounds import Bounded, BoundedArguments, Bounds
from query_core.contract.results import NodeRef, Result
from query_core.dataset.sections import EXPORTED, Completeness
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot, remembered
from query_core.reach.conventions import is_main, runs_with_its_parent, written_names

_ALWAYS_REACHED = ("test", "fixture", "story", "generated")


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
    inside = tree.with_members(tree.require(args.scope))
    unreached = sorted(node for node in inside if node.table == SYMBOL and node.row not in reached)

    def unplaced(nodes: list[Node]) -> int:
        names = {name for node in nodes for name in written_names(snapshot, node)}
        return sum(len(snapshot.calls.unplaced_named(name)) for name in names)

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
    top_level = -1
    leads_to: dict[int, set[int]] = defaultdict(set)
    for file, place, target, *_ in (*graph.edges(), *graph.uses()):
        leads_to[tree.first_symbols[file] + place - 1 if place else top_level].add(target)
    leads_to[top_level].update(edge.target.row for edge in snapshot.edges.references)
    for row, (flags, step) in enumerate(zip(symbols.flags, symbols.parent_steps, strict=True)):
        if flags & EXPORTED or is_main(symbols, row) or tree.role(Node(SYMBOL, row)) in _ALWAYS_REACHED:
            leads_to[top_level].add(row)
        if runs_with_its_parent(symbols, row):
            leads_to[row - step if step else top_level].add(row)
        if step:
            leads_to[row].add(row - step)
    reached, pending = {top_level}, [top_level]
    while pending:
        fresh = leads_to[pending.pop()] - reached
        reached |= fresh
        pending += fresh
    return reached
