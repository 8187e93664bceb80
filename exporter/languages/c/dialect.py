"""What C's query cannot say: above all, which name a declarator declares."""

from collections.abc import Iterator

from tree_sitter import Node

from exporter.languages.scoped import facts as op
from exporter.languages.scoped.dialect import Dialect, Header
from exporter.languages.scoped.expressions import Expressions
from exporter.languages.scoped.facts import WILDCARD, Declaration, Import
from exporter.languages.scoped.forms import Form
from exporter.languages.syntax import last_part

_HEADER_OF_A_FUNCTION = ("function_declarator", "operator_cast")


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
        for form in self.each("def", "type_alias"):
            self._name_record(form)
        for form in self.each("local", "parameter", "element"):
            form.set(name=_declared(form.node.child_by_field_name("declarator"))[0])
            if form.kind == "parameter" and form.node.id not in self._own_parameters:
                form.kind = "value"
            elif self.spells(form.node, "void"):
                del self.forms["local"][form.node.id]

    def name_of(self, form: Form) -> str:
        """A function that a macro declares is named for that macro's call."""
        written, body = form.part("type"), form.part("body")
        if written is None or body is None or written.end_byte - written.start_byte != 1:
            return super().name_of(form)
        # The repair made a type of the macro's first letter.
        call = self.file.between(written.start_byte, body.start_byte)
        return "".join(call.split()) if call[1:2].isupper() else super().name_of(form)

    def exported(self, header: Header) -> bool:
        return "static" not in header.words

    def declared(self, header: Header, declaration: Declaration, expressions: Expressions) -> None:
        declaration.flags |= op.LOCAL * self._is_local(header)

    def imports(self, statement: Node, expressions: Expressions) -> Iterator[Import]:
        written = self.file.field_text(statement, "path").strip()
        if written[:1] in ('"', "<"):
            yield Import(written[1:-1], binds=WILDCARD, keyword=written[0], offered=True)

    def _is_local(self, header: Header) -> bool:
        return "static" in header.words and header.held_by in ("", "namespace")

    def _read_declarator(self, form: Form) -> None:
        name, function = _declared(form.part("declarator") if form.kind == "function" else form.node)
        form.set(name=name)
        if function is not None and form.kind != "type_alias":
            form.kind = "prototype" if form.kind == "variable" else form.kind
            form.set(function=function)
            while function is not None and (parameters := function.child_by_field_name("parameters")) is None:
                function = function.child_by_field_name("declarator")
            if function is not None and parameters is not None:
                self._own_parameters.update(parameter.id for parameter in parameters.children)

    def _name_record(self, alias: Form) -> None:
        """`typedef struct { ... } job;` declares one thing, and so does `typedef struct job { ... } job;`."""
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
    """The name, and the part that makes it a function, unless it is a pointer to one."""
    function = None
    while declarator is not None and declarator.type.endswith("declarator"):
        if declarator.type == "structured_binding_declarator" or declarator.type.startswith("abstract"):
            return None, None
        if declarator.type != "parenthesized_declarator" and declarator.type != "attributed_declarator":
            function = declarator if declarator.type == "function_declarator" else None
        inner = declarator.child_by_field_name("declarator")
        declarator = inner or (
            declarator.named_child(0) if declarator.type == "attributed_declarator" else last_part(declarator)
        )
    return declarator, declarator if declarator is not None and declarator.type in _HEADER_OF_A_FUNCTION else function
