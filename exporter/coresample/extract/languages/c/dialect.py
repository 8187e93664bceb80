"""Handles the C syntax that the query cannot express, above all which name a declarator declares."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import WILDCARD, Declaration, Import
from coresample.extract.languages.scoped.base_dialect import Header
from coresample.extract.languages.scoped.dialect import Dialect
from coresample.extract.languages.scoped.expressions import Expressions
from coresample.extract.languages.scoped.forms import Form
from coresample.extract.languages.syntax import last_part

_MACRO_CALL = re.compile(rb"[A-Z][A-Z0-9_]{3,}\(\s*\w+\s*\)\s*")


class C(Dialect):
    NAMES = frozenset({"identifier", "type_identifier", "field_identifier", "namespace_identifier"})
    BUILT_IN_TYPES = frozenset({"primitive_type", "sized_type_specifier"})
    CONSTANT_WORDS = (frozenset({"constexpr"}), frozenset({"static", "const"}))
    SPACED_CALLS = True
    INVOKED_NAMES = frozenset({"main", "wmain", "WinMain", "DllMain", "LLVMFuzzerTestOneInput"})

    def refine(self) -> None:
        self._own_parameters: set[int] = set()
        for form in list(self.forms["def"].values()):
            if form.kind in ("function", "variable") or "whole" in form.parts:
                self._read_declarator(form)
        for form in self.forms_of_kind("def", "type_alias"):
            self._name_record(form)
        for form in self.forms_of_kind("local", "parameter", "element"):
            form.set(name=_declared(form.node.child_by_field_name("declarator"))[0])
            if form.kind == "parameter" and form.node.id not in self._own_parameters:
                form.kind = "value"
            elif self.has_text(form.node, "void"):
                del self.forms["local"][form.node.id]

    def name_of(self, form: Form) -> str:
        """Return the declared name. A function that a macro declares is named after the macro's call."""
        written, body = form.part("type"), form.part("body")
        if written is None or body is None:
            return super().name_of(form)
        # A rewrite turns the macro's first letter into a return type. Without one, the whole macro is read as a type.
        source, start = self.file.source, written.start_byte
        is_rewritten = written.end_byte - start == 1 and source[start + 1 : start + 2].isupper()
        if is_rewritten or (form.part("function") is None and _MACRO_CALL.fullmatch(source, start, body.start_byte)):
            return "".join(self.file.between(start, body.start_byte).split())
        return super().name_of(form)

    def exported(self, header: Header) -> bool:
        return "static" not in header.words

    def complete_declaration(self, header: Header, declaration: Declaration, expressions: Expressions) -> None:
        declaration.flags |= op.LOCAL * self._is_local(header)

    def imports(self, statement: Node, expressions: Expressions) -> Iterator[Import]:
        written = self.file.field_text(statement, "path").strip()
        if written[:1] in ('"', "<"):
            yield Import(written[1:-1], binds=WILDCARD, keyword=written[0], offered=True)

    def _is_local(self, header: Header) -> bool:
        return "static" in header.words and header.parent_kind in ("", "namespace")

    def _read_declarator(self, form: Form) -> None:
        name, function = _declared(form.part("declarator") if form.kind == "function" else form.node)
        form.set(name=name)
        if function is not None and form.kind != "type_alias":
            form.kind = "prototype" if form.kind == "variable" else form.kind
            form.set(function=function)
            while function is not None and (parameters := function.child_by_field_name("parameters")) is None:
                function = function.child_by_field_name("declarator")
            if function is not None and parameters is not None:
                self._own_parameters.update([parameter.id for parameter in parameters.children])

    def _name_record(self, alias: Form) -> None:
        """Merge a typedef with its struct, since `typedef struct { ... } job;` and `typedef struct job { ... } job;`
        each declare one type.
        """
        written, name = alias.part("type"), alias.part("name")
        record = self.forms["def"].get(written.id) if written is not None else None
        own = (
            self.file.text(record.part("name")) if record else self.file.field_text(written, "name") if written else ""
        )
        is_plain = name is not None and name == alias.node
        if is_plain and (own == self.file.text(name) or (record is not None and not own)):
            del self.forms["def"][alias.node.id]
            self.file.captures["mention"].append(alias.node)
            if record is not None:
                record.set(name=name, whole=alias.whole)
        elif record is not None:
            alias.set(whole=alias.node)


def _declared(declarator: Node | None) -> tuple[Node | None, Node | None]:
    """Return the declared name, and the function declarator if it declares a function and not a function pointer."""
    function = None
    while declarator is not None:
        kind = declarator.type
        if not kind.endswith("declarator"):
            return declarator, declarator if kind == "operator_cast" else function
        if kind == "structured_binding_declarator" or kind.startswith("abstract"):
            return None, None
        if kind != "parenthesized_declarator" and kind != "attributed_declarator":
            function = declarator if kind == "function_declarator" else None
        inner = declarator.child_by_field_name("declarator")
        declarator = inner or (declarator.named_child(0) if kind == "attributed_declarator" else last_part(declarator))
    return None, function
