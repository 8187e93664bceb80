from collections import defaultdict
from itertools import chain, compress

from query_core.contract.arguments import Scope
from query_core.contract.bounds import Bounded, BoundedArguments, Bounds
from query_core.contract.results import NodeRef, Result
from query_core.dataset.sections import EXPORTED, INVOKED
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.model.calls import UNKNOWN_TARGET_STATES
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.reach.blind_spots import BlindSpot, blind_spots, doubts_about_source, doubts_among
from query_core.reach.conventions import is_main, runs_with_its_parent, written_names
from query_core.reach.exposure import Doubt
from query_core.reach.roles import with_role
from query_core.support.memoization import memoized

_ALWAYS_REACHED = ("test", "fixture", "story", "generated")


class ReachArguments(BoundedArguments, kw_only=True):
    scope: Scope = ""


class Unreached(Result, kw_only=True):
    node: NodeRef
    symbol_kind: str
    unplaced: int
    """The number of calls with an unknown target that use this symbol's name. Any of them may reach it."""


class Reach(Bounded, kw_only=True):
    rows: list[Unreached]
    """Candidates for dead code. Check each before deleting it: a framework or `getattr` can reach it without a call."""
    unplaced: int
    blind_spots: list[BlindSpot]
    """The ways that we do not follow, by which some of these rows may be reached after all."""
    complete: bool
    """True only if there is no blind spot and no list was cut."""


@command("reach.list", "Symbols that no entry point, export or test reaches through known calls and references.")
def reach_list(context: Context, args: ReachArguments) -> Reach:
    snapshot, bounds = context.snapshot(args.snapshot), Bounds(args)
    tree, anywhere = snapshot.tree, _unreached(snapshot)
    scope = tree.require(args.scope)
    inside = (
        sorted(node.row for node in tree.with_members(scope)) if scope.table == SYMBOL else tree.symbol_range(scope)
    )
    unreached = list(filter(anywhere.__contains__, map(tree.symbol_nodes.__getitem__, inside)))

    def unknown_calls(nodes: list[Node]) -> int:
        names = written_names(snapshot, nodes)
        return sum(len(snapshot.calls.unknown_target_sites(names, state)) for state in UNKNOWN_TARGET_STATES)

    def row(node: Node) -> Unreached:
        return Unreached(node=tree.ref(node), symbol_kind=tree.symbols.kinds[node.row], unplaced=unknown_calls([node]))

    total = unknown_calls(unreached)
    doubts = [*doubts_among(snapshot, unreached), *doubts_about_source(snapshot, unreached)]
    if total:
        doubts.append(Doubt("unknown_target", "A call with an unknown target has the name of one of them."))
    result = Reach(
        snapshot_id=snapshot.record.id,
        rows=bounds.rows("rows", unreached, row),
        unplaced=total,
        blind_spots=blind_spots(bounds, "blindSpots", (snapshot, doubts)),
        complete=not doubts,
        cuts=[],
    )
    bounds.complete_unless_cut(result)
    return bounds.fitted(result)


@memoized
def _unreached(snapshot: Snapshot) -> set[Node]:
    """Find the symbols that no starting point reaches through calls, references or membership.

    Most symbols are called directly from a node that is already reached, so edges are collected only for the rest.
    """
    tree, graph, symbols = snapshot.tree, snapshot.calls, snapshot.tree.symbols
    reached = _starts(snapshot)
    leads_to: dict[Node, list[Node]] = defaultdict(list)
    for node in set(tree.symbol_nodes) - reached:
        parent = tree.parent(node) if runs_with_its_parent(symbols, node.row) else None
        callers = graph.callers_of(node).union(caller for caller, _ in graph.indirect_callers(node))
        if parent in reached or not reached.isdisjoint(callers):
            reached.add(node)
        else:
            for source in chain(callers, graph.users_of(node), [parent] if parent else []):
                leads_to[source].append(node)
    for row, step in enumerate(symbols.parent_steps):
        if step and tree.symbol_nodes[row - step] not in reached:
            leads_to[tree.symbol_nodes[row]].append(tree.symbol_nodes[row - step])
    pending = list(reached.intersection(leads_to))
    while pending:
        fresh = set(leads_to[pending.pop()]) - reached
        reached |= fresh
        pending += fresh
    return set(tree.symbol_nodes) - reached


def _starts(snapshot: Snapshot) -> set[Node]:
    """Return the starting points: top-level code, each `main`, exported and imported symbols, and all test code."""
    tree, symbols, nodes = snapshot.tree, snapshot.tree.symbols, snapshot.tree.symbol_nodes
    return with_role(snapshot, *_ALWAYS_REACHED).union(
        tree.file_nodes,
        map(nodes.__getitem__, snapshot.edges.referenced),
        compress(nodes, map(EXPORTED.__and__, symbols.flags)),
        (node for node in compress(nodes, map(INVOKED.__and__, symbols.flags)) if is_main(symbols, node.row)),
    )
