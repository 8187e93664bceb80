"""Reads Python's functions, lambdas, classes and decorators."""

from collections.abc import Sequence
from functools import partial

from tree_sitter import Node

from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import DATA, NOTHING, UNKNOWN, Class, Function
from coresample.extract.languages.flow.reader import Handlers
from coresample.extract.languages.python.flow.annotations import annotation
from coresample.extract.languages.python.flow.calls import read_callee
from coresample.extract.languages.python.flow.fixtures import FIXTURE_DECORATORS, read_request
from coresample.extract.languages.python.flow.reader import PythonReader, Scope
from coresample.extract.languages.syntax import first_part, parts

_GETTERS = ("property", "cached_property", "abstractproperty")
_ACCESSORS = ("getter", "setter", "deleter")
# These decorators only mark a function or change how it binds, so calls still reach the function itself.
_MARKERS = ("staticmethod", "classmethod", "abstractmethod", "overload", "override", "final")
# What these decorators return runs the declaration only when it is called by its own name.
_FORWARDING = (
    *_MARKERS, *FIXTURE_DECORATORS, "contextmanager", "asynccontextmanager", "cache", "lru_cache", "wraps", "dataclass",
    "total_ordering", "runtime_checkable", "deprecated", "no_type_check",
)  # fmt: skip
_CLASS_METHODS = ("__new__", "__init_subclass__", "__class_getitem__")
_EMPTY_BASES = ("object", "ABC", "Generic", "Protocol")


def _definition(reader: PythonReader, node: Node) -> int:
    value = _class(reader, node) if node.type == "class_definition" else _function(reader, node)
    reader.bind(reader.text(node.child_by_field_name("name")), value)
    return UNKNOWN


def _decorated(reader: PythonReader, node: Node) -> int:
    *written, definition = parts(node)
    if definition.type not in ("class_definition", "function_definition"):
        reader.scan([*written, definition])
        return UNKNOWN
    decorators = [read_callee(reader, first_part(decorator) or decorator) for decorator in written]
    names = [name for _, name, _ in decorators]
    own_name = reader.text(definition.child_by_field_name("name"))
    is_class = definition.type == "class_definition"
    value = declared = (
        _class(reader, definition, written) if is_class else _function(reader, definition, names, written)
    )
    if not set(names).isdisjoint((*_GETTERS, *_ACCESSORS)):
        reader.expose(definition, "property")
    elif any(_decorator_name(reader, decorator) not in _FORWARDING for decorator in written):
        reader.expose(definition, "decorator")
    for decorator, name, line in reversed(decorators):
        operation, owner, _ = reader.expressions[decorator]
        if name in _ACCESSORS and operation == op.ATTRIBUTE and reader.expressions[owner][0] == op.GETTER:
            reader.call(op.BUILT_IN, name, line)
            value = owner
            continue
        reader.call(decorator, name, line, [(0, value)])
        if name in _GETTERS:
            value = reader.add(op.GETTER, declared)
        elif name not in _MARKERS:
            value = reader.add(op.DECORATED, value, reader.result(decorator, value))
    if reader.expressions[value][0] == op.DECORATED and set(names).isdisjoint(_GETTERS):
        # Whatever the decorators return, a call of this name also counts as a call of the declared function.
        value = reader.add(op.DECORATED, declared, reader.either([value, UNKNOWN]))
    if "overload" not in names or own_name not in reader.scope.current:
        reader.bind(own_name, value)
    return UNKNOWN


def _decorator_name(reader: PythonReader, decorator: Node) -> str:
    return reader.text(decorator).partition("(")[0].rpartition(".")[2].strip("@ ")


