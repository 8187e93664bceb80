"""Describes the functions, classes, types and constants of JavaScript and TypeScript."""

from tree_sitter import Node

from coresample.extract.languages.descriptions import signature
from coresample.extract.languages.facts import Symbol
from coresample.extract.languages.fingerprints import Extent
from coresample.extract.languages.javascript.comments import declaration_purpose
from coresample.extract.languages.javascript.exports import Exports
from coresample.extract.languages.javascript.expressions import holder_of, key_text, string_value, unwrapped
from coresample.extract.languages.javascript.naming import FIELDS, Name, expression_name, member_name
from coresample.extract.languages.symbols import Declaration, Enclosure, MergeRule
from coresample.extract.languages.syntax import ParsedFile, first_line, has_keyword, last_line, parts

_KINDS = {
    "function_declaration": "function",
    "generator_function_declaration": "function",
    "function_signature": "function",
    "function_expression": "function",
    "generator_function": "function",
    "arrow_function": "function",
    "method_definition": "method",
    "method_signature": "method",
    "abstract_method_signature": "method",
    "class_declaration": "class",
    "abstract_class_declaration": "class",
    "class": "class",
    "interface_declaration": "interface",
    "type_alias_declaration": "type_alias",
    "enum_declaration": "enum",
    "internal_module": "module",
    "module": "module",
    "variable_declarator": "constant",
}
_EXPRESSIONS = frozenset({"function_expression", "generator_function", "arrow_function", "class"})
_STUBS = frozenset({"function_signature", "method_signature", "abstract_method_signature"})


class DeclarationReader:
    def __init__(self, exports: Exports, import_statements: set[Node]) -> None:
        self._exports = exports
        self._import_statements = import_statements

    def describe(self, file: ParsedFile, node: Node, around: Enclosure) -> Declaration | None:
        name = self._name(file, node, around)
        if name is None or not name.text:
            return None
        header = name.holder or node
        is_member = _KINDS[node.type] == "method" or header.type in FIELDS
        start = next((child for child in header.children if child.type not in ("decorator", "comment")), header)
        body = node.child_by_field_name("body") or node.child_by_field_name("value")
        extent = Extent(_with_decorators(header), node.end_byte if body is None else body.start_byte, node.end_byte)
        symbol = Symbol(
            name=name.text,
            kind="method" if is_member and node.type != "class" else _KINDS[node.type],
            start_line=first_line(start),
            end_line=last_line(node),
            exported=name.holder is not None and self._is_exported(file, node, header, name.text, around.owner),
            signature=signature(file, start, extent.body).rstrip(";= "),
            purpose="" if name.holder is None else declaration_purpose(file, header),
            anonymous=name.holder is None,
            named_by_string=name.from_string,
        )
        if node.type == "variable_declarator":
            symbol.signature = f"const {symbol.signature}"
        if not is_member:
            return Declaration(symbol, extent, MergeRule.STUB if node.type in _STUBS else MergeRule.SEPARATE)
        return Declaration(symbol, extent, _member_merge_rule(node), (header.parent, has_keyword(header, "static")))

    def _name(self, file: ParsedFile, node: Node, around: Enclosure) -> Name | None:
        """Return the symbol's name, or None if the node is not a symbol."""
        if node.type in _EXPRESSIONS:
            if around.in_function and not _is_declared(node):
                return None
            return expression_name(file, node, around.owner)
        if node.type == "method_definition":
            return member_name(file, node, around.owner)
        if node.type == "variable_declarator" and (around.in_function or not self._is_constant(node)):
            return None
        key = node.child_by_field_name("name")
        return Name(key_text(file, key), node, from_string=bool(string_value(file, key)))

    def _is_constant(self, declarator: Node) -> bool:
        """Return whether this is a module's or namespace's `const` that holds no function, class or import."""
        value = unwrapped(declarator.child_by_field_name("value"))
        if declarator in self._import_statements or (value is not None and value.type in _EXPRESSIONS):
            return False
        statement = holder_of(declarator)
        if declarator.child(0).type != "identifier" or statement.child(0).type != "const":
            return False
        scope = holder_of(statement)
        if scope.type == "statement_block":
            scope = holder_of(scope)
        return scope.type in ("program", "export_statement", "ambient_declaration", "internal_module", "module")

    def _is_exported(self, file: ParsedFile, node: Node, header: Node, name: str, owner: Symbol | None) -> bool:
        if owner is None:
            holder_name = name.partition(".")[0]
            return (
                node in self._exports.by_value
                or holder_name in self._exports.by_local_name
                or name.startswith(("default.", "exports.", "module.exports."))
            )
        if owner.kind == "module":
            statement = holder_of(header) if header.type == "variable_declarator" else header
            return holder_of(statement).type == "export_statement"
        modifiers = (file.text(part) for part in parts(header) if part.type == "accessibility_modifier")
        return not name.startswith("#") and "private" not in modifiers


def _with_decorators(header: Node) -> int:
    """Return the start byte including decorators.

    Those of a TypeScript method or an exported class are sibling nodes.
    """
    if header.type in ("method_definition", "class_declaration", "abstract_class_declaration"):
        while (before := header.prev_named_sibling) is not None and before.type == "decorator":
            header = before
    return header.start_byte


def _is_declared(expression: Node) -> bool:
    """Return whether an expression has its own name, variable or field. Inside a function, only those are symbols."""
    if expression.child_by_field_name("name") is not None:
        return True
    return holder_of(expression).type in ("variable_declarator", *FIELDS)


def _member_merge_rule(node: Node) -> MergeRule:
    if has_keyword(node, "get") or has_keyword(node, "set"):
        return MergeRule.ACCESSOR
    return MergeRule.STUB if node.type in _STUBS else MergeRule.SEPARATE
