"""Reads JavaScript's expressions, other than calls, functions and classes."""

from tree_sitter import Node

from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import DATA, NOTHING, UNKNOWN
from coresample.extract.languages.flow.reader import Handlers, ignore
from coresample.extract.languages.javascript.flow.calls import read_member
from coresample.extract.languages.javascript.flow.functions import read_method
from coresample.extract.languages.javascript.flow.reader import JavaScriptReader
from coresample.extract.languages.javascript.flow.targets import assign, owner_of, property_name, store
from coresample.extract.languages.syntax import first_part, has_keyword, named_children, parts

_SHORT_CIRCUITING = ("||", "??", "&&")


def _name(reader: JavaScriptReader, node: Node) -> int:
    return reader.use(reader.look_up(node))


def _subscript(reader: JavaScriptReader, node: Node) -> int:
    owner, key = owner_of(reader, node), reader.value(node.child_by_field_name("index"))
    if (name := reader.key_of(key)).isidentifier():
        return reader.use(reader.attribute(owner, name))
    if name == op.ANY_KEY:
        reader.computed_name(owner)
    return reader.derive(op.ITEM, owner, key)


def _string(reader: JavaScriptReader, node: Node) -> int:
    content = reader.text(node)[1:-1]
    return reader.literal(content) if content.isidentifier() else DATA


def _number(reader: JavaScriptReader, node: Node) -> int:
    written = reader.text(node)
    return reader.add(op.LITERAL, op.position_key(int(written))) if len(written) == 1 else DATA


def _data(reader: JavaScriptReader, node: Node) -> int:
    reader.scan(named_children(node))
    return DATA


def _last(reader: JavaScriptReader, node: Node) -> int:
    value = UNKNOWN
    for part in named_children(node):
        if not part.is_extra:
            value = reader.value(part)
    return value


def _first(reader: JavaScriptReader, node: Node) -> int:
    return [*map(reader.value, parts(node)), UNKNOWN][0]


def _cast(reader: JavaScriptReader, node: Node) -> int:
    value, written_type, *_ = [*map(reader.value, parts(node)), UNKNOWN, UNKNOWN]
    return reader.typed(written_type, value)


def _array(reader: JavaScriptReader, node: Node) -> int:
    elements, is_spread = [], False
    for part in named_children(node):
        if part.is_extra:
            continue
        if part.type == "spread_element":
            elements.append(reader.derive(op.ELEMENT, _last(reader, part)))
            is_spread = True
        else:
            elements.append(reader.value(part))
    return reader.collection(reader.either(elements)) if is_spread else reader.sequence(elements)


def _object(reader: JavaScriptReader, node: Node) -> int:
    items: dict[str, int] = {}
    record = reader.container(op.RECORD, items)
    spread = []
    for member in parts(node):
        if member.type == "pair" and (value := member.child_by_field_name("value")) is not None:
            if value.type == "function_expression":
                reader.receivers[value.id] = record
            name = property_name(reader, member.child_by_field_name("key"))
            items[name] = reader.value(value)
        elif member.type == "method_definition":
            name = property_name(reader, member.child_by_field_name("name"))
            method = read_method(reader, member, record)
            if name not in items or not has_keyword(member, "set"):
                items[name] = method
        elif member.type == "shorthand_property_identifier":
            items[reader.text(member)] = _name(reader, member)
        else:
            spread.append(_last(reader, member))
    return reader.either([record, *spread])


def _binary(reader: JavaScriptReader, node: Node) -> int:
    operands = []
    operator = reader.text(node.child_by_field_name("operator"))
    chooses = operator in _SHORT_CIRCUITING
    while (operator in _SHORT_CIRCUITING) == chooses and (left := node.child_by_field_name("left")) is not None:
        operands.append((node.child_by_field_name("right"), operator))
        node = left
        if node.type != "binary_expression":
            break
        operator = reader.text(node.child_by_field_name("operator"))
    options = [reader.value(node)] if operands else []
    for operand, operator in reversed(operands):
        options = [reader.value(operand)] if operator == "&&" else [*options, reader.value(operand)]
    return reader.either(options) if chooses else DATA


def _ternary(reader: JavaScriptReader, node: Node) -> int:
    return reader.either([*map(reader.value, parts(node))][1:])


def _assignment(reader: JavaScriptReader, node: Node) -> int:
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    if left is not None and left.type == "member_expression":
        owner = owner_of(reader, left)
        if right is not None and right.type == "function_expression" and reader.text(left) != "module.exports":
            reader.receivers[right.id] = owner
        value = reader.value(right)
        store(reader, left, owner, value)
    else:
        value = reader.value(right)
        assign(reader, left, value, reader.reassign)
    return value


def _augmented_assignment(reader: JavaScriptReader, node: Node) -> int:
    if reader.text(node.child_by_field_name("operator"))[:-1] in _SHORT_CIRCUITING:
        return reader.either([_assignment(reader, node), UNKNOWN])
    return _data(reader, node)


def _yield(reader: JavaScriptReader, node: Node) -> int:
    value = reader.value(first_part(node))
    reader.scope.function.yielded.append(reader.derive(op.ELEMENT, value) if has_keyword(node, "*") else value)
    return UNKNOWN


HANDLERS: Handlers = {
    "identifier": _name,
    "this": lambda reader, node: reader.scope.this,
    "super": lambda reader, node: reader.scope.super,
    "member_expression": lambda reader, node: reader.use(read_member(reader, node)),
    "subscript_expression": _subscript,
    "string": _string,
    "number": _number,
    "array": _array,
    "object": _object,
    "binary_expression": _binary,
    "ternary_expression": _ternary,
    "assignment_expression": _assignment,
    "augmented_assignment_expression": _augmented_assignment,
    "as_expression": _cast,
    "yield_expression": _yield,
    "comment": ignore,
    **dict.fromkeys(("null", "undefined"), lambda reader, node: NOTHING),
    **dict.fromkeys(("template_string", "regex", "true", "false", "unary_expression"), _data),
    **dict.fromkeys(("non_null_expression", "satisfies_expression", "instantiation_expression"), _first),
    **dict.fromkeys(
        ("parenthesized_expression", "sequence_expression", "await_expression", "type_assertion", "jsx_expression"),
        _last,
    ),
}
