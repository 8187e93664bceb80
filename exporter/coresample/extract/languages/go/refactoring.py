"""Describes Go's statements and variables for the refactoring analysis."""

from tree_sitter import Node

from coresample.extract.languages.refactoring.table import (
    Binding,
    Kind,
    Mode,
    Syntax,
    children,
    each,
    fields,
    nothing,
    text_of,
)
from coresample.extract.languages.syntax import has_keyword


def _declares_or_assigns(node: Node) -> Mode:
    return Mode.DECLARE if has_keyword(node, ":=") else Mode.ASSIGN


def _assigns_or_updates(node: Node) -> Mode:
    return Mode.ASSIGN if has_keyword(node, "=") else Mode.UPDATE


def _address_taken(node: Node) -> list[Node]:
    return fields("operand")(node) if has_keyword(node, "&") else []


def _element_operands(node: Node) -> list[Node]:
    """In `T{key: value}`, the key names a field, unless the literal is a map."""
    literal = node.parent.parent if node.parent else None
    is_map = literal is not None and text_of(literal.child_by_field_name("type")).startswith("map[")
    return fields("value")(node) if not is_map and text_of(node.named_children[0]).isidentifier() else children(node)


SYNTAX = Syntax(
    kinds={
        **each("identifier type_identifier", Kind.NAME),
        "block": Kind.BLOCK,
        "statement_list": Kind.STATEMENTS,
        "if_statement": Kind.IF,
        "for_statement": Kind.LOOP,
        **each("expression_switch_statement type_switch_statement select_statement", Kind.SWITCH),
        "labeled_statement": Kind.LABELLED,
        "func_literal": Kind.CLOSURE,
        "return_statement": Kind.RETURN,
        "break_statement": Kind.BREAK,
        "continue_statement": Kind.CONTINUE,
        "defer_statement": Kind.IMMOVABLE,
        **each("goto_statement fallthrough_statement", Kind.UNSUPPORTED),
    },
    bindings={
        "short_var_declaration": Binding(fields("left"), Mode.DECLARE_OR_ASSIGN),
        **each("var_spec const_spec", Binding(fields("name"), Mode.DECLARE)),
        **each("type_spec type_alias", Binding(fields("name"), Mode.DECLARE_IMMOVABLE)),
        "assignment_statement": Binding(fields("left"), _assigns_or_updates),
        **each("inc_statement dec_statement", Binding(children, Mode.UPDATE)),
        **each("range_clause receive_statement", Binding(fields("left"), _declares_or_assigns)),
        "type_switch_statement": Binding(fields("alias"), Mode.DECLARE),
        "unary_expression": Binding(_address_taken, Mode.ALIAS),
    },
    patterns={
        **each("parameter_list expression_list parenthesized_expression", children),
        **each("parameter_declaration variadic_parameter_declaration", fields("name")),
    },
    operands={
        "keyed_element": _element_operands,
        **each("interpreted_string_literal qualified_type function_type", nothing),
    },
    cases=frozenset({"expression_case", "type_case", "communication_case", "default_case"}),
    immovable_names=frozenset({"recover"}),
)
