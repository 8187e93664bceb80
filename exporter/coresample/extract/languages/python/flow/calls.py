"""Reads Python's calls, and knows what some built-in functions and methods do with their arguments."""

import re

from tree_sitter import Node

from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import BUILT_IN, DATA, UNKNOWN
from coresample.extract.languages.flow.reader import Handlers
from coresample.extract.languages.python.flow import built_ins
from coresample.extract.languages.python.flow.annotations import annotation
from coresample.extract.languages.python.flow.expressions import member
from coresample.extract.languages.python.flow.reader import PythonReader
from coresample.extract.languages.python.flow.targets import store_item
from coresample.extract.languages.syntax import first_part, named_children

_REFLECTING = frozenset({"getattr", "dir", "getmembers", "methodcaller", "attrgetter", "globals", "eval", "exec"})
_PREFIX = re.compile(r"""[fF]?["'](\w*)""")
# A string that is completed at run time, such as `f"visit_{kind}"` or `"visit_" + kind`.
_BUILT_NAME = re.compile(rb"""["'](\w{2,}_)(?:\{|%s|["'] *\+)""")
_NEARBY_BYTES = 400
_COLLECTING = frozenset({"list", "tuple", "set", "frozenset", "sorted", "reversed", "iter"})
_CONTAINER_METHODS = frozenset(
    {
        "append",
        "appendleft",
        "add",
        "insert",
        "extend",
        "update",
        "setdefault",
        "get",
        "pop",
        "popleft",
        "values",
        "items",
    }
)
_LIBRARY_FUNCTIONS = {
    "cast": ("typing", "typing_extensions"),
    "partial": ("functools",),
    "update_wrapper": ("functools",),
    "copy": ("copy",),
    "deepcopy": ("copy",),
}


def read_callee(reader: PythonReader, node: Node) -> tuple[int, str, int]:
    """Return the callee's expression, its last name and that name's line."""
    kind = node.type
    if kind == "identifier":
        name = reader.source[node.start_byte : node.end_byte].decode()
        return reader.look_up(name), name, node.start_point[0] + 1
    if kind == "attribute":
        name = reader.text(node.child(node.child_count - 1))
        return member(reader, reader.value(node.child(0)), name), name, node.end_point[0] + 1
    if kind == "list_splat" and (spread := first_part(node)) is not None and spread.type != kind:
        return read_callee(reader, spread)  # The grammar reads `*f(x)` as `(*f)(x)` in some contexts.
    return reader.value(node), "", node.end_point[0] + 1


def _call(reader: PythonReader, node: Node, wanted: bool = True) -> int:
    callee, name, line = read_callee(reader, node.child(0))
    listed = node.child(node.child_count - 1)
    if listed.type != "argument_list":
        written = [listed]
    elif (count := listed.named_child_count) == 1:
        written = [listed.named_child(0)]
    else:
        written = named_children(listed) if count else []
    positional, arguments = _read_arguments(reader, written) if written else ([], [])
    reader.call(callee, name, line, arguments)
    if name in _REFLECTING:
        _reflect(reader, node, name, written, positional)
    if reader.just_stored:
        reader.just_stored.clear()
    if not wanted and name not in _CONTAINER_METHODS and name not in ("cast", "getattr"):
        return UNKNOWN
    return _result(reader, callee, name, written, positional)


def _reflect(reader: PythonReader, call: Node, name: str, written: list[Node], positional: list[int]) -> None:
    """Record a call that finds members by a name that is not written out."""
    if name in ("globals", "eval", "exec"):
        if call.child(0).type == "identifier" and len(written) < 2:
            reader.computed_name(reader.add(op.IMPORT, op.OWN_MODULE, ""))
    elif name in ("dir", "getmembers") and positional:
        reader.computed_name(positional[0])
    elif len(positional) > (key := int(name == "getattr")) and reader.key_of(positional[key]) == op.ANY_KEY:
        owner, start = positional[0] if key else UNKNOWN, _PREFIX.match(reader.text(written[key]))
        reader.computed_name(owner, start[1] if start else "")
        # The name may have been built in a variable just before.
        for prefix in _BUILT_NAME.findall(reader.source, max(0, call.start_byte - _NEARBY_BYTES), call.start_byte):
            reader.computed_name(owner, prefix.decode())


def _read_arguments(reader: PythonReader, written: list[Node]) -> tuple[list[int], list[tuple[int | str, int]]]:
    """Return the values of the arguments whose position is known, and a list of those and the keyword arguments by
    slot.
    """
    positional: list[int] = []
    arguments: list[tuple[int | str, int]] = []
    positions_known = True
    for argument in written:
        kind = argument.type
        if kind == "keyword_argument":
            arguments.append((reader.text(argument.child(0)), reader.value(argument.child(argument.child_count - 1))))
        elif kind == "list_splat" or kind == "dictionary_splat":
            reader.scan(argument.named_children)
            positions_known = False
        elif kind != "comment":
            value = reader.value(argument)
            if positions_known:
                arguments.append((len(positional), value))
                positional.append(value)
    return positional, arguments


