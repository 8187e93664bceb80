"""Handles the Kotlin syntax that the query cannot express."""

from collections.abc import Iterator

from tree_sitter import Node

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import WILDCARD, Declaration, Import
from coresample.extract.languages.java.dialect import TEST_ANNOTATIONS
from coresample.extract.languages.scoped.base_dialect import Header
from coresample.extract.languages.scoped.dialect import Dialect
from coresample.extract.languages.scoped.expressions import Expressions
from coresample.extract.languages.scoped.forms import Form
from coresample.extract.languages.syntax import first_part, has_keyword, last_part, parts


class Kotlin(Dialect):
    LITERALS = {
        "string_literal": "String",
        "multiline_string_literal": "String",
        "number_literal": "Int",
        "float_literal": "Double",
        "character_literal": "Char",
    }
    WRAPPERS = frozenset(
        {"parenthesized_expression", "nullable_type", "type_projection", "parenthesized_type", "user_type"}
    )
    DOTTED_TYPES = frozenset({"user_type"})
    LABELLED = frozenset({"value_argument"})
    WORDS = {"this": op.SELF, "super": op.SUPER, "it": op.UNKNOWN, "null": op.UNKNOWN}
    PRIVATE_WORDS = frozenset({"private", "internal"})
    TEST_WORDS = TEST_ANNOTATIONS
    INVOKED_NAMES = frozenset({"main", "init"})

    def refine(self) -> None:
        for form in self.forms_of_kind("def", "class"):
            self._refine_type(form)
        for form in self.forms_of_kind("local", "parameter"):
            before, after = form.node.prev_named_sibling, form.node.next_sibling
            if after is not None and after.type == "=":
                form.set(default=after)
            modifiers = first_part(form.node) if form.node.type == "class_parameter" else before
            if modifiers is not None and "modifiers" in modifiers.type and "vararg" in self.file.text(modifiers):
                form.set(rest=modifiers)
        self.join_trailing_closures()

    def name_of(self, form: Form) -> str:
        return super().name_of(form).strip("`").replace(".", "." if form.kind == "package" else " ")

    def is_constant(self, header: Header) -> bool:
        return "const" in header.words or ("val" in header.words and header.parent_kind in ("", "package"))

    def flags(self, header: Header) -> int:
        return op.LOCAL * ("private" in header.words and header.parent_kind in ("", "package"))

    def argument(self, node: Node) -> tuple[Node | None, Node | None]:
        return first_part(node) if has_keyword(node, "=") else None, last_part(node)

    def complete_declaration(self, header: Header, declaration: Declaration, expressions: Expressions) -> None:
        if declaration.kind == op.FUNCTION and not declaration.type:
            declaration.type = expressions.value_of(expressions.of(header.form.part("value")))
        if declaration.kind == op.FUNCTION and "override" in header.words:
            declaration.required = 0  # An override inherits the default arguments of the overridden function.

    def value(self, node: Node, expressions: Expressions) -> int | None:
        is_boolean = node.type == "identifier" and self.file.text(node) in ("true", "false")
        return expressions.built_in("Boolean") if is_boolean else None

    def imports(self, statement: Node, expressions: Expressions) -> Iterator[Import]:
        named, *alias = parts(statement)
        specifier = self.file.text(named).replace("`", "")
        binds = WILDCARD if has_keyword(statement, "*") else self.file.text(alias[0] if alias else last_part(named))
        yield Import(specifier, path=expressions.path(specifier.replace(".Companion.", ".")), binds=binds)

    def _refine_type(self, form: Form) -> None:
        form.parts["base"] = []
        for child in parts(form.node):
            if child.type in ("class_body", "enum_class_body"):
                form.set(body=child)
                form.kind = "enum" if child.type == "enum_class_body" else form.kind
            for specifier in parts(child) if child.type == "delegation_specifiers" else ():
                base = last_part(specifier)
                base = base if base is None or base.type == "user_type" else first_part(base)
                form.parts["base"] += [] if base is None else [base]
        if has_keyword(form.node, "interface"):
            form.kind = "interface"
