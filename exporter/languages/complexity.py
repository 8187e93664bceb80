"""Cyclomatic complexity, cognitive complexity and nesting of every function, from the captures that `ROLES` names."""

from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from exporter.languages.facts import Complexity
from exporter.languages.syntax import ParsedFile, first_part, last_part


class Role(NamedTuple):
    """What one construct adds to the function around it."""

    paths: int = 0
    """To cyclomatic complexity."""
    flat_cost: int = 0
    """To cognitive complexity, wherever it stands."""
    nested_cost: int = 0
    """To cognitive complexity, times one more than its level."""
    level: int = 0
    """To the cognitive level of its contents."""
    depth: int = 0
    """To the nesting of its contents."""


FUNCTION = Role(level=1)
_PARENTHESES = ("parenthesized_expression", "parenthesized_statements", "tuple_expression")

# A node captured under several names takes the last: an `else if` is also an `if`, and its `else` is also an `else`.
ROLES = {
    "function": FUNCTION,
    "if": Role(paths=1, nested_cost=1, level=1, depth=1),
    "loop": Role(paths=1, nested_cost=1, level=1, depth=1),
    "comprehension": Role(nested_cost=1, level=1, depth=1),
    "switch": Role(nested_cost=1, level=1, depth=1),
    "try": Role(depth=1),
    "handler": Role(paths=1, nested_cost=1, level=1),
    "ternary": Role(paths=1, nested_cost=1),
    "case": Role(paths=1),
    "clause": Role(paths=1),
    "boolean": Role(paths=1),
    "run": Role(flat_cost=1),
    "else": Role(flat_cost=1),
    "else_if": Role(paths=1, flat_cost=1),
    "else_before_if": Role(),
}


class _Construct(NamedTuple):
    start: int
    negated_end: int
    node_id: int
    role: Role


def score_functions(file: ParsedFile) -> dict[int, Complexity]:
    """Scores by the id of each `@function` node. Those of a partial file only say that it is a function."""
    if file.partial:
        return {node.id: Complexity(1, 0, 0) for node in file.captures["function"]}
    constructs = _constructs(file)
    return {
        construct.node_id: _score(constructs, index)
        for index, construct in enumerate(constructs)
        if construct.role is FUNCTION
    }


def _constructs(file: ParsedFile) -> list[_Construct]:
    roles = {node: role for name, role in ROLES.items() for node in file.captures[name]}
    for node in _run_starts(file.captures["boolean"]):
        roles[node] = Role(paths=1, flat_cost=1)
    return sorted(_Construct(node.start_byte, -node.end_byte, node.id, role) for node, role in roles.items())


def _score(constructs: list[_Construct], function_index: int) -> Complexity:
    function_end = -constructs[function_index].negated_end
    cyclomatic, cognitive, nesting = 1, 0, 0
    enclosing = [(function_end, 0, 0)]
    for index in range(function_index + 1, len(constructs)):
        start, negated_end, _, role = constructs[index]
        if start >= function_end:
            break
        while enclosing[-1][0] <= start:
            enclosing.pop()
        _, level, depth = enclosing[-1]
        cyclomatic += role.paths
        cognitive += role.flat_cost + role.nested_cost * (1 + level)
        if role.level or role.depth:
            enclosing.append((-negated_end, level + role.level, depth + role.depth))
            nesting = max(nesting, depth + role.depth)
    return Complexity(cyclomatic, cognitive, nesting)


def _run_starts(operations: list[Node]) -> Iterator[Node]:
    """The operations that begin a run of one operator: in `a or b and c and d or e`, all but the second `and`."""
    unread = set(operations)
    for outermost in sorted(operations, key=lambda node: node.start_byte - node.end_byte):
        previous_operator = None
        for operation in _left_to_right(outermost, unread):
            operator = operation.child_by_field_name("operator") or operation.child_by_field_name("op")
            if operator is not None and operator.type != previous_operator:
                previous_operator = operator.type
                yield operation


def _left_to_right(outermost: Node, unread: set[Node]) -> Iterator[Node]:
    """The operations of one boolean expression, through parentheses. Takes them out of `unread`."""
    waiting: list[Node] = []
    operand: Node | None = outermost
    while True:
        while operand is not None and operand.type in _PARENTHESES:
            operand = first_part(operand)
        if operand is not None and operand in unread:
            unread.remove(operand)
            waiting.append(operand)
            operand = first_part(operand)
        elif waiting:
            operation = waiting.pop()
            yield operation
            operand = last_part(operation)
        else:
            return
