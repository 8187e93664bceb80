"""Reads JavaScript's functions and methods."""

from functools import partial

from tree_sitter import Node

from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import DATA, NOTHING, UNKNOWN, Function
from coresample.extract.languages.flow.reader import Handlers
from coresample.extract.languages.javascript.expressions import holder_of
from coresample.extract.languages.javascript.flow.calls import apply_decorator
from coresample.extract.languages.javascript.flow.reader import JavaScriptReader, Scope
from coresample.extract.languages.javascript.flow.targets import assign
from coresample.extract.languages.javascript.flow.types import declare_type_parameters
from coresample.extract.languages.syntax import has_keyword, parts

EXPRESSIONS = ("function_expression", "generator_function", "arrow_function")
_NAMING = ("variable_declarator", "export_statement", "class_body", "field_definition", "public_field_definition")


def read_function(reader: JavaScriptReader, node: Node) -> int:
    function = Function(reader.symbol_index_of(node))
    expression = reader.function(function)
    scope = Scope(reader.scope, is_function=True)
    name = reader.text(node.child_by_field_name("name"))
    if node.type in EXPRESSIONS and name:
        scope.parent = Scope(reader.scope)
        reader.declare(name, expression, scope.parent)
    if function.symbol_index != op.NO_SYMBOL and _is_passed_on(node):
        reader.expose(node, "value")
    outer = reader.enter(function.symbol_index)
    reader.defer_in(scope, partial(_body, reader, node, function, expression))
    reader.caller = outer
    return expression


def read_method(reader: JavaScriptReader, node: Node, this: int) -> int:
    reader.receivers[node.id] = this
    function = read_function(reader, node)
    is_getter = has_keyword(node, "get")
    if is_getter or has_keyword(node, "set"):
        reader.expose(node, "property")
    return reader.add(op.GETTER, function) if is_getter else function


def _is_passed_on(node: Node) -> bool:
    """Return whether a function is an argument, an object's member or the like, and not just given a name."""
    is_value = node.type in EXPRESSIONS or node.type == "method_definition"
    return is_value and holder_of(node).type not in _NAMING


def _body(reader: JavaScriptReader, node: Node, function: Function, expression: int) -> None:
    scope = reader.scope
    if node.type != "arrow_function":
        # A function that is called with `new` makes its own instances.
        scope.this = reader.receivers.get(node.id, reader.add(op.INSTANCE, expression))
    declare_type_parameters(reader, node)
    single = node.child_by_field_name("parameter")
    given: list[int] = []
    for parameter in [single] if single else parts(node.child_by_field_name("parameters")):
        passed = reader.first_arguments.get(node.id, NOTHING) if not given else NOTHING
        if (value := _parameter(reader, parameter, function, expression, passed)) is not None:
            given.append(value)
    result_type = reader.value(node.child_by_field_name("return_type"))
    body = node.child_by_field_name("body")
    value = reader.value(body)
    if body is None or body.type != "statement_block":
        scope.returned.append(value)
    returned = [reader.collection(reader.either(scope.yielded))] if scope.yielded else scope.returned
    reader.set_result(function, given[0] if given else UNKNOWN, returned, result_type)


def _parameter(reader: JavaScriptReader, node: Node, function: Function, owner: int, passed: int) -> int | None:
    """Declare a parameter's names and return its value. Return None for TypeScript's `this` parameter."""
    pattern = node.child_by_field_name("pattern") or node
    declared_type = reader.value(node.child_by_field_name("type"))
    if pattern.type == "this":
        reader.scope.this = declared_type
        return None
    if pattern.type == "rest_pattern":
        value = declared_type or DATA
    else:
        default = node.child_by_field_name("value")
        given = passed if passed != NOTHING else reader.add(op.PARAMETER, owner, function.positional)
        value = reader.typed(declared_type, reader.either([given, reader.value(default) if default else NOTHING]))
        function.parameters.append("")
        function.positional += 1
    assign(reader, pattern, value, reader.declare)
    if pattern != node and pattern.start_byte > node.start_byte:
        modifiers = [child for child in node.children if child.end_byte <= pattern.start_byte]
        for decorator in (child for child in modifiers if child.type == "decorator"):
            apply_decorator(reader, decorator, UNKNOWN)
        if any(child.type in ("accessibility_modifier", "readonly") for child in modifiers):
            reader.store_attribute(reader.scope.this, reader.text(pattern), value)
    return value


HANDLERS: Handlers = dict.fromkeys(EXPRESSIONS, read_function)
