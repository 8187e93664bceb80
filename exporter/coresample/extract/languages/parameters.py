"""Counts the parameters that a function declares, in any language.

A list is split at its separators, so a default value, a destructuring pattern or `*args` is one parameter. The receiver
(`self`, `cls` or `this`) is not counted, because callers do not pass it as an argument.
"""

import re

from tree_sitter import Node

from coresample.extract.languages.syntax import ParsedFile

# These hold the parameter list, or are the list, in the grammars that give it no field name.
_LISTS = frozenset({"function_value_parameters", "lambda_parameters", "lambda_function_type_parameters", "formal_part"})
_HEADERS = frozenset(
    {
        "function_specification",
        "procedure_specification",
        "lambda_function_type",
        "parenthesized_declarator",
        "reference_declarator",
    }
)
_SINGLE_NAMES = ("identifier", "implicit_parameter")
# Go's `a, b int` and Ada's `A, B : Integer` declare several names.
_SEVERAL_NAMES = ("parameter_declaration", "parameter_specification")
_MARKERS = ("keyword_separator", "positional_separator", "self_parameter", "receiver_parameter")
_RECEIVER = re.compile(r"(mut )?(self|cls|this)\s*(:|$)|void$")


def count_parameters(file: ParsedFile, function: Node) -> int:
    written = _parameter_list(function)
    if written is None:
        # Swift puts the parameters directly in the declaration.
        return sum(child.type == "parameter" for child in function.children)
    if written.type in _SINGLE_NAMES:
        return 1
    count, expected, is_first = 0, True, True
    for child in written.children:
        kind = child.type
        # A semicolon separates parameters in Ada. In Ruby it ends them, and the block's local variables follow.
        if kind == "," or kind == "parameter_specification":
            expected = True
        if expected and (child.is_named or kind == "...") and not child.is_extra:
            if kind not in _MARKERS and not (is_first and _RECEIVER.match(file.text(child))):
                count += _name_count(child) if kind in _SEVERAL_NAMES else 1
            expected = is_first = False
    return count


def _parameter_list(function: Node) -> Node | None:
    """Find the list. C nests declarators, and the innermost list is the function's own."""
    found: Node | None = None
    header: Node | None = function
    while header is not None:
        found = header.child_by_field_name("parameters") or header.child_by_field_name("parameter") or found
        inner = header.child_by_field_name("declarator")
        if found is None or header.type in _HEADERS:
            for child in header.named_children:
                if child.type in _LISTS:
                    return child
                if child.type in _HEADERS:
                    inner = child
            if header.type in _HEADERS and header.type.endswith("declarator"):
                inner = header.named_child(0)
        header = inner
    return found


def _name_count(declaration: Node) -> int:
    return 1 + sum(child.type == "," for child in declaration.children)