def _function(reader: PythonReader, node: Node, decorators: Sequence[str] = (), marks: Sequence[Node] = ()) -> int:
    function = Function(reader.symbol_index_of(node))
    expression = reader.function(function)
    outer = reader.enter(function.symbol_index)
    scope = Scope("function", reader.scope)
    written = parts(node.child_by_field_name("parameters"))
    bound: list[tuple[str, int]] = []
    if reader.scope.kind == "class" and "staticmethod" not in decorators and written:
        own_name = reader.text(node.child_by_field_name("name"))
        scope.receives_class = "classmethod" in decorators or own_name in _CLASS_METHODS
        function.takes_receiver = not scope.receives_class or own_name == "__new__"
        if (name := _declared_name(written[0])).type == "identifier":
            bound.append((reader.text(name), reader.add(op.SELF, scope.enclosing_class, int(scope.receives_class))))
            written = written[1:]
    parameters = _parameters(reader, written, function, expression)
    result_type = annotation(reader, node.child_by_field_name("return_type"))
    first = parameters[0][1] if function.positional else UNKNOWN
    reader.defer(partial(_body, reader, node, function, scope, [*bound, *parameters], first, result_type))
    read_request(reader, node, expression, marks, scope)
    reader.caller = outer
    return expression


def _lambda(reader: PythonReader, node: Node) -> int:
    reader.expose(node, "value")
    return _function(reader, node)


def _declared_name(parameter: Node) -> Node:
    return parameter if parameter.type in ("identifier", "list_splat_pattern") else first_part(parameter) or parameter


def _parameters(reader: PythonReader, written: list[Node], function: Function, owner: int) -> list[tuple[str, int]]:
    bound = []
    by_position = True
    for parameter in written:
        is_bare = (kind := parameter.type) == "identifier"
        name = reader.text(parameter if is_bare or kind == "dictionary_splat_pattern" else _declared_name(parameter))
        declared_type = UNKNOWN if is_bare else annotation(reader, parameter.child_by_field_name("type"))
        if name.startswith("*"):
            by_position = False
            shape = op.MAPPING if name.startswith("**") else op.SEQUENCE
            bound.append((name.lstrip("* "), reader.collection(declared_type, shape) if declared_type else DATA))
        elif name != "/":
            default = None if is_bare else parameter.child_by_field_name("value")
            given = reader.add(op.PARAMETER, owner, len(function.parameters))
            if default is not None:
                given = reader.either([given, reader.value(default)])
            bound.append((name, reader.typed(declared_type, given)))
            function.parameters.append(name)
            function.positional += by_position
    return bound


def _body(
    reader: PythonReader,
    node: Node,
    function: Function,
    scope: Scope,
    parameters: list[tuple[str, int]],
    first_parameter: int,
    result_type: int,
) -> None:
    reader.scope = scope
    reader.just_stored.clear()
    for name, value in parameters:
        reader.bind(name, value)
    value = reader.value(node.child_by_field_name("body"))
    if node.type == "lambda":
        scope.returned.append(value)
    returned = [reader.collection(reader.either(scope.yielded))] if scope.yielded else scope.returned
    reader.set_result(function, first_parameter, returned or [NOTHING], result_type)


def _class(reader: PythonReader, node: Node, marks: Sequence[Node] = ()) -> int:
    declared = Class(reader.symbol_index_of(node))
    expression = reader.class_(declared)
    outer_caller, outer_scope = reader.enter(declared.symbol_index), reader.scope
    for written in parts(node.child_by_field_name("superclasses")):
        base = written
        if written.type == "subscript":
            base, *arguments = written.named_children
            reader.scan(arguments)
        value = reader.value(base)
        name = reader.text(base).rpartition(".")[2]
        declared.structural |= name == "Protocol"
        is_own = reader.expressions[value][0] == op.CLASS
        if written.type != "keyword_argument" and (is_own or name not in _EMPTY_BASES):
            declared.bases.append(value)
        elif reader.text(written).startswith("metaclass") and not name.endswith("ABCMeta"):
            reader.expose(node, "decorator")
    read_request(reader, node, expression, marks, outer_scope)
    scope = reader.scope = Scope("class", outer_scope)
    scope.enclosing_class, scope.receives_class = expression, False
    scope.classes = None if outer_scope.classes is None else (*outer_scope.classes, expression)
    reader.value(node.child_by_field_name("body"))
    declared.members = scope.current
    reader.caller, reader.scope = outer_caller, outer_scope
    return expression


HANDLERS: Handlers = {
    "function_definition": _definition,
    "class_definition": _definition,
    "decorated_definition": _decorated,
    "lambda": _lambda,
}
