"""Reads classes, interfaces and type aliases."""

from functools import partial

from tree_sitter import Node

from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import NOTHING, UNKNOWN, Class
from coresample.extract.languages.flow.reader import Handlers
from coresample.extract.languages.javascript.flow import functions
from coresample.extract.languages.javascript.flow.calls import apply_decorator
from coresample.extract.languages.javascript.flow.reader import JavaScriptReader, Scope
from coresample.extract.languages.javascript.flow.targets import property_name
from coresample.extract.languages.javascript.flow.types import declare_type_parameters, members_of, type_named
from coresample.extract.languages.javascript.naming import FIELDS
from coresample.extract.languages.syntax import has_keyword, parts

DECLARATIONS = ("class_declaration", "abstract_class_declaration")
_METHODS = ("method_definition", "method_signature", "abstract_method_signature")


def new_class(reader: JavaScriptReader, node: Node) -> int:
    return reader.class_(Class(reader.symbol_index_of(node), statics={}))


def declare_interface(reader: JavaScriptReader, node: Node) -> None:
    declared = Class(reader.symbol_index_of(node), statics={}, structural=True)
    name = reader.text(node.child_by_field_name("name"))
    reader.scope.types[name] = reader.either([reader.class_(declared), reader.scope.types.get(name, NOTHING)])

    def read() -> None:
        reader.enter(declared.symbol_index)
        declare_type_parameters(reader, node)
        clauses = (part for part in parts(node) if part.type == "extends_type_clause")
        declared.bases = [type_named(reader, base) for clause in clauses for base in parts(clause)]
        declared.members = members_of(reader, node.child_by_field_name("body"))

    reader.defer_in(Scope(reader.scope), read)


def declare_alias(reader: JavaScriptReader, node: Node) -> None:
    aliased, options = reader.variable()
    index = reader.symbol_index_of(node)
    name = reader.text(node.child_by_field_name("name"))
    reader.scope.types[name] = reader.declared(reader.add(op.TYPE, aliased), index)

    def read() -> None:
        reader.enter(index)
        declare_type_parameters(reader, node)
        options.append(reader.value(node.child_by_field_name("value")))

    reader.defer_in(Scope(reader.scope), read)


def _class(reader: JavaScriptReader, node: Node) -> int:
    expression = reader.hoisted.get(node.id) or new_class(reader, node)
    declared: Class = reader.flow.classes[reader.expressions[expression][1]]
    for decorator in node.children_by_field_name("decorator"):
        apply_decorator(reader, decorator, expression)
        reader.expose(node, "decorator")
    if (parent := node.parent) is not None and parent.child_by_field_name("decorator") is not None:
        reader.expose(node, "decorator")  # It stands before `export`.
    outer_caller, outer_scope = reader.enter(declared.symbol_index), reader.scope
    reader.scope = inner = Scope(outer_scope)
    if node.type == "class" and (name := reader.text(node.child_by_field_name("name"))):
        reader.declare(name, expression)
    declare_type_parameters(reader, node)
    for clause in (clause for part in parts(node) if part.type == "class_heritage" for clause in parts(part)):
        if clause.type == "implements_clause":
            declared.interfaces += [type_named(reader, interface) for interface in parts(clause)]
        else:
            declared.bases.append(reader.value(clause.child_by_field_name("value") or clause))
            reader.value(clause.child_by_field_name("type_arguments"))
    inner.base_class = declared.bases[0] if declared.bases else UNKNOWN
    sides = [Scope(inner), Scope(inner)]
    for static, side in enumerate(sides):
        side.this, side.super = reader.add(op.SELF, expression, static), reader.add(op.SUPER, expression, static)
    for member in parts(node.child_by_field_name("body")):
        is_static = member.type == "class_static_block" or has_keyword(member, "static")
        reader.scope = sides[is_static]
        _member(reader, member, declared.statics if is_static and declared.statics is not None else declared.members)
    reader.caller, reader.scope = outer_caller, outer_scope
    return expression


def _member(reader: JavaScriptReader, node: Node, members: dict[str, int]) -> None:
    for decorator in [node] if node.type == "decorator" else node.children_by_field_name("decorator"):
        apply_decorator(reader, decorator, UNKNOWN)
        # TypeScript's grammar puts a method's decorators before it, and not inside it.
        member = node.next_named_sibling or node if node.type == "decorator" else node
        reader.expose(member.child_by_field_name("value") or member, "decorator")
        reader.expose(member, "decorator")
    name = property_name(reader, node.child_by_field_name("name") or node.child_by_field_name("property"))
    if node.type in _METHODS:
        method = functions.read_method(reader, node, reader.scope.this)
        if name not in members or not has_keyword(node, "set"):
            members[name] = method
    elif node.type in FIELDS:
        value = node.child_by_field_name("value")
        if value is not None and value.type in functions.EXPRESSIONS:
            members[name] = functions.read_method(reader, value, reader.scope.this)
        else:
            members[name], options = reader.variable()
            reader.defer_in(reader.scope, partial(_field, reader, node, options))
    elif node.type == "class_static_block":
        reader.scan(node.named_children)


def _field(reader: JavaScriptReader, node: Node, options: list[int]) -> None:
    declared_type = reader.value(node.child_by_field_name("type"))
    options.append(reader.typed(declared_type, reader.value(node.child_by_field_name("value"))))


HANDLERS: Handlers = dict.fromkeys((*DECLARATIONS, "class"), _class)
