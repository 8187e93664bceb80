"""Describes Java's statements and variables for the refactoring analysis."""

from tree_sitter import Node

from coresample.extract.languages.refactoring.table import (
    Binding,
    Kind,
    Mode,
    Syntax,
    children,
    each,
    fields,
    first,
    has_field,
    last,
    nothing,
    short_circuit,
    without,
)
from coresample.extract.languages.syntax import has_keyword


def _declarator_mode(node: Node) -> Mode:
    return Mode.DECLARE if has_field(node, "value") else Mode.DECLARE_EMPTY


def _assigns_or_updates(node: Node) -> Mode:
    return Mode.ASSIGN if has_keyword(node, "=") else Mode.UPDATE


SYNTAX = Syntax(
    kinds={
        **each("identifier type_identifier", Kind.NAME),
        **each("block constructor_body", Kind.BLOCK),
        "if_statement": Kind.IF,
        **each("for_statement enhanced_for_statement while_statement do_statement", Kind.LOOP),
        "switch_expression": Kind.SWITCH,
        **each("try_statement try_with_resources_statement", Kind.TRY),
        "labeled_statement": Kind.LABELLED,
        "binary_expression": short_circuit,
        **each("ternary_expression assert_statement", Kind.CONDITIONAL),
        **each("lambda_expression class_body method_declaration constructor_declaration", Kind.CLOSURE),
        "return_statement": Kind.RETURN,
        "throw_statement": Kind.THROW,
        "break_statement": Kind.BREAK,
        "continue_statement": Kind.CONTINUE,
        **each("yield_statement explicit_constructor_invocation", Kind.IMMOVABLE),
    },
    bindings={
        "variable_declarator": Binding(fields("name"), _declarator_mode),
        "assignment_expression": Binding(fields("left"), _assigns_or_updates),
        "update_expression": Binding(children, Mode.UPDATE),
        **each(
            "enhanced_for_statement resource catch_formal_parameter instanceof_expression",
            Binding(fields("name"), Mode.DECLARE),
        ),
        **each("type_pattern record_pattern_component", Binding(last, Mode.DECLARE)),
        **each(
            "class_declaration record_declaration enum_declaration interface_declaration",
            Binding(fields("name"), Mode.DECLARE_IMMOVABLE),
        ),
    },
    patterns={
        **each("formal_parameters inferred_parameters parenthesized_expression", children),
        **each("formal_parameter variable_declarator", fields("name")),
        "spread_parameter": last,
    },
    operands={
        **each("field_access method_reference", first),
        "method_invocation": without("name"),
        **each("string_literal modifiers", nothing),
    },
    cases=frozenset({"switch_block_statement_group", "switch_rule"}),
    fall_through=frozenset({"switch_block_statement_group"}),
    is_constructor=lambda node: "constructor" in node.type or node.type == "static_initializer",
    most_outputs=1,
)
