from functools import partial

from query_core.contract.arguments import NodeId
from query_core.contract.bounds import Bounded, BoundedArguments, Bounds
from query_core.contract.results import NodeRef
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.reach import searches
from query_core.reach.blind_spots import BlindSpot, blind_spots, inbound_doubts, outbound_doubts
from query_core.reach.declarations import Declared, declared, stored_metrics
from query_core.reach.mentions import Mention, unparsed_mentions
from query_core.reach.rows import Call, Reached, WalkRows
from query_core.reach.subjects import require_code


class EntityArguments(BoundedArguments, kw_only=True):
    id: NodeId


class Entity(Bounded, kw_only=True):
    node: Declared
    metrics: dict[str, float]
    members: list[Declared]
    callers: list[Reached]
    callees: list[Reached]
    users: list[NodeRef]
    """The code that refers to it without calling it: as a callback, a base class, an annotation or a value."""
    outside_calls: list[Call]
    """Its calls of built-in functions and of external packages."""
    unplaced: int
    unplaced_callers: list[Call]
    """The calls with an unknown target that use its name, and so may call it."""
    unplaced_callees: list[Call]
    """Its own calls whose target is unknown."""
    unparsed_mentions: list[Mention]
    """The files that we do not parse, such as templates, that have its name."""
    blind_spots: list[BlindSpot]
    """The ways that we do not follow, by which something may be missing here."""
    complete: bool
    """True only if there is no blind spot and no list was cut."""


@command("entity.get", "One declaration: its signature, metrics and members, and its direct callers and callees.")
def entity_get(context: Context, args: EntityArguments) -> Entity:
    snapshot, bounds = context.snapshot(args.snapshot), Bounds(args)
    tree, node = snapshot.tree, require_code(snapshot, args.id)
    context.check_signatures(snapshot)
    starts = searches.with_constructor(snapshot, node)
    callers = WalkRows(searches.callers(snapshot, starts, 1, confine_starts=False), bounds)
    callees = WalkRows(searches.callees(snapshot, [node], 1), bounds)
    outside = [site for site in snapshot.calls.made_by(node) if site.callee.state == "outside"]
    doubts = [*inbound_doubts(callers.walk), *outbound_doubts(callees.walk)]
    result = Entity(
        snapshot_id=snapshot.record.id,
        node=declared(snapshot, node),
        metrics=stored_metrics(snapshot, node),
        members=bounds.rows("members", tree.children(node), partial(declared, snapshot)),
        callers=callers.reached("callers"),
        callees=callees.reached("callees"),
        users=bounds.rows("users", sorted(snapshot.calls.users_of(node), key=tree.id), tree.ref),
        outside_calls=callees.calls("outsideCalls", outside),
        unplaced=searches.count_unknown_calls(callers.walk, callees.walk),
        unplaced_callers=callers.unknown_calls("unplacedCallers"),
        unplaced_callees=callees.unknown_calls("unplacedCallees"),
        unparsed_mentions=unparsed_mentions(bounds, snapshot, starts),
        blind_spots=blind_spots(bounds, "blindSpots", (snapshot, doubts)),
        complete=not doubts,
        cuts=[],
    )
    bounds.complete_unless_cut(result)
    return bounds.fitted(result)
