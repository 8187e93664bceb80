"""Reads the exports that a module defines itself, in both ECMAScript and CommonJS style."""

import re
from collections import defaultdict

from tree_sitter import Node

from coresample.extract.languages.facts import WHOLE_MODULE, WILDCARD
from coresample.extract.languages.javascript.expressions import key_text, pattern_names, unwrapped
from coresample.extract.languages.syntax import ParsedFile, first_part, has_keyword, parts

DEFAULT = "default"

_COMMONJS_TARGET = re.compile(r"module\.exports|(?:module\.)?exports\.([\w$]+)")


class Exports:
    def __init__(self, file: ParsedFile) -> None:
        self.by_local_name: dict[str, list[str]] = defaultdict(list)
        """The exported names of each top-level name."""
        self.as_types: set[str] = set()
        """The top-level names that are exported only as in `export type { A }`."""
        self.by_value: dict[Node, list[str]] = defaultdict(list)
        """The exported names of each expression that is exported where it is written."""
        self.forwarding: list[Node] = []
        """The `export ... from` statements."""
        self.statements: set[Node] = set()
        """The statements that export something."""
        self.members: dict[Node, tuple[str, Node]] = {}
        """The name and the value of each statement of the form `exports.name = value`."""
        self._file = file
        for statement in parts(file.root):
            if statement.type == "export_statement":
                self._read_export(statement)
            elif statement.type == "expression_statement":
                self._read_assignments(statement)

    def _read_export(self, statement: Node) -> None:
        self.statements.add(statement)
        file = self._file
        if statement.child_by_field_name("source"):
            self.forwarding.append(statement)
        elif declaration := statement.child_by_field_name("declaration"):
            is_default = has_keyword(statement, DEFAULT)
            for name in self._declared_names(declaration):
                self.by_local_name[name].append(DEFAULT if is_default else name)
        elif value := statement.child_by_field_name("value"):
            self._add(value, DEFAULT)
        elif has_keyword(statement, "="):
            self._replace_module(first_part(statement))
        elif (clause := first_part(statement)) and clause.type == "export_clause":
            for specifier in parts(clause):
                local = file.field_text(specifier, "name")
                if not has_keyword(statement, "type") and not has_keyword(specifier, "type"):
                    self.as_types.discard(local)
                elif local not in self.by_local_name:
                    self.as_types.add(local)
                self.by_local_name[local].append(key_text(file, specifier.child_by_field_name("alias")) or local)

    def _declared_names(self, declaration: Node) -> list[str]:
        if declaration.type == "ambient_declaration":
            declaration = first_part(declaration) or declaration
        declarators = [part for part in parts(declaration) if part.type == "variable_declarator"] or [declaration]
        return [name for node in declarators for name in pattern_names(self._file, node.child_by_field_name("name"))]

    def _read_assignments(self, statement: Node) -> None:
        """Read `exports.a = ...`, `module.exports = ...` and chains of such assignments."""
        targets = []
        value = first_part(statement)
        while value is not None and value.type == "assignment_expression":
            targets.append(_COMMONJS_TARGET.fullmatch(self._file.field_text(value, "left")))
            value = value.child_by_field_name("right")
        if len(targets) == 1 and targets[0] and targets[0][1] and value is not None:
            self.members[statement] = targets[0][1], value
        for target in filter(None, targets):
            self.statements.add(statement)
            if target[1]:
                self._add(value, target[1])
            else:
                self._replace_module(value)

    def _replace_module(self, value: Node | None) -> None:
        value = unwrapped(value)
        if value is None or value.type != "object":
            self._add(value, WHOLE_MODULE, DEFAULT)
            return
        for member in parts(value):
            if member.type == "pair":
                self._add(member.child_by_field_name("value"), key_text(self._file, member.child_by_field_name("key")))
            elif member.type == "spread_element":
                self._add(first_part(member), WILDCARD)
            else:
                self._add(member, key_text(self._file, member.child_by_field_name("name") or member))

    def _add(self, value: Node | None, *names: str) -> None:
        value = unwrapped(value)
        if value is not None and value.type in ("identifier", "shorthand_property_identifier"):
            self.by_local_name[self._file.text(value)] += names
            self.as_types.discard(self._file.text(value))
            self._file.captures["mention"].append(value)
        elif value is not None:
            self.by_value[value] += names
