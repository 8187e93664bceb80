"""What Go's query cannot say."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from exporter.languages.scoped import facts as op
from exporter.languages.scoped.dialect import Dialect, Header
from exporter.languages.scoped.expressions import Expressions
from exporter.languages.scoped.facts import WILDCARD, Declaration, Import
from exporter.languages.scoped.forms import Form
from exporter.languages.syntax import first_part, parts

_PACKAGE_NAME = re.compile(r"(?:go-)?([^/]+?)(?:[-.]go)?(?:[./]v[0-9]+)?$")


class Go(Dialect):
    NAMES = frozenset({"identifier", "type_identifier", "package_identifier", "field_identifier"})
    WRAPPERS = frozenset({"parenthesized_expression", "parenthesized_type", "pointer_type", "type_constraint"})
    INVOKED_NAMES = frozenset({"main", "init"})

    def refine(self) -> None:
        declarations = self.forms["def"]
        for node in self.file.captures["named_type"]:
            # It is a type of its own, with methods, though it is written as an alias is.
            form = declarations.setdefault(node.id, Form("class", node, {"shown_as": [node]}))
            if (parent := node.parent) and parent.named_child_count == 1:
                form.set(whole=parent)
        for form in self.each("def", "variable"):
            if form.node.type == "field_declaration" and not form.all("name"):
                form.set(name=self._last_name(form.part("type")))
        for form in self.each("is", "call"):
            callee, first = form.part("callee"), first_part(form.part("arguments"))
            if first is not None and (self.spells(callee, "new") or self.spells(callee, "make")):
                form.set(gives=first)
        for form in self.each("is", "tuple"):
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

    def declared(self, header: Header, declaration: Declaration, expressions: Expressions) -> None:
        if declaration.kind == op.FUNCTION:
            declaration.profile = expressions.outline.profile(expressions.scopes.by_node[header.form.node.id])
            declaration.flags |= op.FINAL * (header.held_by != "interface")
        elif "shown_as" in header.form.parts:
            declaration.type = expressions.of(header.form.part("type"))

    def imports(self, statement: Node, expressions: Expressions) -> Iterator[Import]:
        specifier, alias = self.file.field_text(statement, "path").strip('"`'), self.file.field_text(statement, "name")
        guessed = _PACKAGE_NAME.search(specifier)
        binds = {"_": "", ".": WILDCARD, "": guessed[1] if guessed else ""}.get(alias, alias)
        yield Import(specifier, binds=binds, keyword=alias)

    def package(self) -> str:
        return next((self.file.text(node) for node in self.file.captures["package"]), "")

    def _last_name(self, node: Node | None) -> Node | None:
        while node is not None and node.named_child_count:
            node = node.child_by_field_name("name") or first_part(node)
        return node
