"""Reads calls, `new`, JSX and decorators, and knows what some built-in methods do with their arguments."""

from tree_sitter import Node

from coresample.extract.languages.facts import WHOLE_MODULE
from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import BUILT_IN, DATA, UNKNOWN
from coresample.extract.languages.flow.reader import Handlers, ignore
from coresample.extract.languages.javascript.casing import pascal_case
from coresample.extract.languages.javascript.expressions import string_value
from coresample.extract.languages.javascript.flow import built_ins
from coresample.extract.languages.javascript.flow.reader import JavaScriptReader
from coresample.extract.languages.javascript.flow.targets import is_module_exports, owner_of, store_property
from coresample.extract.languages.syntax import first_line, first_part, last_line, named_children, parts

_ITERATING = frozenset(
    {"every", "filter", "find", "findIndex", "findLast", "flatMap", "forEach", "map", "some", "sort"}
)
_RETURNING_AN_ELEMENT = frozenset({"at", "find", "findLast", "pop", "shift"})
_RETURNING_A_SUBSET = frozenset({"filter", "reverse", "slice", "sort", "toReversed", "toSorted", "values"})
_LOADING = frozenset({"import", "require", "resolveComponent", "defineAsyncComponent"})
_ADDING = frozenset({"add", "push", "unshift"})


def read_member(reader: JavaScriptReader, node: Node) -> int:
    return _member(reader, node, reader.text(node.child_by_field_name("property")))


def _member(reader: JavaScriptReader, node: Node, name: str) -> int:
    if is_module_exports(reader, node):
        return reader.own_module()
    owner = owner_of(reader, node)
    if owner == UNKNOWN and name in built_ins.NAMES:
        written = node.child_by_field_name("object")
        if written is not None and written.type == "identifier" and reader.text(written) in built_ins.GLOBAL_OBJECTS:
            return BUILT_IN if reader.holder_of(reader.text(written)) is None else UNKNOWN
    return reader.attribute(owner, name)


def apply_decorator(reader: JavaScriptReader, decorator: Node, decorated: int) -> int:
    reader.call(*_callee(reader, first_part(decorator) or decorator), [(0, decorated)])
    return UNKNOWN


def _callee(reader: JavaScriptReader, node: Node, *, is_tag: bool = False) -> tuple[int, str, int]:
    """Return the callee's expression, its last name and that name's line."""
    while node.type in ("non_null_expression", "await_expression") and (inner := first_part(node)) is not None:
        node = inner  # The grammar reads `await f<T>()` as `(await f)<T>()`.
    match node.type:
        case "identifier":
            # A component's template has a generated call in place of each tag.
            if (origin := reader.file.origin) and reader.text(node)[:1].isupper():
                is_tag = is_tag or not origin.is_written(node)
            return reader.look_up(node, is_component=is_tag), reader.text(node), first_line(node)
        case "member_expression":
            name = reader.text(node.child_by_field_name("property"))
            return _member(reader, node, name), name, last_line(node)
        case "super":
            return reader.scope.base_class, "super", first_line(node)
        case "import":
            return BUILT_IN, "import", first_line(node)
    return reader.value(node), "", last_line(node)


def _arguments(reader: JavaScriptReader, node: Node, written: Node | None) -> list[int]:
    """Read all the arguments, and return the values of those whose position is known."""
    reader.value(node.child_by_field_name("type_arguments"))
    if written is None:
        return []
    if written.type != "arguments":
        return [reader.value(written)]
    values, positions_known = [], True
    for argument in named_children(written):
        if not argument.is_extra:
            value = reader.value(argument)
            positions_known = positions_known and argument.type != "spread_element"
            if positions_known:
                values.append(value)
    return values


def _call(reader: JavaScriptReader, node: Node) -> int:
    callee, name, line = _callee(reader, node.child_by_field_name("function") or node.children[0])
    written = node.child_by_field_name("arguments")
    arguments = _arguments(reader, node, written)
    reader.call(callee, name, line, enumerate(arguments))
    for argument in arguments:
        reader.mark_escaped(argument)
    if name in _LOADING and (loaded := _loaded(reader, callee, name, first_part(written), arguments)) is not None:
        return loaded
    if callee == BUILT_IN:
        return DATA if name in ("String", "Number", "fetch") else UNKNOWN
    result = reader.result(callee, arguments[0] if arguments else UNKNOWN)
    operation, owner, _ = reader.expressions[callee]
    if operation != op.ATTRIBUTE:
        return result
    if owner == BUILT_IN and arguments:
        return _static_result(reader, reader.text(node.children[0]), arguments)
    if owner > DATA and (name in _ITERATING or name == "then") and (first := first_part(written)):
        is_import = name == "then" and reader.expressions[owner][0] == op.IMPORT
        if is_import or name != "then":
            reader.first_arguments[first.id] = owner if is_import else reader.add(op.ELEMENT, owner)
    known = _method_result(reader, owner, name, arguments) if owner > DATA else UNKNOWN
    return result if known == UNKNOWN else reader.either([known, result])


