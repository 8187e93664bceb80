"""Reads `import`, `export ... from`, `require()` and `import()`."""

import re
from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node

from coresample.extract.languages.facts import WHOLE_MODULE, WILDCARD, Import, ImportedName, Usage
from coresample.extract.languages.javascript.exports import DEFAULT, Exports
from coresample.extract.languages.javascript.expressions import holder_of, key_text, pattern_names, string_value
from coresample.extract.languages.javascript.named_files import ASSET_QUERY
from coresample.extract.languages.javascript.usage import Usages
from coresample.extract.languages.regions import in_source_order
from coresample.extract.languages.syntax import ParsedFile, first_line, first_part, has_keyword, last_line, parts
from coresample.extract.languages.uses import Binding, count_uses

_JSX_FACTORIES = ("React", "h")
_EXPORT_TYPE = re.compile(rb"export\s+type\b")
_TYPE_HOLDER = re.compile(r"type_\w+|\w+_type|\w+_type_annotation|constraint")


class ImportReader:
    def __init__(self, file: ParsedFile, exports: Exports) -> None:
        self.imports: list[Import] = []
        self.nodes: list[Node] = []
        """The statement or the call of each import."""
        self.bindings: list[Binding] = []
        self._file = file
        self._exports = exports
        for node in in_source_order([*file.captures["import"], *file.captures["import_call"], *exports.forwarding]):
            if node.type == "import_statement":
                self._read_import(node)
            elif node.type == "export_statement":
                self._read_forwarding(node)
            else:
                self._read_call(node)
        if uses := count_uses(file, self.bindings):
            self._note_usage(uses)

    def _note_usage(self, uses: list[tuple[Node, list[Binding]]]) -> None:
        usages = Usages(self._file)
        for node, bindings in uses:
            for binding in bindings:
                if binding.imported.usage < Usage.VALUE:
                    binding.imported.usage = max(binding.imported.usage, usages.of(node))

    def _read_import(self, statement: Node) -> None:
        file = self._file
        clause = first_part(statement) or statement
        taken: list[tuple[str, str, bool]] = []
        for part in parts(clause):
            if part.type == "identifier":
                taken.append((DEFAULT if clause.type == "import_clause" else WHOLE_MODULE, file.text(part), False))
            elif part.type == "namespace_import":
                taken.append((WHOLE_MODULE, file.text(first_part(part)), False))
            elif part.type == "named_imports":
                taken += self._specifiers(part)
        names = []
        for name, local, is_marked in taken:
            names.append(self._bind(name, local, statement))
            names[-1].usage = Usage.MARKED_TYPE if is_marked else self._least_usage(local)
        source = statement.child_by_field_name("source") or clause.child_by_field_name("source")
        self._add(statement, source, names, has_keyword(statement, "type"))

    def _least_usage(self, local: str) -> Usage:
        """Return what the file needs of a name apart from the places that use it."""
        if local in _JSX_FACTORIES and self._has_jsx:
            return Usage.VALUE
        if local in self._exports.as_types:
            return Usage.TYPE
        return Usage.EXPORT if local in self._exports.by_local_name else Usage.NONE

    @cached_property
    def _has_jsx(self) -> bool:
        return b"/>" in self._file.source or b"</" in self._file.source

    def _read_forwarding(self, statement: Node) -> None:
        clause = first_part(statement) or statement
        type_only = _EXPORT_TYPE.match(self._file.source, statement.start_byte) is not None
        if clause.type == "export_clause":
            names = [
                ImportedName(name, {}, (alias,), True, Usage.MARKED_TYPE if is_marked else Usage.EXPORT)
                for name, alias, is_marked in self._specifiers(clause)
            ]
        elif clause.type == "namespace_export":
            names = [_re_export(WHOLE_MODULE, [key_text(self._file, first_part(clause)) or DEFAULT])]
        else:
            names = [_re_export(WILDCARD, [WILDCARD])]
        self._add(statement, statement.child_by_field_name("source"), names, type_only)

    def _read_call(self, call: Node) -> None:
        file = self._file
        source = first_part(call.child_by_field_name("arguments"))
        if not string_value(file, source):
            return
        name, value, holder = WHOLE_MODULE, call, holder_of(call)
        if holder.type == "member_expression":
            name, value, holder = file.field_text(holder, "property"), holder, holder_of(holder)
        is_dynamic = file.field_text(call, "function") == "import"
        if is_dynamic and name in ("then", "catch", "finally"):
            names = []
        elif offered := self._exports.by_value.get(value):
            names = [_re_export(name, offered)]
        else:
            names = list(self._bind_result(name, holder)) or [ImportedName(name, {"": 1} if name else {})]
        type_only = is_dynamic and (_TYPE_HOLDER.fullmatch(holder.type) is not None or has_keyword(holder, "typeof"))
        self._add(call, source, names, type_only, dynamic=is_dynamic and not type_only)

    def _bind_result(self, name: str, holder: Node) -> Iterator[ImportedName]:
        """Bind the variables of `const a = require(...)`, `const {b, c: d} = require(...)` or `a = require(...)`."""
        file = self._file
        if holder.type not in ("variable_declarator", "assignment_expression"):
            return
        left = holder.child(0)
        hoisted = holder_of(holder).type != "lexical_declaration"
        if left.type == "identifier":
            file.captures["mention"].append(left)
            yield self._bind(name, file.text(left), holder, hoisted)
        elif left.type == "object_pattern":
            for member in parts(left):
                key = key_text(file, member.child_by_field_name("key"))
                for local in pattern_names(file, member):
                    taken = WHOLE_MODULE if member.type == "rest_pattern" else key or local
                    yield self._bind(name or taken, local, holder, hoisted)

    def _specifiers(self, clause: Node) -> Iterator[tuple[str, str, bool]]:
        """Yield each name with its alias, and whether it is marked with `type`."""
        for specifier in parts(clause):
            if name := key_text(self._file, specifier.child_by_field_name("name")):
                alias = key_text(self._file, specifier.child_by_field_name("alias"))
                yield name, alias or name, has_keyword(specifier, "type")

    def _bind(self, name: str, local: str, statement: Node, hoisted: bool = False) -> ImportedName:
        offered = [] if self._file.functions.holds(statement) else self._exports.by_local_name.get(local, [])
        imported = _re_export(name, offered)
        self.bindings.append(Binding(local, statement, imported, hoisted))
        return imported

    def _add(
        self, node: Node, source: Node | None, names: list[ImportedName], type_only: bool, dynamic: bool = False
    ) -> None:
        if specifier := string_value(self._file, source):
            deferred = dynamic or self._file.functions.holds(node) or ASSET_QUERY.search(specifier) is not None
            names = names or [ImportedName(WHOLE_MODULE)]
            self.nodes.append(node)
            self.imports.append(Import(specifier, first_line(node), last_line(node), type_only, deferred, names))


def _re_export(name: str, offered: list[str]) -> ImportedName:
    # After `module.exports = require("./a")`, every name of that module is one of this module too.
    replaces_module = name == WHOLE_MODULE and WHOLE_MODULE in offered
    return ImportedName(name, {}, (WILDCARD, DEFAULT) if replaces_module else tuple(offered), bool(offered))
