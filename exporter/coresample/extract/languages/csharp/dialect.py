"""Handles the C# syntax that the query cannot express."""

from collections.abc import Iterator

from tree_sitter import Node

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import WILDCARD, Import
from coresample.extract.languages.scoped.base_dialect import Header
from coresample.extract.languages.scoped.dialect import Dialect
from coresample.extract.languages.scoped.expressions import Expressions
from coresample.extract.languages.scoped.forms import Form
from coresample.extract.languages.syntax import first_part, has_keyword, last_part, parts


class CSharp(Dialect):
    BUILT_IN_TYPES = frozenset({"predefined_type"})
    LITERALS = {
        "string_literal": "string",
        "verbatim_string_literal": "string",
        "raw_string_literal": "string",
        "interpolated_string_expression": "string",
        "integer_literal": "int",
        "real_literal": "double",
        "boolean_literal": "bool",
        "character_literal": "char",
        "typeof_expression": "Type",
    }
    WRAPPERS = frozenset({"parenthesized_expression", "nullable_type", "postfix_unary_expression", "ref_type"})
    LABELLED = frozenset({"argument"})
    WORDS = {"this": op.SELF, "base": op.SUPER}
    CONSTANT_WORDS = (frozenset({"const"}), frozenset({"static", "readonly"}))
    TEST_WORDS = frozenset({"Fact", "Theory", "Test", "TestCase", "TestMethod"})
    INVOKED_NAMES = frozenset({"Main", "Dispose"})

    def refine(self) -> None:
        forms = self.forms["is"]
        for form in self.forms_of_kind("def", "class", "record", "interface"):
            listed = (base for child in parts(form.node) if child.type == "base_list" for base in parts(child))
            form.parts["base"] = [
                base.child_by_field_name("type") or base for base in listed if base.type != "argument_list"
            ]
        for form in self.forms_of_kind("def", "variable"):
            value = form.part("value")
            if value is not None and value.type == "implicit_object_creation_expression":
                forms[value.id].set(type=form.part("type"), arguments=first_part(value))
        for form in self.forms_of_kind("def", "type_alias"):
            form.set(type=None)
        for form in self.forms_of_kind("is", "same"):
            # In `a?.b()`, the grammar leaves `.b` without its owner.
            node = form.part("value") if "owner" in form.parts else None
            while node is not None and node.type != "member_binding_expression":
                node = first_part(node)
            if node is not None:
                forms[node.id].set(owner=form.part("owner"))

    def name_of(self, form: Form) -> str:
        name = super().name_of(form)
        if name == "operator":
            return name + (self.file.field_text(form.node, "operator") or f" {self.file.field_text(form.node, 'type')}")
        return f"~{name}" if form.node.type == "destructor_declaration" else name

    def exported(self, header: Header) -> bool:
        return header.parent_kind == "interface" or not header.words.isdisjoint(("public", "protected"))

    def flags(self, header: Header) -> int:
        return op.OVERRIDE * ("override" in header.words)

    def is_final(self, header: Header) -> bool:
        return header.parent_kind != "interface" and header.words.isdisjoint(("virtual", "abstract", "override"))

    def is_invoked(self, header: Header) -> bool:
        is_explicit = any(part.type == "explicit_interface_specifier" for part in parts(header.form.node))
        return is_explicit or super().is_invoked(header) or header.name.startswith(("operator", "~"))

    def imports(self, statement: Node, expressions: Expressions) -> Iterator[Import]:
        named, alias = last_part(statement), self.file.field_text(statement, "name")
        specifier = self.file.text(named).removeprefix("global::").partition("<")[0]
        is_inside = expressions.scope_at(statement.start_byte) or alias
        yield Import(
            specifier,
            path=expressions.of(named) if is_inside else expressions.path(specifier),
            binds=alias or WILDCARD,
            offered=has_keyword(statement, "global"),
            only_types=not has_keyword(statement, "static"),
        )
