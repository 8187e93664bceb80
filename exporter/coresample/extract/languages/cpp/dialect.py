"""Extends C's dialect with the syntax of C++."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from coresample.extract.languages.c.dialect import C
from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import WILDCARD, Declaration, Import
from coresample.extract.languages.regions import Regions
from coresample.extract.languages.scoped.base_dialect import Header
from coresample.extract.languages.scoped.expressions import Expressions
from coresample.extract.languages.scoped.forms import Form, segments
from coresample.extract.languages.syntax import first_part, has_keyword, last_part, parts

_TEST_MACRO = re.compile(r"(TYPED_)?TEST(_[FP]|_CASE\w*)?|BOOST_\w+_TEST_CASE|SCENARIO")
_OPENS_A_NAMESPACE = re.compile(r"(?<!inline )namespace\s+(\w+)\s*\{")
_GIVES_ITS_TYPE = re.compile(r"(\w+_cast|(std::)?make_(unique|shared))\s*<")
_TEMPLATE_ARGUMENTS = re.compile(r"<.*>", re.DOTALL)


class Cpp(C):
    LITERALS = {"char_literal": "char", "true": "bool", "false": "bool"}
    WRAPPERS = frozenset({"parenthesized_expression", "dependent_type", "trailing_return_type"})
    WORDS = {"this": op.SELF}

    def refine(self) -> None:
        super().refine()
        declarations = self.forms["def"]
        for match in self.file.matches:
            if "with_bases" in match and (form := declarations.get(match["with_bases"][0].id)):
                form.parts.setdefault("base", []).extend(match["base"])
        types = Regions(form.node for form in self.forms_of_kind("def", "class", "record"))
        friends = {node.id for node in self.file.captures["friend"]}
        for form in self.forms_of_kind("def", "function", "prototype"):
            inside = types.innermost(form.node.start_byte)
            if form.whole.id in friends and form.kind == "prototype":
                self.file.captures["mention"].append(form.node)
                form.set(friend=form.node)
            self._refine_function(form, None if inside is None else declarations[inside.id])
        for form in self.forms_of_kind("def", "class", "record", "function", "prototype", "type_alias"):
            if (parent := form.whole.parent) is not None and parent.type == "template_declaration":
                form.set(template=parent)
        for form in self.forms_of_kind("def", "variable"):
            self._refine_variable(form)
        for form in self.forms_of_kind("is", "call"):
            if _GIVES_ITS_TYPE.match(self.text_start(callee := form.part("callee"), 40)) and callee is not None:
                generic = callee.child_by_field_name("name") if callee.type == "qualified_identifier" else callee
                form.set(gives=first_part(generic and generic.child_by_field_name("arguments")))

    def name_of(self, form: Form) -> str:
        name = super().name_of(form)
        if form.kind == "namespace":
            return "" if has_keyword(form.node, "inline") else name
        if name.startswith("operator"):
            return " ".join(
                name.partition("(")[0].split() if name[8:].strip()[:1].isalpha() else ["".join(name.split())]
            )
        if "test" in form.parts:
            return f"{name}({','.join(map(self.file.text, parts(form.part('test'))))})"
        return _TEMPLATE_ARGUMENTS.sub("", name)

    def exported(self, header: Header) -> bool:
        if header.parent_kind in ("class", "record"):
            return "private" not in header.words and (
                header.parent_kind == "record" or not header.words.isdisjoint(("public", "protected"))
            )
        return not self._is_local(header)

    def is_test(self, header: Header) -> bool:
        return "test" in header.form.parts

    def is_invoked(self, header: Header) -> bool:
        return super().is_invoked(header) or header.name.startswith(("operator", "~")) or self._overrides(header.form)

    def complete_declaration(self, header: Header, declaration: Declaration, expressions: Expressions) -> None:
        form = header.form
        declaration.flags |= op.LOCAL * self._is_local(header) * (declaration.kind != op.NAMESPACE)
        if form.kind in ("function", "prototype", "constructor"):
            declaration.kind = op.CONSTRUCTOR if "constructs" in form.parts else declaration.kind
            declaration.profile += self._constness(form)
        elif form.kind == "constant" and (opened := _OPENS_A_NAMESPACE.search(self.file.text(form.part("value")))):
            # Code after such a macro is parsed as top-level code, so the namespace imports the root namespace.
            expressions.names.declarations.append(Declaration(op.NAMESPACE, opened[1], 0))
            scope, root = len(expressions.names.declarations), expressions.add(op.ROOT)
            expressions.names.imports.append(
                Import("", scope=scope, path=root, binds=WILDCARD, offered=True, is_dependency=False)
            )

    def is_final(self, header: Header) -> bool:
        return "virtual" not in header.words and not self._overrides(header.form)

    def flags(self, header: Header) -> int:
        name = header.form.part("name")
        return op.SPECIALISED * (header.form.kind in ("class", "record") and "<" in self.file.text(name))

    def overload_label(self, header: Header, profile: str) -> str:
        return "" if self.is_test(header) else f"({profile})"

    def value(self, node: Node, expressions: Expressions) -> int | None:
        text = self.file.text(node) if node.type == "number_literal" else ""
        return expressions.built_in("int" if text.isdigit() else "double") if re.fullmatch(r"[\d.]+", text) else None

    def imports(self, statement: Node, expressions: Expressions) -> Iterator[Import]:
        yield from super().imports(statement, expressions)
        if statement.type != "preproc_include" and (named := last_part(statement)) is not None:
            path = segments(_TEMPLATE_ARGUMENTS.sub("", self.file.text(named))) or [""]
            binds = self.file.field_text(statement, "name") or (
                WILDCARD if has_keyword(statement, "namespace") else path[-1]
            )
            written = expressions.path("::".join(path[1:]), expressions.declared_name(path[0], named.start_byte))
            yield Import("::".join(path), path=written, binds=binds, offered=True, is_dependency=False)

    def _refine_function(self, form: Form, inside: Form | None) -> None:
        name, function = form.part("name"), form.part("function")
        if name is not None and name.type == "qualified_identifier":
            form.set(qualified=name)
            while name is not None and name.type == "qualified_identifier":
                name = name.child_by_field_name("name")
            form.set(name=name)
        own = self.name_of(form)
        qualifier = segments(_TEMPLATE_ARGUMENTS.sub("", self.file.text(form.part("qualified"))))[:-1]
        if form.part("type") is None and own == (qualifier[-1] if qualifier else inside and self.name_of(inside)):
            form.set(constructs=form.node)
        elif form.part("type") is None and _TEST_MACRO.fullmatch(own) and function is not None:
            form.set(test=function.child_by_field_name("parameters"))
        for part in parts(function):
            if part.type == "trailing_return_type":
                form.set(type=part)
        is_pure = form.whole.child_by_field_name("default_value") is not None
        has_no_body = form.kind == "function" and form.part("body") is None and not is_pure
        if is_pure and form.kind == "prototype":
            form.kind = "function"
        elif has_no_body and not self.file.text(form.node).rstrip("; ").endswith(("0", "}")):
            form.kind = "prototype"
        if "constructs" in form.parts and form.kind == "function":
            form.kind = "constructor"

    def _refine_variable(self, form: Form) -> None:
        """Record a declaration such as `Job job(1);` as a possible call of a constructor."""
        given = form.part("value")
        if (
            given is not None
            and given.type in ("argument_list", "initializer_list")
            and form.part("name") == first_part(form.node)
        ):
            self.forms["is"][given.id] = Form(
                "new", given, {"type": form.all("type"), "arguments": [given], "tentative": []}
            )

    def _is_local(self, header: Header) -> bool:
        holder = header.holder
        is_unnamed = holder is not None and holder.form.kind == "namespace" and holder.form.part("name") is None
        return is_unnamed or super()._is_local(header)

    def _overrides(self, form: Form) -> bool:
        return any(part.type == "virtual_specifier" for part in parts(form.part("function")))

    def _constness(self, form: Form) -> str:
        return " const" * any(part.type == "type_qualifier" for part in parts(form.part("function")))


class CppOrC(Cpp):
    """Reads a `.h` file, and reports it as C++ if it uses syntax that C lacks."""

    def language(self) -> str:
        return "cpp" if self.file.captures["only_cpp"] else ""
