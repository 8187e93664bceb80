"""Reads Python's expressions, other than calls."""

import re

from tree_sitter import Node

from coresample.extract.languages.facts import WHOLE_MODULE
from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import DATA, NOTHING, UNKNOWN
from coresample.extract.languages.flow.reader import Handlers, ignore
from coresample.extract.languages.python.flow.reader import PythonReader, Scope
from coresample.extract.languages.python.flow.targets import assign, loop_element, written_elements
from coresample.extract.languages.syntax import first_part, named_children, parts

_QUOTES = b"'\""
_KEY = re.compile(rb"""['"]([\w-]{1,40}).""")
_DIGITS = {ord(str(digit)): op.position_key(digit) for digit in range(10)}


def _name(reader: PythonReader, node: Node) -> int:
    name = reader.source[node.start_byte : node.end_byte].decode()
    found = reader.scope.current.get(name) or reader.look_up(name)
    return reader.use(found) if found > DATA else found


def member(reader: PythonReader, owner: int, name: str) -> int:
    if reader.dotted_imports:
        operation, module, imported = reader.expressions[owner]
        if operation == op.IMPORT and imported == WHOLE_MODULE and f"{module}.{name}" in reader.dotted_imports:
            return reader.add(op.IMPORT, f"{module}.{name}", WHOLE_MODULE)
    return reader.attribute(owner, name)


def _attribute(reader: PythonReader, node: Node) -> int:
    owner = reader.value(node.child(0))
    return reader.use(member(reader, owner, reader.text(node.child(node.child_count - 1))))


def _subscript(reader: PythonReader, node: Node) -> int:
    owner, *keys = named_children(node)
    container = reader.value(owner)
    if len(keys) != 1:
        reader.scan(keys)
        return UNKNOWN
    if keys[0].type == "slice":
        reader.scan(keys)
        return _slice(reader, container, reader.text(keys[0]))
    item = reader.derive(op.ITEM, container, reader.value(keys[0]))
    return reader.just_stored.get(item, item)


def _slice(reader: PythonReader, container: int, written: str) -> int:
    elements = written_elements(reader, container)
    bounds = written.split(":")
    if elements and len(bounds) == 2 and all(not bound or (bound.isdecimal() and len(bound) < 4) for bound in bounds):
        return reader.sequence(elements[int(bounds[0] or 0) : int(bounds[1] or len(elements))])
    return DATA if container == DATA else UNKNOWN


def _string(reader: PythonReader, node: Node) -> int:
    start = node.start_byte
    if key := _KEY.fullmatch(reader.source, start, node.end_byte):
        return reader.add(op.LITERAL, key[1].decode())
    return DATA if reader.source[start] in _QUOTES else _interpolations(reader, node)


def _interpolations(reader: PythonReader, string: Node) -> int:
    if reader.source[string.start_byte] not in _QUOTES:
        reader.scan([part for part in string.named_children if part.type == "interpolation"])
    return DATA


def _integer(reader: PythonReader, node: Node) -> int:
    start = node.start_byte
    return reader.add(op.LITERAL, _DIGITS[reader.source[start]]) if node.end_byte - start == 1 else DATA


def _data(reader: PythonReader, node: Node) -> int:
    reader.scan(named_children(node))
    return DATA


def _inner(reader: PythonReader, node: Node) -> int:
    return reader.value(first_part(node))


def _sequence(reader: PythonReader, node: Node) -> int:
    elements, positions_known = [], node.type != "set"
    for part in named_children(node):
        kind = part.type
        if kind == "list_splat":
            elements.append(reader.derive(op.ELEMENT, _inner(reader, part)))
            positions_known = False
        elif kind != "comment":
            elements.append(reader.value(part))
    if elements and all(map(reader.is_data, elements)):
        return DATA
    return reader.sequence(elements) if positions_known else reader.collection(reader.either(elements))


def _dictionary(reader: PythonReader, node: Node) -> int:
    items: dict[str, int] = {}
    others = []
    for part in parts(node):
        if part.type != "pair":
            others.append(reader.derive(op.ITEM, _inner(reader, part), UNKNOWN))
            continue
        key = reader.key_of(reader.value(part.child_by_field_name("key")))
        value = reader.value(part.child_by_field_name("value"))
        if key == op.ANY_KEY:
            others.append(value)
        else:
            items[key] = value
    if others:
        items[op.ANY_KEY] = reader.either(others)
    return reader.container(op.MAPPING, items)


def _comprehension(reader: PythonReader, node: Node) -> int:
    body, *clauses = parts(node)
    outer = reader.scope
    reader.scope = Scope("comprehension", outer)
    for clause in clauses:
        if clause.type == "for_in_clause":
            assign(reader, clause.child_by_field_name("left"), loop_element(reader, clause))
        else:
            reader.scan([clause])
    if body.type == "pair":
        reader.value(body.child_by_field_name("key"))
        made = reader.collection(reader.value(body.child_by_field_name("value")), op.MAPPING)
    else:
        made = reader.collection(reader.value(body))
    reader.scope = outer
    return made


def _conditional(reader: PythonReader, node: Node) -> int:
    values = [reader.value(part) for part in parts(node)]
    return reader.either(values[::2])


def _boolean(reader: PythonReader, node: Node) -> int:
    operands = []
    while node.type == "boolean_operator":
        children = named_children(node)
        operands.append(children[-1])
        node = children[0]
    return reader.either([reader.value(operand) for operand in (node, *reversed(operands))])


def _walrus(reader: PythonReader, node: Node) -> int:
    value = reader.value(node.child_by_field_name("value"))
    inner = reader.scope
    while reader.scope.kind == "comprehension" and reader.scope.parent:
        reader.scope.outer.clear()
        reader.scope = reader.scope.parent
    assign(reader, node.child_by_field_name("name"), value)
    reader.scope = inner
    return value


def _keyword_argument(reader: PythonReader, node: Node) -> int:
    return reader.value(node.child_by_field_name("value"))


def _yield(reader: PythonReader, node: Node) -> int:
    value = _inner(reader, node)
    delegates = node.child_count > 2 and node.children[1].type == "from"
    reader.scope.yielded.append(reader.derive(op.ELEMENT, value) if delegates else value)
    return UNKNOWN


ONLY_VALUES = frozenset(
    "integer float true false none not_operator concatenated_string parenthesized_expression await list tuple set "  # noqa: SIM905
    "expression_list dictionary conditional_expression boolean_operator comment".split()
)
"""The node types that need no handler when their value is unused, because scanning their children is enough."""

SCANNERS: Handlers = {"string": _interpolations}
HANDLERS: Handlers = {
    "identifier": _name,
    "attribute": _attribute,
    "subscript": _subscript,
    "string": _string,
    "integer": _integer,
    "none": lambda reader, node: NOTHING,
    "comment": ignore,
    "dictionary": _dictionary,
    "conditional_expression": _conditional,
    "boolean_operator": _boolean,
    "named_expression": _walrus,
    "keyword_argument": _keyword_argument,
    "yield": _yield,
    **dict.fromkeys(("float", "true", "false", "concatenated_string", "not_operator"), _data),
    **dict.fromkeys(("parenthesized_expression", "await"), _inner),
    **dict.fromkeys(("list", "tuple", "set", "expression_list"), _sequence),
    **dict.fromkeys(
        ("list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression"), _comprehension
    ),
}
