"""Describes Rust's statements and variables for the refactoring analysis."""

import re
from itertools import pairwise

from tree_sitter import Node

from coresample.extract.languages.refactoring.table import (
    Binding,
    Kind,
    Mode,
    Syntax,
    children,
    each,
    fields,
    has_field,
    nothing,
    short_circuit,
    text_of,
    without,
)
from coresample.extract.languages.syntax import last_part

# Any other macro may hide a `return`, as `bail!` does.
_PLAIN_MACROS = re.compile(
    r"(\w+::)*((debug_)?assert(_eq|_ne)?|e?print(ln)?|write(ln)?|format(_args)?|vec|panic|todo|unimplemented"
    r"|unreachable|dbg|matches|cfg|concat|stringify|env|trace|debug|info|warn|error|json|anyhow)"
)
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"', re.DOTALL)
_JUMP_OR_ASSIGNMENT = re.compile(r"[\w)\]]\?|\b(return|break|continue|await)\b|[-+*/|&^]=")
_FORMAT_ARGUMENT = re.compile(r"(?<=\{)[^\W\d]\w*(?=[:}])|[^\W\d]\w*(?=\$)")
_PASS_VALUE_ON = (
    "block",
    "expression_statement",
    "if_expression",
    "else_clause",
    "match_arm",
    "match_block",
    "match_expression",
)


def _macro_kind(node: Node) -> Kind | None:
    is_plain = _PLAIN_MACROS.fullmatch(text_of(node.child_by_field_name("macro")))
    return None if is_plain and not _JUMP_OR_ASSIGNMENT.search(_STRING.sub("", text_of(node))) else Kind.IMMOVABLE


def _token_operands(node: Node) -> list[Node]:
    """Return the tokens of a macro's arguments, except for the names of fields, methods and items in paths."""
    return [token for before, token in pairwise(node.children) if before.type not in (".", "::")]


def _is_block_value(statement: Node) -> bool:
    if statement.children and statement.children[-1].type == ";":
        return False
    expression = statement.named_children[0] if statement.type == "expression_statement" else statement
    return not _has_no_value(expression) and _value_is_used(statement)


def _has_no_value(expression: Node) -> bool:
    """Return whether an expression is a `for`, a `while`, or a chain of `if` that does not end in a plain `else`."""
    while expression.type == "if_expression":
        alternative = expression.child_by_field_name("alternative")
        if alternative is None:
            return True
        expression = alternative.named_children[-1]
    return expression.type in ("for_expression", "while_expression")


def _value_is_used(node: Node) -> bool:
    """Follow a value out through the blocks and branches that pass it on, and return whether anything takes it."""
    while parent := node.parent:
        if parent.type == "function_item":
            return has_field(parent, "return_type")
        if node in fields("condition", "value")(parent) and parent.type != "match_arm":
            return True
        if parent.type == "loop_expression" or (node.type == "block" and _has_no_value(parent)):
            return False
        if parent.type == "expression_statement" and parent.children[-1].type == ";":
            return False
        if parent.type == "block" and node != last_part(parent):
            return False
        if parent.type not in _PASS_VALUE_ON:
            return True
        node = parent
    return True


def _let_kind(node: Node) -> Kind | None:
    return Kind.LET_ELSE if has_field(node, "alternative") else None


def _let_mode(node: Node) -> Mode:
    return Mode.DECLARE if has_field(node, "value") else Mode.DECLARE_EMPTY


SYNTAX = Syntax(
    kinds={
        **each("identifier type_identifier shorthand_field_identifier self", Kind.NAME),
        "block": Kind.BLOCK,
        "if_expression": Kind.IF,
        "let_declaration": _let_kind,
        **each("for_expression while_expression loop_expression", Kind.LOOP),
        "match_expression": Kind.MATCH,
        "binary_expression": short_circuit,
        **each("closure_expression async_block function_item", Kind.CLOSURE),
        "return_expression": Kind.RETURN,
        "break_expression": Kind.BREAK,
        "continue_expression": Kind.CONTINUE,
        "await_expression": Kind.AWAIT,
        "macro_invocation": _macro_kind,
        "try_expression": Kind.PROPAGATE,
        **each("yield_expression attribute_item use_declaration impl_item", Kind.IMMOVABLE),
        "macro_definition": Kind.UNSUPPORTED,
    },
    bindings={
        "let_declaration": Binding(fields("pattern"), _let_mode),
        **each("let_condition for_expression", Binding(fields("pattern"), Mode.DECLARE)),
        "match_arm": Binding(lambda arm: without("condition")(fields("pattern")(arm)[0]), Mode.DECLARE),
        "assignment_expression": Binding(fields("left"), Mode.ASSIGN),
        "compound_assignment_expr": Binding(fields("left"), Mode.UPDATE),
        **each(
            "function_item struct_item enum_item type_item const_item static_item",
            Binding(fields("name"), Mode.DECLARE_IMMOVABLE),
        ),
    },
    patterns={
        **each("parameters closure_parameters self_parameter tuple_pattern slice_pattern tuple_expression", children),
        **each("or_pattern ref_pattern mut_pattern reference_pattern captured_pattern", children),
        **each("tuple_struct_pattern struct_pattern", without("type")),
        "parameter": fields("pattern"),
        "field_pattern": children,
    },
    operands={
        **each("scoped_identifier scoped_type_identifier lifetime label attribute_item use_declaration", nothing),
        "macro_invocation": without("macro"),
        "token_tree": _token_operands,
    },
    cases=frozenset({"match_arm"}),
    names_in_text={"string_content": lambda node: _FORMAT_ARGUMENT.findall(text_of(node))},
    is_constant=lambda node: text_of(node)[:1].isupper() and not (node.parent and node.parent.type.endswith("_item")),
    is_block_value=_is_block_value,
    drops_at_scope_end=True,
)
