"""Handles the Rust syntax that the query cannot express."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.api import Offer
from coresample.extract.languages.facts.scoped import WILDCARD, Declaration, Import
from coresample.extract.languages.rust.conditions import attributes_of, module_paths, test_ranges
from coresample.extract.languages.rust.offers import offers
from coresample.extract.languages.rust.refactoring import SYNTAX
from coresample.extract.languages.scoped.base_dialect import Header
from coresample.extract.languages.scoped.dialect import Dialect
from coresample.extract.languages.scoped.expressions import Expressions
from coresample.extract.languages.scoped.forms import segments
from coresample.extract.languages.scoped.rules import words
from coresample.extract.languages.syntax import first_line, first_part, parts

_QUALIFIER = re.compile(r"\w+::|'\w+,?|\s")
_PROCEDURAL = words("proc_macro proc_macro_derive")
_DERIVE_NAME = re.compile(r"proc_macro_derive\(\s*(\w+)")
_TEST_ATTRIBUTE = re.compile(r"#\[(\w+::)*(\w+_test|(rs|prop)?test(_case|_matrix)?|quickcheck)\b")


class Rust(Dialect):
    REFACTORING = SYNTAX
    NAMES = frozenset({"identifier", "type_identifier", "field_identifier"})
    BUILT_IN_TYPES = frozenset({"primitive_type"})
    LITERALS = {"string_literal": "str", "raw_string_literal": "str", "range_expression": "Range"}
    WRAPPERS = words("""
        parenthesized_expression reference_expression await_expression reference_type pointer_type dynamic_type
        abstract_type bracketed_type
    """)
    MODULES_ARE_NAMESPACES = True
    WORDS = {"self": op.SELF, "Self": op.OWN_TYPE}

    def refine(self) -> None:
        """Give each type parameter without a bound its first bound in the item's `where` clause."""
        bounds: dict[str, list[Node]] = {}
        for match in self.file.matches:
            if "bounded" in match:
                bounds.setdefault(self.file.text(match["bounded"][0]), []).append(match["bound"][0])
        for form in self.forms_of_kind("local", "type"):
            named = bounds.get(self.file.text(form.part("name")))
            if named and not form.part("type") and (item := form.node.parent and form.node.parent.parent):
                index = bisect_right(named, form.node.end_byte, key=lambda bound: bound.start_byte)
                if index < len(named) and named[index].start_byte < item.end_byte:
                    form.set(type=named[index])

    def exported(self, header: Header) -> bool:
        holder = header.holder
        is_of_a_trait = holder is not None and (holder.form.kind == "interface" or bool(holder.form.all("base")))
        return (
            is_of_a_trait
            or "macro_export" in header.words
            or ("pub" in header.words and header.words.isdisjoint(("crate", "super")))
        )

    def is_final(self, header: Header) -> bool:
        return header.parent_kind != "interface"

    def is_test(self, header: Header) -> bool:
        return self._is_for_tests(header.form.node)

    def test_ranges(self) -> list[tuple[int, int]]:
        return self._test_ranges

    def is_runnable(self, header: Header) -> bool:
        """Tell `#[test]` from a benchmark, and from a helper that is only compiled for tests."""
        attributes = map(self.file.text, attributes_of(header.form.node))
        return self.is_test(header) and any(map(_TEST_ATTRIBUTE.match, attributes))

    def is_invoked(self, header: Header) -> bool:
        return header.name == "main" or "no_mangle" in header.words or bool(self._trait(header))

    def overload_label(self, header: Header, profile: str) -> str:
        return f"({trait})" if (trait := self._trait(header)) else ""

    def offers(self, header: Header, plain: Offer) -> Iterator[Offer]:
        return offers(self.file, header, plain)

    def imported_offers(self, statement: Node) -> Iterator[Offer]:
        if self._is_for_tests(statement):
            return
        attributes = " ".join(map(self.file.text, attributes_of(statement)))
        public = self.file.source.startswith(b"pub ", statement.start_byte) and "doc(hidden)" not in attributes
        line, name = first_line(statement), self.file.field_text(statement, "name")
        if statement.type == "mod_item":
            yield Offer(name, "module", line, public, targets=(name,))
        elif statement.type == "extern_crate_declaration":
            yield Offer(self.file.field_text(statement, "alias") or name, "alias", line, public)
        elif self.file.source.startswith(b"pub", statement.start_byte):
            for path, binds in self._use_tree(statement.child_by_field_name("argument")):
                yield Offer(binds, "alias", line, public and binds != "_", targets=(".".join(path),))

    def complete_declaration(self, header: Header, declaration: Declaration, expressions: Expressions) -> None:
        declaration.flags &= ~op.STATIC
        if declaration.kind == op.FUNCTION:
            declaration.flags |= op.FOREIGN * (header.form.kind == "prototype")
            declaration.profile = self._trait(header)
        if not _PROCEDURAL.isdisjoint(header.words):
            self._declare_macro(header, declaration, expressions)
        body = header.form.part("body")
        if declaration.kind == op.TYPE and body is not None and body.type == "ordered_field_declaration_list":
            scope = expressions.scopes.by_node[header.form.node.id].number
            for position, written in enumerate(body.children_by_field_name("type")):
                field = Declaration(op.VALUE, str(position), scope, type=expressions.instance(written))
                expressions.names.declarations.append(field)

    def add_declarations(self, expressions: Expressions) -> None:
        """Record the names that a module gives to its macros, which may declare them."""
        given = {
            (holder.number, self.file.text(name))
            for body in self.file.captures["given"]
            if (holder := expressions.scopes.around(body).holder).kind in ("", "module")
            for name in body.named_children
            if name.type == "identifier"
        }
        for scope, name in sorted(given):
            expressions.names.declarations.append(Declaration(op.VALUE, op.GIVEN_TO_MACRO + name, scope))

    def value(self, node: Node, expressions: Expressions) -> int | None:
        is_path = node.type == "self" and self.file.source.startswith(b"::", node.end_byte)
        if is_path or node.type in ("crate", "super"):
            return self._path([node.type], node.start_byte, expressions)
        if node.type == "scoped_identifier":
            return self._path(segments(self.file.text(node)), node.start_byte, expressions)
        return None

    def imports(self, statement: Node, expressions: Expressions) -> Iterator[Import]:
        at, for_tests = statement.start_byte, self._is_for_tests(statement)
        name, is_public = self.file.field_text(statement, "name"), self.file.source.startswith(b"pub ", at)
        if statement.type == "mod_item":
            paths = tuple(module_paths(self.file, statement))
            yield Import(name, binds=name, offered=True, implied=True, for_tests=for_tests, paths=paths)
        elif statement.type == "extern_crate_declaration":
            alias = self.file.field_text(statement, "alias")
            crate = "crate" if name == "self" else name
            yield Import(crate, binds=alias or name, offered=True, passed_on=is_public, for_tests=for_tests)
        else:
            for path, binds in self._use_tree(statement.child_by_field_name("argument")):
                yield Import(
                    "::".join(path),
                    path=self._path(path, at, expressions),
                    binds=binds,
                    offered=True,
                    passed_on=is_public,
                    for_tests=for_tests,
                    # `use anyhow::anyhow` names a macro, and leaves the crate's name as it was.
                    only_callable=len(path) > 1 and binds == path[0],
                )

    @cached_property
    def _test_ranges(self) -> list[tuple[int, int]]:
        return test_ranges(self.file)

    def _is_for_tests(self, node: Node) -> bool:
        passed = bisect_right(self._test_ranges, node.start_byte, key=lambda each: each[0])
        return passed > 0 and node.start_byte < self._test_ranges[passed - 1][1]

    def _declare_macro(self, header: Header, function: Declaration, expressions: Expressions) -> None:
        """Declare the macro that a function implements. A derive macro has a name of its own."""
        derived = _DERIVE_NAME.search(" ".join(map(self.file.text, attributes_of(header.form.node))))
        name = derived[1] if derived else function.name
        expressions.names.declarations.append(Declaration(op.MACRO_RULE, name, function.scope, function.symbol_index))

    def _use_tree(self, tree: Node | None) -> Iterator[tuple[list[str], str]]:
        pending: list[tuple[list[str], Node | None]] = [([], tree)]
        while pending:
            prefix, node = pending.pop()
            if node is None:
                continue
            if node.type in ("use_list", "scoped_use_list"):
                prefix = [*prefix, *segments(self.file.field_text(node, "path"))]
                pending += [(prefix, each) for each in reversed(parts(node.child_by_field_name("list") or node))]
                continue
            is_plain = node.type not in ("use_as_clause", "use_wildcard")
            path = [*prefix, *segments(self.file.text(node if is_plain else first_part(node)))]
            if len(path) > 1 and path[-1] == "self":
                path.pop()
            if path:
                yield path, WILDCARD if node.type == "use_wildcard" else self.file.field_text(node, "alias") or path[-1]

    def _path(self, path: list[str], at: int, expressions: Expressions) -> int:
        found = expressions.add(op.OWN_NAMESPACE, expressions.scope_at(at))
        if path and path[0] not in ("self", "super"):
            found = expressions.declared_name(path[0], at)
        for name in path[path[:1] != ["super"] :]:
            found = expressions.member(found, name)
        return found

    def _trait(self, header: Header) -> str:
        if header.holder is None or header.parent_kind != "extension":
            return ""
        return _QUALIFIER.sub("", self.file.text(header.holder.form.part("base")))
