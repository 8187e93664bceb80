"""Describes Python's statements and variables for the refactoring analysis."""

import re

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
    single,
    text_of,
    without,
)

_SWALLOWS_EXCEPTIONS = re.compile(r"suppress|raises|ignore", re.IGNORECASE)
_NODES_IN_PLAIN_STRING = 4
"""The string itself, its two quotes and its content. An interpolation has more."""
_left = single("left")


def _with_kind(node: Node) -> Kind | None:
    if _SWALLOWS_EXCEPTIONS.search(text_of(node.named_children[0])):
        return Kind.SUPPRESS
    return Kind.AWAIT if node.children[0].type == "async" else None


def _assigned(node: Node) -> list[Node]:
    """Return an assignment's target. A bare annotation, such as `x: int`, assigns nothing."""
    return _left(node) if has_field(node, "right") else []


def _interpolations(string: Node) -> list[Node]:
    if string.descendant_count <= _NODES_IN_PLAIN_STRING:
        return []
    return [child for child in string.named_children if child.type == "interpolation"]


def _imported(node: Node) -> list[Node]:
    return [name.child_by_field_name("alias") or name.named_children[0] for name in fields("name")(node)]


SYNTAX = Syntax(
    kinds={
        "identifier": Kind.NAME,
        "block": Kind.STATEMENTS,
        "if_statement": Kind.IF,
        **each("for_statement while_statement", Kind.LOOP),
        "match_statement": Kind.MATCH,
        "try_statement": Kind.TRY,
        "with_statement": _with_kind,
        **each("boolean_operator conditional_expression assert_statement", Kind.CONDITIONAL),
        **each(
            "list_comprehension set_comprehension dictionary_comprehension generator_expression", Kind.COMPREHENSION
        ),
        **each("function_definition lambda class_definition", Kind.CLOSURE),
        "return_statement": Kind.RETURN,
        "raise_statement": Kind.THROW,
        "break_statement": Kind.BREAK,
        "continue_statement": Kind.CONTINUE,
        "await": Kind.AWAIT,
        "for_in_clause": lambda node: Kind.AWAIT if node.children[0].type == "async" else None,
        "yield": Kind.IMMOVABLE,
        "type_alias_statement": Kind.UNSUPPORTED,
    },
    bindings={
        "assignment": Binding(_assigned, Mode.ASSIGN),
        "augmented_assignment": Binding(_left, Mode.UPDATE),
        "for_statement": Binding(fields("left"), Mode.ASSIGN),
        "for_in_clause": Binding(fields("left"), Mode.DECLARE),
        "as_pattern": Binding(fields("alias"), Mode.ASSIGN),
        "case_clause": Binding(lambda node: [c for c in node.named_children if c.type == "case_pattern"], Mode.ASSIGN),
        **each("named_expression function_definition class_definition", Binding(fields("name"), Mode.ASSIGN)),
        **each("import_statement import_from_statement", Binding(_imported, Mode.ASSIGN)),
        "delete_statement": Binding(children, Mode.DELETE),
        **each("global_statement nonlocal_statement", Binding(children, Mode.NONLOCAL)),
    },
    patterns={
        **each("parameters lambda_parameters pattern_list tuple_pattern list_pattern expression_list", children),
        **each("tuple list parenthesized_expression list_splat_pattern dictionary_splat_pattern", children),
        **each("as_pattern_target as_pattern case_pattern union_pattern splat_pattern dict_pattern", children),
        **each("default_parameter typed_parameter typed_default_parameter", first),
        "class_pattern": lambda node: node.named_children[1:],
        "keyword_pattern": last,
        "dotted_name": lambda node: node.named_children if node.named_child_count == 1 else [],
    },
    operands={
        **each("attribute dotted_name", first),
        "keyword_argument": single("value"),
        "assignment": lambda node: node.named_children if has_field(node, "right") else without("left")(node),
        "string": _interpolations,
        **each("import_statement import_from_statement keyword_pattern", nothing),
    },
    cases=frozenset({"case_clause"}),
    immovable_names=frozenset({"super"}),
    unsupported_names=frozenset({"locals", "eval", "exec"}),
    assignment_declares=True,
)
