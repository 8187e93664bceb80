from msgspec import UNSET, UnsetType

from query_core.contract.arguments import NodeId, SnapshotArguments
from query_core.contract.results import LineCost, NodeRef, Result, Span
from query_core.errors import invalid_arguments
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.metrics.columns import column
from query_core.metrics.inner_functions import OWN_COMPLEXITY, functions_in, is_function
from query_core.metrics.line_costs import costliest_block, line_costs
from query_core.metrics.refactorings import Extraction, GuardClause, extractions, guard_clause
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot


class ExplainArguments(SnapshotArguments, kw_only=True):
    id: NodeId


class InnerFunction(Result, kw_only=True):
    node: NodeRef
    complexity: int
    """Its own cognitive complexity."""


class ComplexityExplanation(Result, kw_only=True):
    snapshot_id: int
    node: NodeRef
    complexity: int | None
    """The function's own cognitive complexity (`symbol_own_cognitive`). Null if it was not measured."""
    lines: list[LineCost] | None
    """One entry for each construct that has a cost, in line order. The costs add up to `complexity`."""
    costliest_block: Span | None
    """The 30 consecutive lines that cost the most, or all of a shorter function. Null if no line has a cost."""
    inner_functions: list[InnerFunction] | None
    """The named functions inside it, hardest first. Their lines are left out, as each has its own score."""
    extractions: list[Extraction] | None
    """Up to three runs of statements that could each become a function, best first. They do not overlap. Null if the
    function was not searched: its complexity is below 10, its language is not Python, JavaScript, TypeScript, Go, Java
    or Rust, or it has something that the search cannot follow, such as `goto`, `eval` or unparsed code. A file
    that says it is generated is not searched either."""
    guard_clause: GuardClause | None
    """The `if` that would save the most as a guard clause. Null if there is none, or if `extractions` is null."""
    missing: str | UnsetType = UNSET
    """It is `not-measured` if the snapshot is from a version that did not record the cost of each line."""


@command(
    "complexity.explain", "The lines that make a function hard to follow, each with its cost, and what to extract."
)
def complexity_explain(context: Context, args: ExplainArguments) -> ComplexityExplanation:
    snapshot = context.snapshot(args.snapshot)
    node = snapshot.tree.require(args.id)
    if not is_function(snapshot, node):
        raise invalid_arguments(f"id: {args.id!r} is not a function or a method. `file.outline` lists those of a file.")
    result = ComplexityExplanation(
        snapshot_id=snapshot.record.id,
        node=snapshot.tree.ref(node),
        complexity=None,
        lines=line_costs(snapshot, node.row),
        costliest_block=None,
        inner_functions=None,
        extractions=extractions(snapshot, node.row),
        guard_clause=guard_clause(snapshot, node.row),
    )
    if result.lines is None:
        result.missing = "not-measured"
        context.warn("This snapshot is from a version that did not record the cost of each line. Export it again.")
        return result
    result.complexity = sum(entry.cost for entry in result.lines)
    result.costliest_block = costliest_block(snapshot.tree.span(node.row), result.lines)
    result.inner_functions = _inner_functions(snapshot, node)
    return result


def _inner_functions(snapshot: Snapshot, function: Node) -> list[InnerFunction]:
    scores = column(snapshot, OWN_COMPLEXITY, SYMBOL)
    inner = [
        InnerFunction(node=snapshot.tree.ref(node), complexity=int(scores[node.row] or 0))
        for node in functions_in(snapshot, function)
    ]
    return sorted(inner, key=lambda entry: -entry.complexity)
