"""Lists what a JavaScript or TypeScript module exports, with the members of its classes, interfaces and enums."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from coresample.extract.languages.descriptions import whole_header
from coresample.extract.languages.facts import WILDCARD
from coresample.extract.languages.facts.api import Offer, traits_of
from coresample.extract.languages.javascript.exports import DEFAULT, Exports
from coresample.extract.languages.javascript.expressions import key_text, pattern_names, unwrapped
from coresample.extract.languages.javascript.imports import ImportReader
from coresample.extract.languages.symbols import SymbolTable
from coresample.extract.languages.syntax import ParsedFile, first_line, first_part, has_keyword, parts

_KINDS = {
    **dict.fromkeys(("function_declaration", "generator_function_declaration", "function_signature"), "function"),
    **dict.fromkeys(("function_expression", "generator_function", "arrow_function", "method_definition"), "function"),
    **dict.fromkeys(("method_signature", "abstract_method_signature"), "function"),
    **dict.fromkeys(("call_signature", "construct_signature"), "function"),
    **dict.fromkeys(("class_declaration", "abstract_class_declaration", "class"), "class"),
    **dict.fromkeys(("internal_module", "module"), "namespace"),
    "interface_declaration": "interface",
    "type_alias_declaration": "type_alias",
    "enum_declaration": "enum",
}
_TYPES = ("class", "interface", "type_alias")
_STUBS = ("function_signature", "method_signature")
_UNNAMED_MEMBERS = {"call_signature": "()", "construct_signature": "new()", "index_signature": "[]"}
_WRAPPERS = ("export_statement", "ambient_declaration", "expression_statement")
_NAMED_TYPES = ("type_identifier", "generic_type", "nested_type_identifier")
_DOTTED = re.compile(r"[\w$.]+(?=<|$)")
_ASSIGNED_MEMBER = re.compile(r"([\w$]+)\.(?:prototype\.)?([\w$]+)")
_SETS_PROPERTY = re.compile(rb"\bthis\.([A-Za-z$][\w$]*)\s*=(?!=)")
_DEEPEST = 8


def read_offers(file: ParsedFile, table: SymbolTable, exports: Exports, imports: ImportReader) -> list[Offer]:
    if not exports.statements:
        return []
    reader = _Reader(file, table, {binding.local for binding in imports.bindings})
    offers = [offer for node in parts(file.root) for offer in reader.statement(node, "", exports)]
    passed_on = {name for written in imports.imports for each in written.names for name in each.offered_as}
    for value, names in exports.by_value.items():
        names = list(dict.fromkeys(name or DEFAULT for name in names if (name or DEFAULT) not in passed_on))
        for name in names:
            offers += [_unknown(first_line(value))] if name == WILDCARD else reader.declaration(value, name, value)
    offers += _renamed_exports(exports, reader.imported, {offer.name: offer.line for offer in offers})
    return offers + list(_imported_bases(imports, offers))


def _renamed_exports(exports: Exports, imported: set[str], lines: dict[str, int]) -> Iterator[Offer]:
    for local, names in exports.by_local_name.items():
        for name in dict.fromkeys(name or DEFAULT for name in names):
            if name != local and local not in imported:
                yield Offer(name, "alias", lines.get(local, 1), targets=(local,))


def _unknown(line: int) -> Offer:
    return Offer(WILDCARD, "dynamic", line, False)


def _imported_bases(imports: ImportReader, offers: list[Offer]) -> Iterator[Offer]:
    wanted = {target.partition(".")[0] for offer in offers for target in offer.targets}
    statements = {id(name): written for written in imports.imports for name in written.names}
    for local, _, name, _ in imports.bindings:
        if local in wanted and local not in name.offered_as and (written := statements.get(id(name))):
            yield Offer(local, "alias", written.start_line, False, targets=(name.name,), specifier=written.specifier)


class _Reader:
    def __init__(self, file: ParsedFile, table: SymbolTable, imported: set[str]) -> None:
        self._file, self._table, self.imported = file, table, imported
        self._overloaded: set[str] = set()

    def statement(self, statement: Node, prefix: str, exports: Exports | None) -> Iterator[Offer]:
        """Yield what a statement declares. Without `exports`, the statement is one of a namespace."""
        node = statement
        while node.type in _WRAPPERS and (inner := node.child_by_field_name("declaration") or first_part(node)):
            node = inner
        if node.type == "assignment_expression" and exports:
            yield from self._assigned_member(node, exports)
        for name, declared in self._declared(node):
            exported = exports.by_local_name.get(name, []) if exports else [name] * (statement.type in _WRAPPERS[:1])
            if name not in self.imported and (exported or _KINDS.get(declared.type) in _TYPES):
                for offer in self.declaration(declared, prefix + name, declared):
                    offer.public &= offer.name != prefix + name or (
                        name in exported and not self._is_internal(statement)
                    )
                    yield offer

    def _declared(self, node: Node) -> list[tuple[str, Node]]:
        if node.type in ("lexical_declaration", "variable_declaration"):
            file = self._file
            return [
                (name, each) for each in parts(node) for name in pattern_names(file, each.child_by_field_name("name"))
            ]
        name = self._file.field_text(node, "name") if node.type in _KINDS else ""
        return [(name, node)] if name.replace("$", "_").isidentifier() else []

    def _assigned_member(self, node: Node, exports: Exports) -> Iterator[Offer]:
        """Yield `run` of `Job.prototype.run = ...` or of `app.run = ...`."""
        found = _ASSIGNED_MEMBER.fullmatch(self._file.field_text(node, "left"))
        if found and found[1] in exports.by_local_name and not found[2].startswith("_"):
            yield from self.declaration(node.child_by_field_name("right") or node, f"{found[1]}.{found[2]}", node)

    def declaration(self, node: Node, name: str, holder: Node) -> Iterator[Offer]:
        """Yield a declaration and its members. Its header starts where `holder` does."""
        is_holder = node.type not in _KINDS
        value = (unwrapped(node.child_by_field_name("value")) if is_holder else None) or node
        if node.type in _STUBS:
            self._overloaded.add(name)
        elif name in self._overloaded and node.type in ("function_declaration", "method_definition"):
            return  # Callers see the overloads, and not the signature of their implementation.
        offer = Offer(name, _KINDS.get(value.type, "variable"), first_line(holder))
        self._add_header(offer, node, value, holder)
        yield offer
        if name.count(".") < _DEEPEST:
            yield from self._members(offer, value)

    def _add_header(self, offer: Offer, node: Node, value: Node, holder: Node) -> None:
        symbol = self._table.by_node.get(value) or self._table.by_node.get(node)
        is_named = symbol and not symbol.named_by_string and not symbol.anonymous and "[" not in symbol.name
        offer.symbol = symbol.name if symbol and is_named else ""
        start = next((child for child in holder.children if child.type not in ("decorator", "comment")), holder)
        header = whole_header(self._file, start.start_byte, max(start.start_byte, _header_end(node, value)))
        header = header.rstrip(";,= ")
        if offer.kind == "type_alias" and (bases := _type_parts(value)[1]):
            header += " = " + " & ".join(whole_header(self._file, *base.byte_range) for base in bases)
        header = header or offer.name.rpartition(".")[2]
        offer.header = "" if symbol and is_named and symbol.signature.removeprefix("const ") == header else header

    def _members(self, owner: Offer, node: Node) -> Iterator[Offer]:
        prefix, body = f"{owner.name}.", node.child_by_field_name("body")
        if owner.kind == "namespace":
            yield from (offer for each in parts(body) for offer in self.statement(each, prefix, None))
        elif owner.kind == "enum":
            for member in parts(body):
                name = key_text(self._file, member.child_by_field_name("name") or member).replace(".", "·")
                yield Offer(prefix + name, "variant", first_line(member), header=name)
        elif owner.kind in _TYPES:
            yield from self._type_members(owner, node)
        elif node.type == "object":
            methods = (each for each in parts(node) if (each.child_by_field_name("value") or each).type in _KINDS)
            yield from (offer for member in methods for offer in self._member(member, owner))

    def _type_members(self, owner: Offer, node: Node) -> Iterator[Offer]:
        bodies, bases = (
            _type_parts(node) if owner.kind == "type_alias" else ([node.child_by_field_name("body")], _heritage(node))
        )
        owner.targets = tuple(found[0] if (found := _DOTTED.match(self._file.text(b))) else "?" for b in bases)
        owner.kind = "interface" if owner.kind == "type_alias" and bodies else owner.kind
        members = [offer for each in bodies for member in parts(each) for offer in self._member(member, owner)]
        yield from _with_merged_accessors(members)
        yield from self._assigned_properties(node, owner, members) if owner.kind == "class" else ()

    def _member(self, node: Node, owner: Offer) -> Iterator[Offer]:
        file = self._file
        key = next(filter(None, map(node.child_by_field_name, ("name", "property", "key", "pattern"))), None)
        name = _UNNAMED_MEMBERS.get(node.type) or key_text(file, key).replace(".", "·")[:80]
        modifiers = {file.text(part) for part in node.children if part.type == "accessibility_modifier"}
        if name == "constructor":
            for parameter in parts(node.child_by_field_name("parameters")):
                if parameter.child_count and parameter.child(0).type in ("accessibility_modifier", "readonly"):
                    yield from self._member(parameter, owner)
        if not name or name.startswith(("#", "_")) or "private" in modifiers or self._is_internal(node):
            return
        for offer in self.declaration(node, f"{owner.name}.{name}", node):
            if offer.name == f"{owner.name}.{name}":
                is_required = owner.kind == "interface" and not has_keyword(node, "?") and name != "[]"
                offer.kind = "constructor" if name == "constructor" and owner.kind == "class" else offer.kind
                offer.traits = traits_of(
                    static=has_keyword(node, "static"),
                    property=has_keyword(node, "get"),
                    setter=has_keyword(node, "set"),
                    abstract=is_required or has_keyword(node, "abstract"),
                    override=any(part.type == "override_modifier" for part in node.children),
                )
            yield offer

    def _assigned_properties(self, node: Node, owner: Offer, members: list[Offer]) -> Iterator[Offer]:
        """Yield the properties that a class sets without declaring them. One may take the place of a method."""
        body = parts(node.child_by_field_name("body"))
        declared = {key_text(self._file, each.child_by_field_name("name")) for each in body}
        declared |= {member.name.rpartition(".")[2] for member in members}
        found = _SETS_PROPERTY.findall(self._file.source, node.start_byte, node.end_byte)
        for name in sorted({each.decode() for each in found} - declared):
            yield Offer(f"{owner.name}.{name}", "variable", owner.line, False, header=name, traits="instance")

    def _is_internal(self, node: Node) -> bool:
        """Return whether a doc comment says `@internal`, which keeps it out of the published types."""
        comment = node.prev_named_sibling
        return comment is not None and comment.type == "comment" and "@internal" in self._file.text(comment)


def _with_merged_accessors(members: list[Offer]) -> Iterator[Offer]:
    setters = {member.name for member in members if "setter" in member.traits}
    getters = {member.name for member in members if "property" in member.traits}
    for member in members:
        if "setter" not in member.traits or member.name not in getters:
            if member.name in setters:
                member.traits = member.traits.replace("setter", "property") + " settable"
            yield member


def _header_end(node: Node, value: Node) -> int:
    """Return where a declaration's body or value starts. An expression that is no function or class has no header."""
    if value.type == "type_alias_declaration" and _type_parts(value)[0]:
        return (value.child_by_field_name("value") or value).start_byte
    if value.type in _KINDS:
        body = value.child_by_field_name("body")
        return body.start_byte if body else value.end_byte
    if value is not node:
        return (node.child_by_field_name("value") or value).start_byte
    return node.end_byte if node.type.endswith(("_declarator", "_definition", "_signature", "_parameter")) else 0


def _is_mapped(object_type: Node) -> bool:
    return any(part.type == "mapped_type_clause" for member in parts(object_type)[:1] for part in parts(member))


def _type_parts(alias: Node) -> tuple[list[Node | None], list[Node]]:
    """Split `{ a: 1 } & B` into object types and bases. Any other type has neither, and is compared as a whole."""
    bodies: list[Node | None] = []
    bases, pending = [], [alias.child_by_field_name("value")]
    while pending and (node := pending.pop()):
        if node.type == "intersection_type":
            pending += parts(node)[::-1]
        elif node.type == "object_type" and not _is_mapped(node):
            bodies.append(node)
        elif node.type in _NAMED_TYPES:
            bases.append(node)
        else:
            return [], []
    return (bodies, bases) if bodies else ([], [])


def _heritage(node: Node) -> list[Node]:
    """Return what a class or an interface extends. What a class implements gives it no members."""
    clause = next((part for part in parts(node) if part.type in ("class_heritage", "extends_type_clause")), None)
    if clause is None or clause.type == "extends_type_clause":
        return parts(clause)
    first = first_part(clause)
    if first is None or first.type == "implements_clause":
        return []
    return parts(first)[:1] if first.type == "extends_clause" else [first]
