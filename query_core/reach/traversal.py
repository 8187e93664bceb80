"""Defines the arguments and the result that `calls.callers` and `calls.callees` share."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from query_core.contract.arguments import NodeId
from query_core.contract.bounds import Bounded, BoundedArguments, Bounds, Depth
from query_core.contract.results import NodeRef
from query_core.model.nodes import Node
from query_core.reach.blind_spots import BlindSpot, blind_spots
from query_core.reach.exposure import Doubt
from query_core.reach.mentions import Mention, unparsed_mentions
from query_core.reach.roles import by_test_code
from query_core.reach.rows import Call, Reached, WalkRows
from query_core.reach.walk import Walk

InTests = Annotated[bool | None, Meta(description="Lists only the callers in tests and fixtures, or only the others.")]


class TraversalArguments(BoundedArguments, kw_only=True):
    id: NodeId
    depth: Depth = 1


class Traversal(Bounded, kw_only=True):
    node: NodeRef
    rows: list[Reached]
    """The nodes that were reached, nearest first."""
    unplaced: int
    """The number of calls with an unknown target that could add to `rows`."""
    unplaced_calls: list[Call]
    unparsed_mentions: list[Mention]
    """The files that we do not parse, such as templates, that have its name. Empty for `calls.callees`."""
    blind_spots: list[BlindSpot]
    """The ways that we do not follow, by which something may be missing here."""
    complete: bool
    """True only if there is no blind spot and no list was cut."""


def traversal(
    walk: Walk,
    doubts: list[Doubt],
    args: TraversalArguments,
    *,
    in_tests: bool | None = None,
    named: Iterable[Node] = (),
) -> Traversal:
    bounds = Bounds(args)
    rows = WalkRows(walk, bounds)
    result = Traversal(
        snapshot_id=walk.snapshot.record.id,
        node=walk.snapshot.tree.ref(walk.starts[0]),
        rows=rows.reached("rows", by_test_code(walk.snapshot, walk.reached, inside=in_tests)),
        unplaced=len(walk.unknown_calls),
        unplaced_calls=rows.unknown_calls("unplacedCalls"),
        unparsed_mentions=unparsed_mentions(bounds, walk.snapshot, named),
        blind_spots=blind_spots(bounds, "blindSpots", (walk.snapshot, doubts)),
        complete=not doubts,
        cuts=[],
    )
    bounds.complete_unless_cut(result)
    return bounds.fitted(result)
