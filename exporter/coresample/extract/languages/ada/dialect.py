"""Handles the Ada syntax that the query cannot express."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from tree_sitter import Node

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import WILDCARD, Declaration, Import
from coresample.extract.languages.scoped.base_dialect import Header
from coresample.extract.languages.scoped.dialect import Dialect
from coresample.extract.languages.scoped.expressions import Expressions
from coresample.extract.languages.scoped.forms import Form, segments
from coresample.extract.languages.syntax import first_part, has_keyword, last_part, parts

_TYPE_KINDS = {"enumeration_type_definition": "enum", "interface_type_definition": "interface"}
_WITH_A_MARK = ("component_definition", "access_definition", "access_to_object_definition", "result_profile")
_RENAMINGS = ("subprogram_renaming_declaration", "generic_instantiation", "package_renaming_declaration")
_NAMING = ("identifier", "selected_component")


class Ada(Dialect):
    LITERALS = {"string_literal": "string", "character_literal": "character"}
    LABELLED = frozenset({"parameter_association"})
    INVOKED_WORDS = frozenset({"overriding"})
    CALL_CERTAINTY = op.UNLESS_DATA

    def refine(self) -> None:
        for form in list(self.forms["def"].values()):
            self._refine_declaration(form)
        for form in self.forms_of_kind("local", "parameter", "value"):
            self._refine_object(form)
        for form in self.forms_of_kind("def", "type_alias"):
            if (written := form.part("type")) is not None and written.type == "function_call":
                form.set(type=first_part(written))
                del self.forms["is"][written.id]
        for form in self.forms_of_kind("is", "call"):
            if any(part.type == "attribute_designator" for part in parts(form.node)):
                del self.forms["is"][form.node.id]
        for form in self.forms_of_kind("is", "member"):
            if self.key(self.file.text(form.part("name"))) == "all":
                form.kind, form.parts["value"] = "same", form.parts["owner"]

    def key(self, written: str) -> str:
        return written.lower()

    def bare_call_certainty(self, node: Node) -> int | None:
        return None if self.file.source.startswith(b"'", node.end_byte) else op.IF_RESOLVED

    def flags(self, header: Header) -> int:
        return op.PROTOTYPE * (header.form.node.type == "package_declaration")

    def symbol_kind(self, header: Header) -> str:
        return "type_alias" if "scalar" in header.form.parts else ""

    def is_constant(self, header: Header) -> bool:
        return has_keyword(header.form.node, "constant")

    def is_invoked(self, header: Header) -> bool:
        return super().is_invoked(header) or header.name.startswith('"') or header.holder is None

    def argument(self, node: Node) -> tuple[Node | None, Node | None]:
        first = first_part(node)
        return first if first is not None and first.type == "component_choice_list" else None, last_part(node)

    def complete_declaration(self, header: Header, declaration: Declaration, expressions: Expressions) -> None:
        form = header.form
        if declaration.kind == op.FUNCTION and declaration.parameters and header.parent_kind == "module":
            operation, written, _ = expressions.table[declaration.parameters[0]]
            declaration.owner = written if operation == op.INSTANCE else op.UNKNOWN
        if declaration.kind == op.FUNCTION:
            declaration.profile += ":" + "".join(segments(self.key(self.file.text(form.part("type"))))[-1:])
        if "element" in form.parts:
            collection = expressions.add(op.BUILT_IN, op.COLLECTION)
            declaration.type = expressions.generic(collection, [expressions.of(form.part("element"))])
        if form.node.type in _RENAMINGS:
            declaration.flags |= op.RENAMING

    def imports(self, statement: Node, expressions: Expressions) -> Iterator[Import]:
        for named in () if has_keyword(statement, "type") else parts(statement):
            specifier, scope = ".".join(segments(self.file.text(named))), self._unit(named, expressions)
            if statement.type == "use_clause":
                path, binds = self._used(named, expressions), WILDCARD
            else:
                yield Import(specifier, path=expressions.path(specifier), deferred=has_keyword(statement, "limited"))
                binds = self.key(specifier.partition(".")[0])
                path = expressions.path(binds)
            yield Import(specifier, scope=scope, path=path, binds=binds, offered=True, is_dependency=False)

    def _used(self, named: Node, expressions: Expressions) -> int:
        return (
            expressions.of(named) if expressions.scope_at(named.start_byte) else expressions.path(self.file.text(named))
        )

    def _unit(self, named: Node, expressions: Expressions) -> int:
        """Return the scope of the package below a context clause, or 0. The clause also applies to that package's body
        and children.
        """
        units = (scope for scope in expressions.scopes.all if scope.start > named.start_byte and scope.kind == "module")
        is_above = not expressions.scope_at(named.start_byte)
        unit = next(units, None) if is_above else None
        return unit.number if unit is not None and not (unit.parent and unit.parent.in_function) else 0

    def _refine_declaration(self, form: Form) -> None:
        if specification := next((part for part in parts(form.node) if _is_specification(part)), None):
            self._refine_subprogram(form, specification)
        elif form.kind == "record":
            self._refine_type(form)
        elif form.kind == "variable" and "field" not in form.parts:
            self._refine_object(form)
        elif form.kind in ("module", "function"):
            form.set(body=next((child for child in form.node.children if child.type == "is"), None))
        if (name := form.part("name")) is not None and name.type == "selected_component":
            form.set(path=name)

    def _refine_subprogram(self, form: Form, specification: Node) -> None:
        form.set(name=specification.child_by_field_name("name"))
        if form.kind != "type_alias":
            body = _after(specification, form.node) if form.kind == "function" else None
            form.set(type=_mark(specification), body=body)
        if form.kind == "prototype" and form.node.child_by_field_name("is_abstract") is not None:
            form.kind = "function"

    def _refine_object(self, form: Form) -> None:
        form.parts["name"] = [
            node
            for node in takewhile(lambda node: node.type != ":", form.node.children)
            if node.is_named and not node.is_extra
        ]
        mark = _mark(form.node)
        form.set(type=mark)
        if mark is not None and (tick := mark.next_sibling) is not None and tick.type == "tick":
            # A class-wide type is given an argument, which says that calls on it dispatch.
            self.forms["is"][tick.id] = Form("generic", tick, {"type": [mark], "argument": [mark]})
            form.set(type=tick, mark=mark)
        if form.kind == "variable":
            form.set(value=next((part for part in parts(form.node) if part.type == "expression"), None))

    def _refine_type(self, form: Form) -> None:
        definition = next((part for part in parts(form.node) if part.type.endswith("_definition")), form.node)
        form.kind = _TYPE_KINDS.get(definition.type, "record")
        if definition.type == "access_to_object_definition":
            form.kind = "type_alias"
            form.set(type=_mark(definition))
        elif definition.type == "array_type_definition":
            form.set(element=_mark(last_part(definition)), scalar=definition)
        elif definition.type in ("derived_type_definition", "private_extension_declaration"):
            form.parts["base"] = [part for part in parts(definition)[definition == form.node :] if part.type in _NAMING]
        elif definition.type not in ("record_type_definition", "private_type_declaration", *_TYPE_KINDS):
            form.set(scalar=definition)
        form.set(body=next((child for child in form.node.children if child.type == "is"), None))


def _is_specification(node: Node) -> bool:
    return node.type.endswith("_specification") and node.type != "aspect_specification"


def _after(child: Node, parent: Node) -> Node | None:
    """Return the sibling that follows a child. This is faster than `Node.next_sibling`, which starts from the root."""
    return next((following for node, following in pairwise(parent.children) if node == child), None)


def _mark(node: Node | None) -> Node | None:
    """Return a declaration's subtype mark, which is the node that names its type."""
    while node is not None and (mark := node.child_by_field_name("subtype_mark")) is None:
        node = next((part for part in parts(node) if part.type in _WITH_A_MARK), None)
    return None if node is None else mark
