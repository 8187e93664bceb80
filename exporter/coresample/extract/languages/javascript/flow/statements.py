"""Reads JavaScript's blocks, declarations, imports and exports."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from tree_sitter import Node

from coresample.extract.languages.facts import WHOLE_MODULE
from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import DATA, NO_SYMBOL, NOTHING, UNKNOWN
from coresample.extract.languages.flow.reader import Handlers, ignore
from coresample.extract.languages.javascript.exports import DEFAULT
from coresample.extract.languages.javascript.expressions import key_text, pattern_names, string_value, unwrapped
from coresample.extract.languages.javascript.flow import classes, functions
from coresample.extract.languages.javascript.flow.calls import apply_decorator
from coresample.extract.languages.javascript.flow.reader import JavaScriptReader, Scope
from coresample.extract.languages.javascript.flow.targets import assign, replace_module
from coresample.extract.languages.syntax import first_part, has_keyword, parts

_FUNCTIONS = ("function_declaration", "generator_function_declaration", "function_signature")
_HOISTING = frozenset(
    {
        *(*_FUNCTIONS, *classes.DECLARATIONS, "interface_declaration", "type_alias_declaration"),
        *("import_statement", "export_statement", "ambient_declaration"),
    }
)


def read_statements(reader: JavaScriptReader, block: Node) -> None:
    statements = block.named_children
    for statement in statements:
        if statement.type in _HOISTING:
            _hoist(reader, _declaration_in(statement))
    reader.scan(statements)


def _declaration_in(statement: Node) -> Node:
    if statement.type == "export_statement":
        statement = statement.child_by_field_name("declaration") or statement
    return first_part(statement) or statement if statement.type == "ambient_declaration" else statement


def _hoist(reader: JavaScriptReader, node: Node) -> None:
    kind = node.type
    if kind in _FUNCTIONS or kind in classes.DECLARATIONS:
        value = functions.read_function(reader, node) if kind in _FUNCTIONS else classes.new_class(reader, node)
        reader.hoisted[node.id] = value
        name = reader.text(node.child_by_field_name("name"))
        if name not in reader.scope.variables:
            reader.scope.names.pop(name, None)
        reader.declare(name, value)
    elif kind == "interface_declaration":
        classes.declare_interface(reader, node)
    elif kind == "type_alias_declaration":
        classes.declare_alias(reader, node)
    elif kind == "import_statement":
        _import(reader, node)


def _function_declaration(reader: JavaScriptReader, node: Node) -> int:
    if node.id not in reader.hoisted:
        _hoist(reader, node)
    return UNKNOWN


@contextmanager
def _new_scope(reader: JavaScriptReader) -> Iterator[Scope]:
    outer = reader.scope
    reader.scope = Scope(outer)
    yield reader.scope
    reader.scope = outer


def _block(reader: JavaScriptReader, node: Node) -> int:
    outer = reader.scope
    reader.scope = Scope(outer)
    read_statements(reader, node)
    reader.scope = outer
    return UNKNOWN


def _variables(reader: JavaScriptReader, node: Node) -> int:
    scope = reader.scope.function if node.type == "variable_declaration" else reader.scope
    for declarator in parts(node):
        index = reader.symbol_index_of(declarator)
        outer = reader.enter(index)
        written = declarator.child_by_field_name("value")
        value = reader.value(written) if written else NOTHING
        declared_type = reader.value(declarator.child_by_field_name("type"))
        if (inner := unwrapped(written)) is None or inner.type not in (*functions.EXPRESSIONS, "class"):
            value = reader.typed(declared_type, value)
            value = reader.variable_value(value) if index == NO_SYMBOL else reader.declared(value, index)
        reader.caller = outer
        assign(reader, declarator.child_by_field_name("name"), value, partial(reader.declare, scope=scope))
    return UNKNOWN


def _for_in(reader: JavaScriptReader, node: Node) -> int:
    iterable = reader.value(node.child_by_field_name("right"))
    element = reader.derive(op.ELEMENT, iterable) if has_keyword(node, "of") else DATA
    with _new_scope(reader):
        bind = reader.declare if node.child_by_field_name("kind") else reader.reassign
        assign(reader, node.child_by_field_name("left"), element, bind)
        reader.value(node.child_by_field_name("body"))
    return UNKNOWN


def _catch(reader: JavaScriptReader, node: Node) -> int:
    with _new_scope(reader):
        assign(reader, node.child_by_field_name("parameter"), UNKNOWN, reader.declare)
        reader.value(node.child_by_field_name("body"))
    return UNKNOWN


def _return(reader: JavaScriptReader, node: Node) -> int:
    if (value := first_part(node)) is not None:
        reader.scope.function.returned.append(reader.value(value))
    return UNKNOWN


def _enum(reader: JavaScriptReader, node: Node) -> int:
    index = reader.symbol_index_of(node)
    reader.declare(reader.text(node.child_by_field_name("name")), reader.declared(DATA, index))
    outer = reader.enter(index)
    reader.value(node.child_by_field_name("body"))
    reader.caller = outer
    return UNKNOWN


def _namespace(reader: JavaScriptReader, node: Node) -> int:
    index = reader.symbol_index_of(node)
    outer = reader.enter(index)
    with _new_scope(reader) as scope:
        if (body := node.child_by_field_name("body")) is not None:
            read_statements(reader, body)
    reader.caller = outer
    first, *inner = reader.text(node.child_by_field_name("name")).split(".")
    value = reader.declared(reader.container(op.RECORD, scope.types | scope.names), index)
    for name in reversed(inner):
        value = reader.container(op.RECORD, {name: value})
    reader.declare(first, value)
    return UNKNOWN


def _specifiers(reader: JavaScriptReader, clause: Node) -> Iterator[tuple[str, str]]:
    for specifier in parts(clause):
        if name := key_text(reader.file, specifier.child_by_field_name("name")):
            yield name, key_text(reader.file, specifier.child_by_field_name("alias")) or name


def _import(reader: JavaScriptReader, node: Node) -> None:
    clause = first_part(node) or node
    source = string_value(reader.file, node.child_by_field_name("source") or clause.child_by_field_name("source"))
    for part in parts(clause) if source else ():
        if part.type == "named_imports":
            taken = list(_specifiers(reader, part))
        elif part.type == "namespace_import":
            taken = [(WHOLE_MODULE, reader.text(first_part(part)))]
        elif part.type == "identifier":
            taken = [(DEFAULT if clause.type == "import_clause" else WHOLE_MODULE, reader.text(part))]
        else:
            continue
        for name, local in taken:
            reader.declare(local, reader.add(op.IMPORT, source, name))


def _export(reader: JavaScriptReader, node: Node) -> int:
    """Read an `export` statement. Inside a namespace, it declares its names and exports nothing from the module."""
    is_own = reader.scope is reader.module
    exports, exported_locals = (reader.flow.exports, reader.exported_locals) if is_own else ({}, [])
    clause = first_part(node) or node
    if source := string_value(reader.file, node.child_by_field_name("source")):
        if clause.type == "export_clause":
            exports |= {alias: reader.add(op.IMPORT, source, name) for name, alias in _specifiers(reader, clause)}
        elif clause.type == "namespace_export":
            exports[key_text(reader.file, first_part(clause)) or DEFAULT] = reader.add(op.IMPORT, source, WHOLE_MODULE)
        elif is_own:
            reader.flow.wildcards.append(source)
    elif node.child_by_field_name("declaration"):
        exported_locals += _exported_declaration(reader, node)
    elif value := node.child_by_field_name("value"):
        exports[DEFAULT] = reader.value(value)
    elif clause.type == "export_clause":
        exported_locals += [(alias, name) for name, alias in _specifiers(reader, clause)]
    elif is_own and has_keyword(node, "="):
        replace_module(reader, reader.value(first_part(node)))
    return UNKNOWN


def _exported_declaration(reader: JavaScriptReader, export: Node) -> list[tuple[str, str]]:
    """Read the declaration in an `export`, and return the exported and the local spelling of each name."""
    declaration = _declaration_in(export)
    for decorator in export.children_by_field_name("decorator"):
        apply_decorator(reader, decorator, reader.hoisted.get(declaration.id, UNKNOWN))
    reader.value(declaration)
    declarators = [part for part in parts(declaration) if part.type == "variable_declarator"] or [declaration]
    names = [name for each in declarators for name in pattern_names(reader.file, each.child_by_field_name("name"))]
    return [(DEFAULT if has_keyword(export, DEFAULT) else name, name) for name in names]


HANDLERS: Handlers = {
    "for_in_statement": _for_in,
    "catch_clause": _catch,
    "return_statement": _return,
    "enum_declaration": _enum,
    "export_statement": _export,
    **dict.fromkeys(_FUNCTIONS, _function_declaration),
    **dict.fromkeys(("statement_block", "for_statement", "switch_body"), _block),
    **dict.fromkeys(("lexical_declaration", "variable_declaration", "using_declaration"), _variables),
    **dict.fromkeys(("internal_module", "module"), _namespace),
    **dict.fromkeys(("import_statement", "interface_declaration", "type_alias_declaration"), ignore),
}
