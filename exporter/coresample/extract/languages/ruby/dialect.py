"""Handles the Ruby syntax that the query cannot express."""

from collections.abc import Iterator

from tree_sitter import Node

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import Declaration, Import
from coresample.extract.languages.regions import Regions
from coresample.extract.languages.scoped.base_dialect import Header
from coresample.extract.languages.scoped.dialect import Dialect
from coresample.extract.languages.scoped.expressions import Expressions
from coresample.extract.languages.scoped.forms import Form
from coresample.extract.languages.syntax import last_part


class Ruby(Dialect):
    NAMES = frozenset({"identifier", "constant"})
    LITERALS = {
        "string": "String",
        "array": "Array",
        "string_array": "Array",
        "hash": "Hash",
        "regex": "Regexp",
        "integer": "Integer",
    }
    WRAPPERS = frozenset({"parenthesized_statements"})
    WORDS = {"self": op.SELF, "__FILE__": op.UNKNOWN, "__LINE__": op.UNKNOWN}
    INVOKED_NAMES = frozenset({"method_missing", "respond_to_missing?", "included", "extended", "inherited", "to_s"})

    def refine(self) -> None:
        declarations = self.forms["def"]
        types = Regions(form.node for form in self.forms_of_kind("def", "class", "mixin"))
        for capture, part in (("mixed_in", "base"), ("prepended", "prepended")):
            for node in self.file.captures[capture]:
                if (around := types.innermost(node.start_byte)) is not None:
                    declarations[around.id].parts.setdefault(part, []).insert(0, node)
        for node in self.file.captures["attribute"]:
            declarations[node.id] = Form("variable", node, {"name": [node], "attribute": []})
        for form in self.forms_of_kind("def", "function"):
            form.kind = "constructor" if self.name_of(form) == "initialize" else form.kind
        for form in self.forms_of_kind("def", "variable"):
            if (value := form.part("value")) is not None and value.type == "nil":
                del declarations[form.node.id]
        for form in self.forms_of_kind("is", "call"):
            name, owner = form.part("name"), form.part("owner")
            if name is not None and name.type == "super":
                form.set(callee=name)
            elif (
                self.has_text(name, "new")
                and owner is not None
                and owner.type in ("constant", "scope_resolution", "self")
            ):
                form.kind = "new"
                form.set(type=owner, called=name)

    def name_of(self, form: Form) -> str:
        return super().name_of(form).removeprefix(":") if "attribute" in form.parts else super().name_of(form)

    def bare_call_certainty(self, node: Node) -> int | None:
        return op.CERTAIN if node.type in ("identifier", "super") else None

    def called_key(self, form: Form, written: str) -> str:
        return f"{written}=" if "assigned" in form.parts else written

    def exported(self, header: Header) -> bool:
        node = header.form.node
        is_marked = self.file.source.endswith((b"private ", b"private_class_method "), 0, node.start_byte)
        return not is_marked and ("private" not in header.words or node.type != "method")

    def is_final(self, header: Header) -> bool:
        return False

    def flags(self, header: Header) -> int:
        return op.STATIC * (header.form.node.type == "singleton_method" or header.parent_kind == "extension")

    def complete_declaration(self, header: Header, declaration: Declaration, expressions: Expressions) -> None:
        at = header.form.node.start_byte
        declaration.prepended = [expressions.of(mixin) for mixin in header.form.all("prepended")]
        if "attribute" in header.form.parts:
            declaration.type = expressions.member(expressions.declared_name("self", at), f"@{header.name}")

    def value(self, node: Node, expressions: Expressions) -> int | None:
        at = node.start_byte
        if node.type == "instance_variable":
            return expressions.member(expressions.declared_name("self", at), self.file.text(node))
        if node.type == "super":
            method = expressions.outline.headers.get(expressions.scopes.at(at).holder)
            return expressions.member(
                expressions.add(op.SUPER, expressions.scope_at(at)), method.name if method else ""
            )
        return None

    def imports(self, statement: Node, expressions: Expressions) -> Iterator[Import]:
        named = last_part(statement.child_by_field_name("arguments"))
        written, keyword = self.file.text(named), self.file.field_text(statement, "method")
        if named is not None and named.type == "string" and named.named_child_count == 1 and "#{" not in written:
            yield Import(written[1:-1], keyword=keyword, deferred=keyword == "autoload")