def _result(reader: PythonReader, callee: int, name: str, written: list[Node], positional: list[int]) -> int:
    """Return the call's value, using what is known about the standard library's functions and containers."""
    first = positional[0] if positional else UNKNOWN
    operation, owner, otherwise = reader.expressions[callee]
    if (otherwise if operation == op.UNBOUND else callee) == BUILT_IN:
        known = _built_in_result(reader, name, positional)
        return known if callee == BUILT_IN else reader.either([known, reader.result(callee, first)])
    if name in _LIBRARY_FUNCTIONS and positional and _library_of(reader, callee) in _LIBRARY_FUNCTIONS[name]:
        if name == "cast":
            return reader.typed(annotation(reader, written[0]), positional[-1])
        return reader.derive(op.PARTIAL, first) if name == "partial" and len(positional) > 1 else first
    if operation == op.ATTRIBUTE and name in _CONTAINER_METHODS and owner > DATA:
        taken = _container_method(reader, owner, name, positional)
        if taken != UNKNOWN:
            return reader.either([taken, reader.result(callee)])
    return reader.result(callee, first)


def _library_of(reader: PythonReader, callee: int) -> str:
    operation, first, _ = reader.expressions[callee]
    if operation == op.ATTRIBUTE:
        operation, first, _ = reader.expressions[first]
    return str(first) if operation == op.IMPORT else ""


def _built_in_result(reader: PythonReader, name: str, arguments: list[int]) -> int:
    first = arguments[0] if arguments else UNKNOWN
    if name == "super":
        return reader.derive(op.SUPER, first or reader.scope.enclosing_class, int(reader.scope.receives_class))
    if name in ("list", "set", "dict") and not arguments:
        return reader.container(op.MAPPING if name == "dict" else op.SEQUENCE, {})
    if first > DATA and (derived := _derived_from_arguments(reader, name, arguments)) is not None:
        return derived
    return DATA if name in built_ins.RETURNING_DATA else UNKNOWN


def _derived_from_arguments(reader: PythonReader, name: str, arguments: list[int]) -> int | None:
    """Return the result of a built-in function that passes its arguments on, or None for any other function."""
    first = arguments[0]
    if name in _COLLECTING:
        return reader.collection(reader.add(op.ELEMENT, first))
    if name == "enumerate":
        return reader.collection(reader.sequence([DATA, reader.add(op.ELEMENT, first)]))
    if name == "zip":
        return reader.collection(reader.sequence([reader.derive(op.ELEMENT, each) for each in arguments]))
    if name == "next":
        return reader.either([reader.add(op.ELEMENT, first), *arguments[1:]])
    if name == "type" and len(arguments) == 1:
        return reader.attribute(first, "__class__")
    if name == "getattr" and len(arguments) > 1 and (key := reader.key_of(arguments[1])) != op.ANY_KEY:
        return reader.either([reader.use(reader.attribute(first, key)), *arguments[2:]])
    return first if name in ("staticmethod", "classmethod") else None


def _container_method(reader: PythonReader, container: int, name: str, arguments: list[int]) -> int:
    """Record what the method stores and return its result, assuming that its receiver is a built-in container."""
    if name in ("values", "items"):
        item = reader.add(op.ITEM, container, UNKNOWN)
        return reader.collection(item if name == "values" else reader.sequence([UNKNOWN, item]))
    if name in ("get", "pop", "popleft", "setdefault"):
        key = arguments[0] if arguments else UNKNOWN
        if name == "setdefault" and len(arguments) == 2:
            reader.store_item(container, key, arguments[1])
        return reader.either([reader.add(op.ITEM, container, key), *arguments[1:]])
    if not arguments:
        return UNKNOWN
    if name == "update" and (items := reader.items_of(arguments[0])) is not None:
        for written_key, value in items.items():
            store_item(reader, container, reader.literal(written_key), value)
    elif name == "update":
        reader.store_item(container, UNKNOWN, reader.derive(op.ITEM, arguments[0], UNKNOWN))
    else:
        added = reader.derive(op.ELEMENT, arguments[0]) if name == "extend" else arguments[-1]
        reader.store_item(container, UNKNOWN, added)
    return UNKNOWN


HANDLERS: Handlers = {"call": _call}
SCANNERS: Handlers = {"call": lambda reader, node: _call(reader, node, False)}
