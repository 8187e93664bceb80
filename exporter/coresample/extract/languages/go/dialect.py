"""Handles the Go syntax that the query cannot express."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from coresample.extract.languages.facts import Symbol
from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.api import Offer
from coresample.extract.languages.facts.name_uses import NameUses
from coresample.extract.languages.facts.scoped import WILDCARD, Declaration, Import
from coresample.extract.languages.go.name_uses import read_name_uses
from coresample.extract.languages.go.offers import offers
from coresample.extract.languages.go.refactoring import SYNTAX
from coresample.extract.languages.scoped.base_dialect import Header
from coresample.extract.languages.scoped.dialect import Dialect
from coresample.extract.languages.scoped.expressions import Expressions
from coresample.extract.languages.scoped.forms import Form
from coresample.extract.languages.syntax import first_part, parts

_PACKAGE_NAME = re.compile(r"(?:go-)?([^/]+?)(?:[-.]go)?(?:[./]v[0-9]+)?$")


class Go(Dialect):
    NAMES = frozenset({"identifier", "type_identifier", "package_identifier", "field_identifier"})
    WRAPPERS = frozenset({"parenthesized_expression", "parenthesized_type", "pointer_type", "type_constraint"})
    INVOKED_NAMES = frozenset({"main", "init"})
    REFACTORING = SYNTAX

    def refine(self) -> None:
        declarations = self.forms["def"]
        for node in self.file.captures["named_type"]:
            # `type A B` looks like an alias, but declares a new type that can have methods.
            form = declarations.setdefault(node.id, Form("class", node, {"shown_as": [node]}))
            if (parent := node.parent) and parent.named_child_count == 1:
                form.set(whole=parent)
        for form in self.forms_of_kind("def", "variable"):
            if form.node.type == "field_declaration" and not form.all("name"):
                form.set(name=self._last_name(form.part("type")))
        for form in self.forms_of_kind("is", "call"):
            callee, first = form.part("callee"), first_part(form.part("arguments"))
            if first is not None and (self.has_text(callee, "new") or self.has_text(callee, "make")):
                form.set(gives=first)
        for form in self.forms_of_kind("is", "tuple"):
            written = parts(form.node)
            form.parts["argument"] = [
                each.child_by_field_name("type") or each
                for each in written
                for _ in each.children_by_field_name("name") or "1"
            ]
            if len(form.parts["argument"]) == 1:
                form.kind, form.parts["value"] = "same", form.parts["argument"]

    def symbol_kind(self, header: Header) -> str:
        return "type_alias" if "shown_as" in header.form.parts else ""

    def exported(self, header: Header) -> bool:
        return header.name[:1].isupper()

    def offers(self, header: Header, plain: Offer) -> Iterator[Offer]:
        return offers(self.file, header, plain)

    def complete_declaration(self, header: Header, declaration: Declaration, expressions: Expressions) -> None:
        if declaration.kind == op.FUNCTION:
            declaration.profile = expressions.outline.profile(expressions.scopes.by_node[header.form.node.id])
            declaration.flags |= op.FINAL * (header.parent_kind != "interface")
        elif "shown_as" in header.form.parts:
            declaration.type = expressions.of(header.form.part("type"))

    def imports(self, statement: Node, expressions: Expressions) -> Iterator[Import]:
        specifier, alias = self.file.field_text(statement, "path").strip('"`'), self.file.field_text(statement, "name")
        guessed = _PACKAGE_NAME.search(specifier)
        binds = {"_": "", ".": WILDCARD, "": guessed[1] if guessed else ""}.get(alias, alias)
        yield Import(specifier, binds=binds, keyword=alias)

    def name_uses(self, symbols: list[Symbol]) -> NameUses:
        return read_name_uses(self.file.source.decode(errors="replace"), symbols)

    def package(self) -> str:
        return next((self.file.text(node) for node in self.file.captures["package"]), "")

    def _last_name(self, node: Node | None) -> Node | None:
        while node is not None and node.named_child_count:
            node = node.child_by_field_name("name") or first_part(node)
        return node
