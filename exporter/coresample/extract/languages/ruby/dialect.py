"""Handles the Ruby syntax that the query cannot express."""

import re
from collections.abc import Iterator
from posixpath import normpath

from tree_sitter import Node

from coresample.extract.languages.facts import Symbol
from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.name_uses import NameUses
from coresample.extract.languages.facts.scoped import Declaration, Import
from coresample.extract.languages.regions import Regions, in_source_order
from coresample.extract.languages.ruby.name_uses import read_name_uses
from coresample.extract.languages.scoped.base_dialect import Header
from coresample.extract.languages.scoped.dialect import Dialect
from coresample.extract.languages.scoped.expressions import Expressions
from coresample.extract.languages.scoped.forms import Form
from coresample.extract.languages.syntax import last_part, parts

_FROM_THIS_FILE = re.compile(
    r"""(?:::)?File\.expand_path\(\s*["']([\w./-]+)["'],\s*(__FILE__|__dir__|File\.dirname\(__FILE__\))\s*\)"""
)
_FROM_THE_ROOT = re.compile(r"""Rails\.root\.join\(((?:\s*["'][\w./-]+["'],?)+)\s*\)(?:\.to_s)?""")
_CONSTANTS = ("constant", "scope_resolution")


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
        self._add_mixins()
        blocks = Regions(node for node in self.file.captures["function"] if node.type in ("block", "do_block"))
        for form in self.forms_of_kind("def", "function"):
            if blocks.holds(form.node):
                form.set(in_block=form.node)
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

    def _add_mixins(self) -> None:
        """List each type's mixins in the order of lookup: the last statement first, and its arguments in order."""
        declarations = self.forms["def"]
        types = Regions(form.node for form in self.forms_of_kind("def", "class", "mixin", "extension"))
        for call in in_source_order(self.file.captures["mixing"]):
            keyword, receiver = self.file.field_text(call, "method"), call.child_by_field_name("receiver")
            mixins = [node for node in parts(call.child_by_field_name("arguments")) if node.type in _CONSTANTS]
            around = types.innermost(call.start_byte)
            if mixins and receiver is not None and receiver.type in _CONSTANTS:
                form = declarations[call.id] = Form("extension", call, {"owner": [receiver]})
            elif around is not None and (receiver is None or receiver.type == "self"):
                form = declarations[around.id]
                # What `class << self` mixes in goes to the class itself.
                keyword = "extend" if form.kind == "extension" else keyword
            else:
                continue
            for part in ("base", keyword):
                form.parts.setdefault(part, [])[:0] = mixins

    def name_of(self, form: Form) -> str:
        return super().name_of(form).removeprefix(":") if "attribute" in form.parts else super().name_of(form)

    def bare_call_certainty(self, node: Node) -> int | None:
        return op.CERTAIN if node.type in ("identifier", "super") else None

    def called_key(self, form: Form, written: str) -> str:
        return f"{written}=" if "assigned" in form.parts else written

    def name_uses(self, symbols: list[Symbol]) -> NameUses:
        return read_name_uses(self, symbols)

    def exported(self, header: Header) -> bool:
        node = header.form.node
        is_marked = self.file.source.endswith((b"private ", b"private_class_method "), 0, node.start_byte)
        return not is_marked and ("private" not in header.words or node.type != "method")

    def is_final(self, header: Header) -> bool:
        return False

    def flags(self, header: Header) -> int:
        node = header.form.node
        is_static = node.type == "singleton_method" or header.parent_kind == "extension"
        # A block such as that of `describe` defines its methods on some class of its own, and not on every object.
        is_local = header.holder is None and "in_block" in header.form.parts
        is_derived = node.child_by_field_name("superclass") is not None
        return op.STATIC * is_static | op.LOCAL * is_local | op.DERIVED * is_derived

    def complete_declaration(self, header: Header, declaration: Declaration, expressions: Expressions) -> None:
        at = header.form.node.start_byte
        declaration.prepended = [expressions.of(mixin) for mixin in header.form.all("prepend")]
        declaration.extended = [expressions.of(mixin) for mixin in header.form.all("extend")]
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
        elif found := _FROM_THIS_FILE.fullmatch(written):
            path = normpath(f"_/{found[1]}") if found[2] == "__FILE__" else found[1]
            yield Import(path, keyword="require_relative", deferred=keyword == "autoload")
        elif found := _FROM_THE_ROOT.fullmatch(written):
            yield Import("/".join(re.findall(r"[\w./-]+", found[1])), keyword="root", deferred=keyword == "autoload")