def _loaded(reader: JavaScriptReader, callee: int, name: str, argument: Node | None, values: list[int]) -> int | None:
    """Return the module or the component that a call loads, if it is known."""
    if name == "defineAsyncComponent" and values:
        return reader.attribute(reader.result(values[0]), "default")
    if argument is None or not (written := string_value(reader.file, argument)):
        return None
    if name == "resolveComponent":
        return reader.use(reader.free(pascal_case(written), argument, is_component=True))
    return reader.add(op.IMPORT, written, WHOLE_MODULE) if callee == BUILT_IN else None


def _static_result(reader: JavaScriptReader, written: str, arguments: list[int]) -> int:
    first = arguments[0]
    if written == "Object.assign":
        for source in arguments[1:]:
            for name, value in (reader.items_of(source) or {}).items():
                store_property(reader, first, name, value)
        return reader.either(arguments)
    if written in ("Object.values", "Object.entries"):
        reader.computed_name(first)
        item = reader.derive(op.ITEM, first, UNKNOWN)
        return reader.collection(item if written == "Object.values" else reader.sequence([DATA, item]))
    if written in ("Object.keys", "JSON.stringify"):
        return DATA
    return first if written in ("Object.freeze", "Promise.resolve") else UNKNOWN


def _method_result(reader: JavaScriptReader, owner: int, name: str, arguments: list[int]) -> int:
    """Record what the method stores and return its result, assuming that its receiver is a built-in container or a
    function.
    """
    if name == "bind":
        return reader.add(op.PARTIAL, owner) if len(arguments) > 1 else reader.add(op.PARTIAL, owner, 1)
    if name in _RETURNING_AN_ELEMENT:
        return reader.add(op.ELEMENT, owner)
    if name in _RETURNING_A_SUBSET:
        return reader.add(op.ONLY_CONTAINERS, owner)
    if name == "get" and len(arguments) == 1:
        return reader.add(op.ITEM, reader.add(op.ONLY_CONTAINERS, owner), arguments[0])
    if name == "set" and len(arguments) == 2:
        reader.store_item(reader.add(op.ONLY_CONTAINERS, owner), arguments[0], arguments[1])
    for argument in arguments if name in _ADDING else ():
        reader.store_item(reader.add(op.ONLY_CONTAINERS, owner), UNKNOWN, argument)
    return UNKNOWN


def _new(reader: JavaScriptReader, node: Node) -> int:
    callee, name, line = _callee(reader, node.child_by_field_name("constructor") or node.children[0])
    arguments = _arguments(reader, node, node.child_by_field_name("arguments"))
    reader.call(callee, name, line, enumerate(arguments))
    if callee != BUILT_IN:
        return reader.derive(op.INSTANCE, callee)
    if name in ("Map", "WeakMap", "Set"):
        written = [reader.value(each) for each in parts(node.child_by_field_name("type_arguments"))]
        items = {op.ANY_KEY: written[-1] if written else UNKNOWN} if written or arguments else {}
        return reader.container(op.SEQUENCE if name == "Set" else op.MAPPING, items)
    return UNKNOWN if name in ("Proxy", "Function", "Promise") else DATA


def _element(reader: JavaScriptReader, node: Node) -> int:
    properties = {}
    for attribute in node.children_by_field_name("attribute"):
        if attribute.type == "jsx_attribute" and len(written := parts(attribute)) == 2:
            properties[reader.text(written[0])] = reader.value(written[1])
        else:
            reader.scan(attribute.named_children)
    tag = node.child_by_field_name("name")
    if tag is not None and (tag.type == "member_expression" or not reader.text(tag)[:1].islower()):
        reader.call(
            *_callee(reader, tag, is_tag=True), [(0, reader.container(op.RECORD, properties))] if properties else ()
        )
    return UNKNOWN


HANDLERS: Handlers = {
    "call_expression": _call,
    "new_expression": _new,
    "decorator": lambda reader, node: apply_decorator(reader, node, UNKNOWN),
    "jsx_opening_element": _element,
    "jsx_self_closing_element": _element,
    "jsx_closing_element": ignore,
}
