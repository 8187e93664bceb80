"""Reads TypeScript types as descriptions of values."""

from tree_sitter import Node

from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import BUILT_IN, DATA, NO_SYMBOL, NOTHING, UNKNOWN, Function
from coresample.extract.languages.flow.reader import Handlers
from coresample.extract.languages.javascript.expressions import key_text
from coresample.extract.languages.javascript.flow.reader import JavaScriptReader
from coresample.extract.languages.syntax import first_part, parts

_TRANSPARENT = ("Awaited", "NonNullable", "Omit", "Partial", "Pick", "Promise", "PromiseLike", "Readonly", "Required")
_SHAPES = {
    **dict.fromkeys(("Array", "AsyncIterable", "Iterable", "ReadonlyArray", "ReadonlySet", "Set"), op.SEQUENCE),
    **dict.fromkeys(("Map", "ReadonlyMap", "WeakMap"), op.MAPPING),
    "Record": op.RECORD,
}
_PRIMITIVES = ("string", "number", "boolean", "bigint", "symbol")
_ABSENT = ("null", "undefined", "void", "never")


def declare_type_parameters(reader: JavaScriptReader, owner: Node) -> None:
    for parameter in parts(owner.child_by_field_name("type_parameters")):
        name = reader.text(parameter.child_by_field_name("name"))
        reader.scope.types[name] = UNKNOWN
        constraint = reader.value(parameter.child_by_field_name("constraint"))
        reader.scope.types[name] = reader.derive(op.TYPE, reader.either([constraint, UNKNOWN]))


def type_named(reader: JavaScriptReader, node: Node | None) -> int:
    """Return the class, interface or alias that a type's name refers to."""
    if node is not None and node.type == "generic_type":
        reader.value(node.child_by_field_name("type_arguments"))
        node = node.child_by_field_name("name")
    first, *members = reader.text(node).split(".")
    named = reader.use_as_type(reader.look_up_type(first, node))
    for name in members:
        named = reader.use_as_type(reader.attribute(named, name))
    return named


def members_of(reader: JavaScriptReader, body: Node | None) -> dict[str, int]:
    members = {}
    for member in parts(body):
        name = key_text(reader.file, member.child_by_field_name("name"))
        if member.type == "property_signature":
            members[name] = reader.value(member.child_by_field_name("type"))
        elif member.type == "method_signature":
            members[name] = _signature(reader, member)
        else:
            reader.scan([child for child in member.named_children if child.type != "identifier"])
    return members


def _reference(reader: JavaScriptReader, node: Node) -> int:
    named = type_named(reader, node)
    if named == BUILT_IN:
        return UNKNOWN if reader.text(node).startswith(("Function", "Object")) else DATA
    return reader.derive(op.INSTANCE, named, 1)


def _generic(reader: JavaScriptReader, node: Node) -> int:
    name = reader.text(node.child_by_field_name("name"))
    if (name not in _TRANSPARENT and name not in _SHAPES) or reader.look_up_type(name) not in (UNKNOWN, BUILT_IN):
        return _reference(reader, node)
    arguments = [reader.value(each) for each in parts(node.child_by_field_name("type_arguments"))] or [UNKNOWN]
    return arguments[0] if name in _TRANSPARENT else _collection(reader, arguments[-1], _SHAPES[name])


def _collection(reader: JavaScriptReader, element: int, shape: int) -> int:
    """Return a collection of the element type.

    Unless that is plain data, add `UNKNOWN`, so that the value is followed too.
    """
    container = reader.collection(element, shape)
    return container if element == DATA else reader.either([container, UNKNOWN])


def _signature(reader: JavaScriptReader, node: Node) -> int:
    for parameter in parts(node.child_by_field_name("parameters")):
        reader.value(parameter.child_by_field_name("type"))
    result = reader.value(node.child_by_field_name("return_type"))
    return reader.either([reader.function(Function(NO_SYMBOL, result=result)), UNKNOWN])


def _simple(reader: JavaScriptReader, node: Node) -> int:
    name = reader.text(node)
    return NOTHING if name in _ABSENT else DATA if name in _PRIMITIVES or node.type == "literal_type" else UNKNOWN


def _union(reader: JavaScriptReader, node: Node) -> int:
    options, pending = [], [node]
    while pending:
        part = pending.pop()
        if part.type == node.type:
            pending += parts(part)
        else:
            options.append(reader.value(part))
    return reader.either(options)


def _object(reader: JavaScriptReader, node: Node) -> int:
    return reader.either([reader.container(op.RECORD, members_of(reader, node)), UNKNOWN])


def _inner(reader: JavaScriptReader, node: Node) -> int:
    return reader.value(first_part(node))


HANDLERS: Handlers = {
    "type_identifier": _reference,
    "nested_type_identifier": _reference,
    "generic_type": _generic,
    "array_type": lambda reader, node: _collection(reader, _inner(reader, node), op.SEQUENCE),
    "tuple_type": lambda reader, node: reader.either([reader.sequence([*map(reader.value, parts(node))]), UNKNOWN]),
    "object_type": _object,
    "function_type": _signature,
    **dict.fromkeys(("predefined_type", "literal_type"), _simple),
    **dict.fromkeys(("union_type", "intersection_type"), _union),
    **dict.fromkeys(("type_annotation", "parenthesized_type", "readonly_type", "constraint"), _inner),
}
