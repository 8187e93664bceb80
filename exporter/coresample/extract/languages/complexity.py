"""Scores the cyclomatic complexity, cognitive complexity and nesting of every function.

A language's query captures its constructs under the names in `ROLES`, which gives each its costs. The constructs are
sorted by position, and each function is scored in one pass over those inside it, with a stack of the enclosing ones.

    def f(items):            # cyclomatic 1, cognitive 0
        for item in items:   # +1, +1
            if item:         # +1, +2 because it is one level deep
                return item  # The nesting is 2.

A function's own cognitive complexity leaves out the inner functions that are symbols, as each of those has its own
score. An unnamed callback is not a symbol, so it counts towards the function around it.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct
from tree_sitter import Node

from coresample.extract.languages.facts import Complexity, LineCost
from coresample.extract.languages.parameters import count_parameters
from coresample.extract.languages.syntax import ParsedFile, first_line, first_part, last_part


class Role(NamedTuple):
    """The costs that one construct adds to the function around it."""

    paths: int = 0
    """The amount added to cyclomatic complexity."""
    flat_cost: int = 0
    """The amount added to cognitive complexity at any level."""
    nested_cost: int = 0
    """The amount added to cognitive complexity, which is multiplied by one more than the construct's level."""
    level: int = 0
    """The amount added to the cognitive level of the construct's contents."""
    depth: int = 0
    """The amount added to the nesting of the construct's contents."""


_PARENTHESES = ("parenthesized_expression", "parenthesized_statements", "tuple_expression")

