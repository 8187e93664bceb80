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
_MARKERS = ("keyword_separator", "positional_separator", "self_parameter", "receiver_parameter")
_RECEIVER = re.compile(r"(mut )?(self|cls|this)\s*(:|$)|void$")


def count_parameters(file: ParsedFile, function: Node) -> int:
    written = _parameter_list(function)
    if written is None:
        # Swift puts the parameters directly in the declaration.
        return sum(child.type == "parameter" for child in function.children)
    if written.type in _SINGLE_NAMES:
        return 1
    parameters = _split(written)
    if parameters and _RECEIVER.match(file.text(parameters[0])):
        del parameters[0]
    return sum(_name_count(parameter) for parameter in parameters if parameter.type not in _MARKERS)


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


def _split(written: Node) -> list[Node]:
    """Return the first node of each parameter."""
    parameters, expected = [], True
    for child in written.children:
        # A semicolon separates parameters in Ada. In Ruby it ends them, and the block's local variables follow.
        if child.type == "," or child.type == "parameter_specification":
            expected = True
        if expected and (child.is_named or child.type == "...") and not child.is_extra:
            parameters.append(child)
            expected = False
    return parameters


def _name_count(parameter: Node) -> int:
    """Count the names in one declaration, as Go's `a, b int` and Ada's `A, B : Integer` declare several."""
    if parameter.type in ("parameter_declaration", "parameter_specification"):
        return 1 + sum(child.type == "," for child in parameter.children)
    return 1
