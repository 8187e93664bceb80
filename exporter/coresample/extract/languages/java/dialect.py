"""Handles the Java syntax that the query cannot express."""

from collections.abc import Iterator

from tree_sitter import Node

from coresample.extract.languages.facts import Symbol
from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.api import Offer
from coresample.extract.languages.facts.name_uses import NameUses
from coresample.extract.languages.facts.scoped import WILDCARD, Declaration, Import
from coresample.extract.languages.java.name_uses import read_name_uses
from coresample.extract.languages.java.offers import offers
from coresample.extract.languages.java.refactoring import SYNTAX
from coresample.extract.languages.scoped.base_dialect import Header
from coresample.extract.languages.scoped.dialect import Dialect
from coresample.extract.languages.scoped.expressions import Expressions
from coresample.extract.languages.scoped.forms import segments
from coresample.extract.languages.syntax import has_keyword, parts

TEST_ANNOTATIONS = frozenset({"Test", "ParameterizedTest", "RepeatedTest", "TestFactory"})
# A literal has this type if its suffix is the type's first letter, as in `1L` and `1.0f`.
_SUFFIXED = {"decimal_integer_literal": "long", "decimal_floating_point_literal": "float"}


class Java(Dialect):
    BUILT_IN_TYPES = frozenset({"integral_type", "floating_point_type", "boolean_type"})
    LITERALS = {
        "string_literal": "String",
        "character_literal": "char",
        "decimal_integer_literal": "int",
        "hex_integer_literal": "int",
        "decimal_floating_point_literal": "double",
        "true": "boolean",
        "false": "boolean",
        "class_literal": "Class",
    }
    WRAPPERS = frozenset({"parenthesized_expression", "wildcard", "annotated_type"})
    WORDS = {"this": op.SELF, "super": op.SUPER, "var": op.UNKNOWN}
    CONSTANT_WORDS = (frozenset({"static", "final"}),)
    TEST_WORDS = TEST_ANNOTATIONS
    INVOKED_NAMES = frozenset({"main", "static", "readObject", "writeObject", "writeReplace", "readResolve"})
    REFACTORING = SYNTAX

    def refine(self) -> None:
        for form in self.forms_of_kind("is", "member"):
            if self.has_text(form.part("name"), "this"):
                form.kind, form.parts["type"] = "cast", form.parts["owner"]
        for form in self.forms_of_kind("is", "call"):
            # The grammar rejects a constructor's call after a statement, so it was parsed as a method's.
            name = form.part("name")
            if name is not None and self.file.text(name) in ("this", "super"):
                form.kind, form.parts["type"] = "new", [name]

    def name_uses(self, symbols: list[Symbol]) -> NameUses:
        return read_name_uses(self, symbols)

    def exported(self, header: Header) -> bool:
        is_open = header.parent_kind == "interface" and "private" not in header.words
        return is_open or not header.words.isdisjoint(("public", "protected"))

    def value(self, node: Node, expressions: Expressions) -> int | None:
        name = _SUFFIXED.get(node.type)
        return expressions.built_in(name) if name and self.file.text(node)[-1:].lower() == name[0] else None

    def offers(self, header: Header, plain: Offer) -> Iterator[Offer]:
        return offers(self.file, header, plain)

    def complete_declaration(self, header: Header, declaration: Declaration, expressions: Expressions) -> None:
        if header.form.node.type == "compact_constructor_declaration":
            declaration.kind = op.EXTENSION  # The record's own parameters say how it is called.
        elif header.form.kind == "record":
            scope = expressions.scopes.by_node[header.form.node.id]
            for component in scope.parameters:
                name, written = self.file.text(component.part("name")), expressions.instance(component.part("type"))
                accessor = Declaration(op.FUNCTION, name, scope.number, declaration.symbol_index, op.GENERATED, written)
                expressions.names.declarations.append(accessor)

    def imports(self, statement: Node, expressions: Expressions) -> Iterator[Import]:
        named, *rest = parts(statement) or [statement]
        specifier = ".".join(segments(self.file.text(named)))
        binds, is_static = WILDCARD if rest else specifier.rpartition(".")[2], has_keyword(statement, "static")
        yield Import(specifier, path=expressions.path(specifier), binds=binds, only_types=not is_static)
