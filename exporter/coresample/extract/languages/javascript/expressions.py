"""Provides the helpers for JavaScript expressions that declarations, imports and exports share."""

from tree_sitter import Node

from coresample.extract.languages.syntax import ParsedFile, first_part, parts

# These nodes have the same value as the expression inside them.
_WRAPPERS = frozenset(
    {"parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression", "await_expression"}
)


def unwrapped(node: Node | None) -> Node | None:
    while node is not None and node.type in _WRAPPERS:
        node = first_part(node)
    return node


def holder_of(node: Node) -> Node:
    """Return a value's parent node, skipping any parentheses, casts and `await`."""
    holder = node.parent or node
    while holder.type in _WRAPPERS and (parent := holder.parent):
        holder = parent
    return holder


def string_value(file: ParsedFile, node: Node | None) -> str | None:
    """Return the text of a string or of a template without substitutions, and None for any other node."""
    if node is None or (kind := node.type) not in ("string", "template_string"):
        return None
    if kind == "template_string" and any(part.type == "template_substitution" for part in parts(node)):
        return None
    return file.text(node)[1:-1]


def key_text(file: ParsedFile, node: Node | None) -> str:
    """Return the name of a property or an export, without any quotes."""
    return string_value(file, node) or file.text(node)


def pattern_names(file: ParsedFile, pattern: Node | None) -> list[str]:
    """Return the variables that the left side of a declaration binds."""
    names = []
    pending = [pattern]
    while pending:
        node = pending.pop()
        if node is None:
            continue
        if node.type in ("identifier", "type_identifier", "shorthand_property_identifier_pattern"):
            names.append(file.text(node))
        elif bound := node.child_by_field_name("left") or node.child_by_field_name("value"):
            pending.append(bound)
        else:
            pending += parts(node)
    return names
