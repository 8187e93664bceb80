"""Assigns values to Python's targets: names, attributes, items and the patterns that unpack into them."""

from tree_sitter import Node

from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import DATA, UNKNOWN
from coresample.extract.languages.flow.reader import DEEPEST
from coresample.extract.languages.python.flow.reader import PythonReader
from coresample.extract.languages.syntax import first_line, named_children, parts

_UNPACKING = frozenset({"pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list"})
_STARRED = ("list_splat_pattern", "list_splat")


def assign(reader: PythonReader, target: Node | None, value: int) -> None:
    if target is None:
        return
    kind = target.type
    if kind == "identifier":
        reader.bind(reader.text(target), reader.held_value(value))
    elif kind == "attribute":
        children = named_children(target)
        owner, name = reader.value(children[0]), reader.text(children[-1])
        reader.use(reader.attribute(owner, name))
        reader.store_attribute(owner, name, value)
    elif kind == "subscript":
        container, *keys = [reader.value(part) for part in parts(target)]
        store_item(reader, container, keys[0] if len(keys) == 1 else UNKNOWN, value)
    elif reader.depth >= DEEPEST:
        reader.skip_deep_code([target])
    else:
        targets = parts(target)
        elements = _unpacked(reader, targets, value) if kind in _UNPACKING else [value]
        reader.depth += 1
        for each, element in zip(targets, elements, strict=False):
            assign(reader, each, element)
        reader.depth -= 1


def store_item(reader: PythonReader, container: int, key: int, value: int) -> None:
    reader.store_item(container, key, value)
    if container > DATA and reader.key_of(key) != op.ANY_KEY:
        reader.just_stored[reader.add(op.ITEM, container, key)] = value
    else:
        reader.just_stored.clear()


def written_elements(reader: PythonReader, sequence: int) -> list[int] | None:
    """Return the elements of a list or tuple literal, or None for any other expression."""
    items = reader.items_of(sequence)
    if items is None or op.ANY_KEY in items or reader.expressions[sequence][1] != op.SEQUENCE:
        return None
    return list(items.values())


def loop_element(reader: PythonReader, loop: Node) -> int:
    """Read a loop's iterable, record the implicit calls on it, and return the element."""
    written = loop.child_by_field_name("right")
    iterable = reader.value(written)
    if written is not None and iterable > DATA and reader.items_of(iterable) is None:
        start = reader.attribute(iterable, "__iter__")
        reader.call(start, "__iter__", first_line(written), implicit=True)
        reader.call(reader.attribute(reader.result(start), "__next__"), "__next__", first_line(written), implicit=True)
    return reader.derive(op.ELEMENT, iterable)


def _unpacked(reader: PythonReader, targets: list[Node], value: int) -> list[int]:
    count = len(targets)
    star = next((index for index, target in enumerate(targets) if target.type in _STARRED), count)
    elements = written_elements(reader, value)
    if elements is not None and star == count == len(elements):
        return elements
    if elements is not None and star < count <= len(elements) + 1:
        end = len(elements) - (count - star - 1)
        return [*elements[:star], reader.sequence(elements[star:end]), *elements[end:]]
    return [reader.at(value, index) if index < star else DATA if index == star else UNKNOWN for index in range(count)]
