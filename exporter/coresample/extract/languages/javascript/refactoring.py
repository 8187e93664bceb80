"""Describes the statements and variables of JavaScript and TypeScript for the refactoring analysis."""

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
    nothing,
    short_circuit,
    text_of,
    without,
)

_LOOP_MODES = {"": Mode.ASSIGN, "var": Mode.DECLARE_IN_FUNCTION}


def _loop_mode(node: Node) -> Mode:
    return _LOOP_MODES.get(text_of(node.child_by_field_name("kind")), Mode.DECLARE)


def _var_kind(node: Node) -> Kind | None:
    """`var x;` keeps the value that `x` already has, so it counts as an assignment that may be skipped."""
    return None if all(has_field(declarator, "value") for declarator in node.named_children) else Kind.CONDITIONAL


def _assignment_kind(node: Node) -> Kind | None:
    """The grammar reads a `using` declaration as an assignment. Its value is disposed of at the end of the block."""
    return Kind.UNSUPPORTED if node.children[0].type == "using" else None


def _tag_operands(node: Node) -> list[Node]:
    name = node.child_by_field_name("name")
    is_html = name is not None and name.type == "identifier" and text_of(name)[:1].islower()
    return without("name")(node) if is_html else node.named_children


SYNTAX = Syntax(
    kinds={
        **each(
            "identifier type_identifier shorthand_property_identifier shorthand_property_identifier_pattern", Kind.NAME
        ),
        "this": Kind.NAME,
        "statement_block": Kind.BLOCK,
        "if_statement": Kind.IF,
        **each("for_statement for_in_statement while_statement do_statement", Kind.LOOP),
        "switch_statement": Kind.SWITCH,
        "try_statement": Kind.TRY,
        "labeled_statement": Kind.LABELLED,
        "binary_expression": short_circuit,
        **each("ternary_expression augmented_assignment_expression", Kind.CONDITIONAL),
        "variable_declaration": _var_kind,
        "assignment_expression": _assignment_kind,
        **each(
            "function_declaration generator_function_declaration function_expression generator_function", Kind.CLOSURE
        ),
        **each("arrow_function method_definition class class_declaration abstract_class_declaration", Kind.CLOSURE),
        "return_statement": Kind.RETURN,
        "throw_statement": Kind.THROW,
        "break_statement": Kind.BREAK,
        "continue_statement": Kind.CONTINUE,
        "await_expression": Kind.AWAIT,
        **each("yield_expression super meta_property", Kind.IMMOVABLE),
        **each("with_statement using_declaration", Kind.UNSUPPORTED),
    },
    bindings={
        "lexical_declaration": Binding(children, Mode.DECLARE),
        "variable_declaration": Binding(children, Mode.DECLARE_IN_FUNCTION),
        "assignment_expression": Binding(fields("left"), Mode.ASSIGN),
        "augmented_assignment_expression": Binding(fields("left"), Mode.UPDATE),
        "update_expression": Binding(fields("argument"), Mode.UPDATE),
        "for_in_statement": Binding(fields("left"), _loop_mode),
        "catch_clause": Binding(fields("parameter"), Mode.DECLARE),
        **each("function_declaration generator_function_declaration", Binding(fields("name"), Mode.DECLARE)),
        **each(
            "class_declaration abstract_class_declaration enum_declaration "
            "type_alias_declaration interface_declaration",
            Binding(fields("name"), Mode.DECLARE_IMMOVABLE),
        ),
    },
    patterns={
        **each("formal_parameters object_pattern array_pattern rest_pattern parenthesized_expression", children),
        **each("non_null_expression as_expression", first),
        "variable_declarator": fields("name"),
        **each("required_parameter optional_parameter", fields("pattern")),
        **each("assignment_pattern object_assignment_pattern", fields("left")),
        "pair_pattern": fields("value"),
    },
    operands={
        **each("jsx_opening_element jsx_self_closing_element", _tag_operands),
        **each("jsx_closing_element string function_type", nothing),
    },
    cases=frozenset({"switch_case", "switch_default"}),
    fall_through=frozenset({"switch_case", "switch_default"}),
    unsupported_names=frozenset({"eval", "arguments"}),
    is_constructor=lambda node: text_of(node.child_by_field_name("name")) == "constructor",
    receiver="this",
    hoists=True,
)
