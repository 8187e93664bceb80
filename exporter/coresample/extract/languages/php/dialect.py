"""Handles the PHP syntax that the query cannot express."""

import re
from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import UNKNOWN, Import
from coresample.extract.languages.scoped.base_dialect import Header
from coresample.extract.languages.scoped.dialect import Dialect
from coresample.extract.languages.scoped.expressions import Expressions
from coresample.extract.languages.scoped.forms import Form, segments
from coresample.extract.languages.syntax import first_part, parts

_INCLUDED = re.compile(r"""\(?\s*((?:__DIR__|dirname\(__FILE__\))\s*\.\s*)?(['"])([^'"$]+)\2\s*\)?""")
_PREFIX = re.compile(rb"(?<![\w\\\x80-\xff])([\w\x80-\xff]++)\\(?=\w)")
_BASES = ("base_clause", "class_interface_clause", "use_declaration")


class Php(Dialect):
    NAMES = frozenset({"name", "variable_name", "qualified_name", "relative_name"})
    WRAPPERS = frozenset({"parenthesized_expression", "named_type", "optional_type", "clone_expression"})
    WORDS = {"$this": op.SELF, "self": op.OWN_TYPE, "static": op.SELF, "parent": op.SUPER}
    TEST_WORDS = frozenset({"Test"})

    def refine(self) -> None:
        for form in self.forms_of_kind("def", "class", "interface", "mixin", "enum"):
            clauses = [child for child in (*parts(form.part("body")), *parts(form.node)) if child.type in _BASES]
            form.parts["base"] = [base for clause in clauses for base in parts(clause) if base.type in self.NAMES]
        for form in self.forms_of_kind("def", "function"):
            form.kind = "constructor" if self.key(self.name_of(form)) == "__construct" else form.kind
        for form in self.forms_of_kind("def", "variable"):
            value = form.part("value")
            if form.part("type") is None and (value is None or value.type == "null"):
                del self.forms["def"][form.node.id]  # The assignments to the property say more about its type.
        for form in self.forms_of_kind("is", "call", "member"):
            if (name := form.part("name")) is not None and name.type != "name":
                form.set(name=None)

    @cached_property
    def _prefixes(self) -> dict[str, int]:
        """Map the first segment of each qualified name in the file to the last position where it occurs."""
        return {found[1].decode(errors="replace"): found.start() for found in _PREFIX.finditer(self.file.source)}

    def key(self, written: str) -> str:
        return written if written.startswith("$") else written.lower()

    def name_of(self, form: Form) -> str:
        return super().name_of(form).removeprefix("$")

    def symbol_kind(self, header: Header) -> str:
        return "interface" if header.form.kind == "mixin" else ""

    def is_invoked(self, header: Header) -> bool:
        return header.name.startswith("__")

    def value(self, node: Node, expressions: Expressions) -> int | None:
        text, at = self.file.text(node) if node.type in self.NAMES else "", node.start_byte
        if node.type == "variable_name":
            return None if text == "$this" or expressions.scopes.local(text, at) else UNKNOWN
        if node.type == "union_type":
            named = [each for each in parts(node) if each.type == "named_type"]
            return expressions.of(named[0]) if len(named) == 1 else UNKNOWN
        if text.startswith("\\"):
            first, *rest = segments(text) or [""]
            return expressions.path(text) if rest else expressions.add(op.NAME, 0, self.key(first))
        if "\\" in text:
            first, _, members = text.partition("\\")
            own = expressions.add(op.OWN_NAMESPACE, expressions.scope_at(at))
            return expressions.path(members, own if first == "namespace" else expressions.declared_name(first, at))
        return None

    def imports(self, statement: Node, expressions: Expressions) -> Iterator[Import]:
        if statement.type != "namespace_use_declaration":
            if found := _INCLUDED.fullmatch(self.file.text(first_part(statement))):
                yield Import(found[3].lstrip("/") if found[1] else found[3], keyword="include")
            return
        group = statement.child_by_field_name("body")
        prefix = segments(self.file.text(first_part(statement))) if group else []
        for clause in parts(group or statement):
            path = [*prefix, *segments(self.file.text(first_part(clause)))]
            specifier, binds = "\\".join(path), self.file.field_text(clause, "alias") or "".join(path[-1:])
            keyword = "namespace" if self._prefixes.get(binds, -1) >= statement.end_byte else ""
            yield Import(specifier, path=expressions.path(specifier), binds=self.key(binds), keyword=keyword)
