"""Names a function or class expression after what it is assigned or passed to."""

from typing import NamedTuple

from tree_sitter import Node

from coresample.extract.languages.descriptions import MAX_NAME_PART, call_name, one_line
from coresample.extract.languages.facts import Symbol
from coresample.extract.languages.javascript.exports import DEFAULT
from coresample.extract.languages.javascript.expressions import holder_of, key_text, string_value, unwrapped
from coresample.extract.languages.symbols import ANONYMOUS
from coresample.extract.languages.syntax import ParsedFile, first_part

FIELDS = ("field_definition", "public_field_definition")

_MAX_STEPS = 8
_NAMING_FIELD = {
    "variable_declarator": "name",
    "assignment_expression": "left",
    "pair": "key",
    "field_definition": "property",
    "public_field_definition": "name",
    "method_definition": "name",
}


class Name(NamedTuple):
    text: str
    holder: Node | None
    """The declaration, assignment or property that supplies the name, or None for a function that is only passed."""
    from_string: bool = False
    """Whether a part of the text is a key that is written as a string."""


def expression_name(file: ParsedFile, node: Node, owner: Symbol | None) -> Name:
    holder = holder_of(node)
    own_name = file.field_text(node, "name")
    if holder.type in _NAMING_FIELD and (not own_name or holder.type != "assignment_expression"):
        return member_name(file, holder, owner)
    if own_name or holder.type == "export_statement":
        return Name(own_name or DEFAULT, node)
    return Name(_passed_name(file, holder), None)


def member_name(file: ParsedFile, member: Node, owner: Symbol | None) -> Name:
    """Return a member's name, prefixed with those of the object literals between it and its owner, as in
    `methods.save`.
    """
    path, holders = [_given_name(file, member)], [member]
    outer = member
    while len(path) < _MAX_STEPS and (container := outer.parent) and container.type == "object":
        outer = holder_of(container)
        name = DEFAULT if outer.type == "export_statement" else _given_name(file, outer)
        is_owner = outer.type == "variable_declarator" and owner is not None and owner.kind == "constant"
        if name and not is_owner:
            path.append(name)
            holders.append(outer)
    from_string = any(string_value(file, _key_of(holder)) for holder in holders)
    return Name(".".join(reversed(path)) or ANONYMOUS, member, from_string)


def _key_of(holder: Node) -> Node | None:
    field = _NAMING_FIELD.get(holder.type)
    return holder.child_by_field_name(field) if field else None


def _given_name(file: ParsedFile, holder: Node) -> str:
    return one_line(key_text(file, _key_of(holder)), MAX_NAME_PART)


def _passed_name(file: ParsedFile, holder: Node) -> str:
    if holder.type == "jsx_expression" and (attribute := holder_of(holder)).type == "jsx_attribute":
        return file.text(first_part(attribute))
    if holder.type != "arguments":
        return ANONYMOUS
    call = holder_of(holder)
    callee = _callee(file, call.child_by_field_name("function") or call.child_by_field_name("constructor"))
    name = call_name(callee, string_value(file, first_part(holder))) if callee else ANONYMOUS
    field = _field_initialised_by(file, call)
    return f"{field}.{name}" if field else name


def _field_initialised_by(file: ParsedFile, call: Node) -> str:
    """Return the name of the class field in `onClick = debounce(() => {})`, through any further wrapping calls."""
    holder = holder_of(call)
    while holder.type == "arguments":
        holder = holder_of(holder_of(holder))
    key = _key_of(holder) if holder.type in FIELDS else None
    return file.text(key) if key and key.type.endswith("property_identifier") else ""


def _callee(file: ParsedFile, node: Node | None) -> str:
    """Return the names in a chain of calls without the arguments. For example, `fetch(url).then` gives `fetch.then`."""
    names: list[str] = []
    while len(names) < _MAX_STEPS and (node := unwrapped(node)):
        if node.type == "member_expression":
            names.append(file.field_text(node, "property"))
        elif node.type in ("identifier", "this", "super", "import"):
            names.append(file.text(node))
        node = node.child_by_field_name("object") or node.child_by_field_name("function")
    return ".".join(reversed(names))
