from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.reach.blind_spots import doubts_about_source, outbound_doubts, unwritten_calls
from query_core.reach.searches import callees
from query_core.reach.subjects import require_code
from query_core.reach.traversal import Traversal, TraversalArguments, traversal


@command("calls.callees", "What a function, or a file's top-level code, calls in this repository, and what those call.")
def calls_callees(context: Context, args: TraversalArguments) -> Traversal:
    snapshot = context.snapshot(args.snapshot)
    walk = callees(snapshot, [require_code(snapshot, args.id)], args.depth)
    return traversal(walk, [*outbound_doubts(walk), *unwritten_calls(walk), *doubts_about_source(snapshot, [])], args)
