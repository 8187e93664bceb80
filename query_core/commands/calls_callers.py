from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.model.nodes import FILE
from query_core.reach.blind_spots import inbound_doubts
from query_core.reach.searches import callers, with_constructor
from query_core.reach.subjects import require_code
from query_core.reach.traversal import InTests, Traversal, TraversalArguments, traversal


class CallersArguments(TraversalArguments, kw_only=True):
    in_tests: InTests = None


@command("calls.callers", "Who calls a function, a class or any symbol of a file, and who calls those.")
def calls_callers(context: Context, args: CallersArguments) -> Traversal:
    snapshot = context.snapshot(args.snapshot)
    node = require_code(snapshot, args.id)
    starts = snapshot.tree.with_members(node) if node.table == FILE else with_constructor(snapshot, node)
    walk = callers(snapshot, starts, args.depth, confine_starts=False)
    return traversal(walk, inbound_doubts(walk), args, in_tests=args.in_tests, named=starts)