# A node captured under several names takes the last: an `else if` is also an `if`, and its `else` is also an `else`.
ROLES = {
    "function": Role(level=1),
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
_RUN_START = Role(paths=1, flat_cost=1)
# The constructs that users see under another name than their key in `ROLES`.
_SHOWN_NAMES = {"handler": "catch", "ternary": "conditional", "run": "boolean", "else_if": "else-if"}
_LINE = attrgetter("line")
_JOINING_KEYWORDS = ("and", "or", "&&")
_JOINING_EXPRESSIONS = ("conjunction_expression", "disjunction_expression")
# A condition continues through parentheses and negations. Ada wraps an operand in several nodes.
_CONDITION_WRAPPERS = frozenset(
    {
        *_PARENTHESES,
        *("not_operator", "unary", "unary_expression", "unary_op_expression"),
        *("prefix_expression", "prefix_unary_expression", "expression", "term", "factor_not"),
    }
)


class Increment(Struct, frozen=True, gc=False):
    """One construct's share of a function's own cognitive complexity."""

    node: Node
    """The construct. For an `else`, some grammars have only the keyword."""
    cost: int
    level: int
    """The number of branches, loops and unnamed functions that enclose the construct inside its function."""
    construct: str
    """The construct's key in `ROLES`. The start of a run of boolean operators is always `run`."""

    @property
    def grows_with_level(self) -> bool:
        """Whether the cost is `1 + level`. Otherwise it is 1 at any level."""
        return bool(ROLES[self.construct].nested_cost)


Score = tuple[Complexity, list[Increment]]
"""A function's scores and its increments in source order. Their costs add up to `complexity.own_cognitive`."""

_Construct = tuple[int, int, int, Role, str, Node]
"""A construct's start, negated end, id, role, name and node."""


def score_functions(file: ParsedFile, functions: Collection[Node]) -> dict[Node, Score]:
    """Score the `@function` nodes that are symbols. A partially queried file gets the minimum scores."""
    if file.partial:
        return {node: (Complexity(1, 0, 0), []) for node in functions}
    if not functions:
        return {}
    constructs, conditions = _constructs(file), _condition_sizes(file)
    symbol_ids = {node.id for node in functions}
    return {
        node: _score(file, constructs, index, symbol_ids, conditions)
        for index, (_, _, node_id, _, _, node) in enumerate(constructs)
        if node_id in symbol_ids
    }


def line_costs(increments: list[Increment]) -> tuple[LineCost, ...]:
    costs = [
        LineCost(_keyword_line(each), each.cost, _SHOWN_NAMES.get(each.construct, each.construct))
        for each in increments
    ]
    return tuple(sorted(costs, key=_LINE))


def _keyword_line(increment: Increment) -> int:
    """Return the line of a construct's keyword or operator. In `a or b` and Ruby's `a if b`, an operand comes first."""
    node = increment.node
    if increment.construct in ("run", "ternary") or node.type.endswith("_modifier"):
        node = next((child for child in node.children if not child.is_named), node)
    return first_line(node)


def _constructs(file: ParsedFile) -> list[_Construct]:
    roles = {node: (role, name) for name, role in ROLES.items() for node in file.captures[name]}
    for node in _run_starts(file.captures["boolean"]):
        roles[node] = (_RUN_START, "run")
    return sorted(
        [(node.start_byte, -node.end_byte, node.id, role, name, node) for node, (role, name) in roles.items()]
    )


def _score(
    file: ParsedFile,
    constructs: list[_Construct],
    function_index: int,
    symbol_ids: set[int],
    conditions: dict[int, int],
) -> Score:
    function = constructs[function_index][-1]
    function_end = function.end_byte
    cyclomatic, cognitive, nesting, own, largest_condition = 1, 0, 0, 0, 0
    increments = []
    inner_symbol_end = 0
    enclosing = [(function_end, 0, 0)]
    for index in range(function_index + 1, len(constructs)):
        start, negated_end, node_id, (paths, flat_cost, nested_cost, deeper, nests), name, node = constructs[index]
        if start >= function_end:
            break
        while enclosing[-1][0] <= start:
            enclosing.pop()
        _, level, depth = enclosing[-1]
        cost = flat_cost + nested_cost * (1 + level)
        cyclomatic += paths
        cognitive += cost
        if node_id in symbol_ids:
            inner_symbol_end = max(inner_symbol_end, -negated_end)
        if start >= inner_symbol_end:
            if (operands := conditions.get(node_id, paths)) > largest_condition:
                largest_condition = operands
            if cost:
                own += cost
                increments.append(Increment(node, cost, level, name))
        if deeper or nests:
            enclosing.append((-negated_end, level + deeper, depth + nests))
            if depth + nests > nesting:
                nesting = depth + nests
    parameters = count_parameters(file, function)
    return Complexity(cyclomatic, cognitive, nesting, own, parameters, largest_condition), increments


def _condition_sizes(file: ParsedFile) -> dict[int, int]:
    """Return the number of operands in each boolean expression, by the id of its outermost node."""
    operators = Counter(file.captures["boolean"])
    for clause in file.captures["clause"]:
        if clause.type in _JOINING_EXPRESSIONS:
            operators[clause] += 1
        elif clause.type in _JOINING_KEYWORDS and (chain := clause.parent):
            operators[chain] += 1
    sizes = {}
    for outermost in sorted(operators, key=lambda node: node.start_byte - node.end_byte):
        size, pending = 1, [outermost]
        while pending:
            node = pending.pop()
            if node in operators or node.type in _CONDITION_WRAPPERS:
                size += operators.pop(node, 0)
                pending += node.named_children
        sizes[outermost.id] = size
    return sizes


def _run_starts(operations: list[Node]) -> Iterator[Node]:
    """Yield the operations that begin a run of one operator.

    In `a or b and c and d or e`, that is all but the second `and`.
    """
    unread = set(operations)
    for outermost in sorted(operations, key=lambda node: node.start_byte - node.end_byte):
        previous_operator = None
        for operation in _left_to_right(outermost, unread):
            operator = operation.child_by_field_name("operator") or operation.child_by_field_name("op")
            if operator is not None and operator.type != previous_operator:
                previous_operator = operator.type
                yield operation


def _left_to_right(outermost: Node, unread: set[Node]) -> Iterator[Node]:
    """Yield the operations of one boolean expression in order, through parentheses, and remove them from `unread`."""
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
