"""Finds the `if` statements that can become guard clauses. There are four kinds:

- `return` and `continue`: an `if` without `else` ends a function or a loop's body. Invert it, and leave early.
- `invert`: a short `else` branch ends in a jump. Invert the condition, and handle that case first.
- `drop-else`: a short first branch ends in a jump, so the `else` is not needed.
"""

from collections.abc import Iterable, Iterator

from tree_sitter import Node

from coresample.extract.languages.facts.refactoring import Guard, GuardKind
from coresample.extract.languages.refactoring.costs import Costs
from coresample.extract.languages.refactoring.extractions import end_line
from coresample.extract.languages.refactoring.graph import Block, Graph
from coresample.extract.languages.refactoring.table import Kind, Syntax, fields, has_field
from coresample.extract.languages.syntax import first_line, first_part, last_part

_FEWEST_NESTED_CONSTRUCTS = 2
_FEWEST_LINES = 6
_LONGEST_GUARD = 5


def find_guards(syntax: Syntax, graph: Graph, costs: Costs) -> Iterator[Guard]:
    blocks = {block.node: block for block in graph.blocks if block.statements}
    # A block that holds few nested constructs has no branch that would save enough.
    promising = [block for block in blocks.values() if _saving(costs, block) >= _FEWEST_NESTED_CONSTRUCTS]
    for block, node, is_last in _if_statements(syntax, promising):
        if costs.per_level(node, node) < _FEWEST_NESTED_CONSTRUCTS:
            continue
        found = _can_be_inverted(node, is_last) and _shape(graph, blocks, node, block.early_exit if is_last else None)
        if not found:
            continue
        kind, branch = found
        # The branch's variables join the scope around it, where they must not hide others or outlive their use.
        if branch.shadows or (not is_last and any(inner.declares for inner in branch.statements)):
            continue
        first, last = branch.statements[0].node, branch.statements[-1].node
        saved = _saving(costs, branch)
        if saved >= _FEWEST_NESTED_CONSTRUCTS and _line_count(branch) >= _FEWEST_LINES:
            after = costs.total - saved - has_field(node, "alternative")
            yield Guard(kind, first_line(node), first_line(first), end_line(last), after)


def _saving(costs: Costs, block: Block) -> int:
    return costs.per_level(block.statements[0].node, block.statements[-1].node)


def _if_statements(syntax: Syntax, blocks: Iterable[Block]) -> Iterator[tuple[Block, Node, bool]]:
    """Yield each `if` whose value is not used, with its block and whether it ends that block."""
    for block in blocks:
        for statement in block.statements:
            node = first_part(statement.node) if statement.node.type == "expression_statement" else statement.node
            is_last = statement is block.statements[-1]
            if (
                node
                and syntax.kinds.get(node.type) is Kind.IF
                and not (is_last and syntax.is_block_value(statement.node))
            ):
                yield block, node, is_last


def _can_be_inverted(node: Node, is_last: bool) -> bool:
    """Return whether any variables that the condition declares can move to the scope around the `if`."""
    condition = fields("condition")(node)[0].type
    return not has_field(node, "initializer") and condition != "let_chain" and (is_last or condition != "let_condition")


def _shape(
    graph: Graph, blocks: dict[Node, Block], node: Node, early_exit: GuardKind | None
) -> tuple[GuardKind, Block] | None:
    """Return the kind of guard clause that an `if` allows, and the branch that would lose a level."""
    consequence = next(map(blocks.get, fields("consequence")(node)), None)
    alternatives = fields("alternative")(node)
    if consequence is None:
        return None
    if not alternatives:
        return (early_exit, consequence) if early_exit else None
    otherwise = blocks.get((alternatives[0].type == "else_clause" and last_part(alternatives[0])) or alternatives[0])
    if otherwise is None:
        return None
    if _is_short_exit(graph, consequence):
        return "drop-else", otherwise
    return ("invert", consequence) if _is_short_exit(graph, otherwise) else None


def _is_short_exit(graph: Graph, branch: Block) -> bool:
    return not graph.steps[branch.statements[-1].end].reachable and _line_count(branch) <= _LONGEST_GUARD


def _line_count(block: Block) -> int:
    return end_line(block.statements[-1].node) - first_line(block.statements[0].node) + 1
