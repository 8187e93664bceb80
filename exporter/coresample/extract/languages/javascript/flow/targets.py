"""Binds values to JavaScript's patterns, and assigns them to properties and to CommonJS's exports."""

from collections.abc import Callable

from tree_sitter import Node

from coresample.extract.languages.facts import WHOLE_MODULE
from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import NOTHING, UNKNOWN
from coresample.extract.languages.javascript.expressions import key_text
from coresample.extract.languages.javascript.flow.reader import JavaScriptReader
from coresample.extract.languages.syntax import first_part, parts

Bind = Callable[[str, int], None]


def assign(reader: JavaScriptReader, pattern: Node | None, value: int, bind: Bind) -> None:
    pending = [(pattern, value)]
    while pending:
        node, value = pending.pop()
        if node is None:
            continue
        match node.type:
            case "identifier":
                bind(reader.text(node), value)
            case "shorthand_property_identifier_pattern":
                bind(reader.text(node), reader.variable_value(reader.use(reader.attribute(value, reader.text(node)))))
            case "pair_pattern":
                member = reader.attribute(value, property_name(reader, node.child_by_field_name("key")))
                pending.append((node.child_by_field_name("value"), reader.variable_value(reader.use(member))))
            case "object_pattern":
                pending += [(part, value) for part in reversed(parts(node))]
            case "array_pattern":
                pending += reversed(_elements(reader, node, value))
            case "assignment_pattern":
                default = reader.value(node.child_by_field_name("right"))
                pending.append((node.child_by_field_name("left"), reader.either([value, default])))
            case "object_assignment_pattern":
                name = reader.text(node.child_by_field_name("left"))
                default = reader.value(node.child_by_field_name("right"))
                bind(name, reader.either([reader.use(reader.attribute(value, name)), default]))
            case "member_expression" | "subscript_expression":
                store(reader, node, owner_of(reader, node), value)
            case _:
                pending.append((first_part(node), value))


def property_name(reader: JavaScriptReader, key: Node | None) -> str:
    """Return a property's name. A computed name keeps its brackets, so that it equals no plain name."""
    if key is not None and key.type == "computed_property_name":
        reader.scan(key.named_children)
    return key_text(reader.file, key)


def is_module_exports(reader: JavaScriptReader, node: Node) -> bool:
    is_written = node.end_byte - node.start_byte == len("module.exports") and reader.text(node) == "module.exports"
    return is_written and reader.holder_of("module") is None


def owner_of(reader: JavaScriptReader, member: Node) -> int:
    return reader.value(member.child_by_field_name("object"))


def store(reader: JavaScriptReader, target: Node, owner: int, value: int) -> None:
    if is_module_exports(reader, target):
        replace_module(reader, value)
    elif target.type == "subscript_expression":
        reader.mark_escaped(owner)
        reader.store_item(owner, reader.value(target.child_by_field_name("index")), value)
    else:
        store_property(reader, owner, reader.text(target.child_by_field_name("property")), value)


def store_property(reader: JavaScriptReader, owner: int, name: str, value: int) -> None:
    reader.use(reader.attribute(owner, name))
    if owner == reader.own_module():
        reader.flow.exports[name] = reader.either([reader.flow.exports.get(name, NOTHING), value])
    else:
        reader.store_attribute(owner, name, value)


def replace_module(reader: JavaScriptReader, value: int) -> None:
    exports = reader.flow.exports
    operation, specifier, name = reader.expressions[value]
    if operation == op.IMPORT and name == WHOLE_MODULE and specifier != op.OWN_MODULE:
        reader.flow.wildcards.append(specifier)
        return
    for name, member in {WHOLE_MODULE: value, **(reader.items_of(value) or {})}.items():
        exports[name] = reader.either([exports.get(name, NOTHING), member])


def _elements(reader: JavaScriptReader, pattern: Node, value: int) -> list[tuple[Node | None, int]]:
    elements: list[tuple[Node | None, int]] = []
    position = 0
    for child in pattern.children:
        if child.type == ",":
            position += 1
        elif child.is_named and not child.is_extra:
            elements.append((child, UNKNOWN if child.type == "rest_pattern" else reader.at(value, position)))
    return elements
