"""Splits a module's top level into its definitions and the code that runs when it is loaded."""

from bisect import bisect_right

from tree_sitter import Node

from coresample.extract.languages.facts.module_uses import TOP_LEVEL, Definition
from coresample.extract.languages.javascript.effects import may_have_effects
from coresample.extract.languages.javascript.exports import DEFAULT, Exports
from coresample.extract.languages.javascript.expressions import pattern_names, unwrapped
from coresample.extract.languages.syntax import ParsedFile, first_line, first_part, last_line, parts

_TYPES = ("interface_declaration", "type_alias_declaration")
_CLASSES = ("class_declaration", "abstract_class_declaration")
_NAMED = (*_TYPES, *_CLASSES, "function_declaration", "generator_function_declaration", "function_signature")
_VARIABLES = ("lexical_declaration", "variable_declaration")
_FUNCTIONS = ("arrow_function", "function_expression")
_INERT = ("import_statement", "export_statement", "empty_statement", "hash_bang_line", "ambient_declaration")
_COMPONENT_MEMBERS = ("displayName", "propTypes", "defaultProps")


class Definitions:
    def __init__(self, file: ParsedFile, exports: Exports, import_statements: set[Node]) -> None:
        self.by_name: dict[str, Definition] = {}
        self.has_effects = False
        self._file, self._exports, self._imports = file, exports, import_statements
        self._starts: list[int] = []
        self._extents: list[tuple[int, str]] = []
        self._previous = TOP_LEVEL
        for statement in parts(file.root):
            self._previous = self._read(statement)

    def owner_at(self, position: int) -> str:
        index = bisect_right(self._starts, position) - 1
        return self._extents[index][1] if index >= 0 and position < self._extents[index][0] else TOP_LEVEL

    def _read(self, statement: Node) -> str:
        """Return the name of the definition that the statement ends with, if there is one."""
        is_export = statement.type == "export_statement"
        node = (is_export and statement.child_by_field_name("declaration")) or statement
        if node.type in _NAMED or node.type == "enum_declaration":
            found = self._add(self._file.field_text(node, "name"), statement, is_type=node.type in _TYPES)
            found.is_decorated |= node.type in _CLASSES and self._is_decorated(statement, node)
            return found.name
        if node.type in _VARIABLES:
            declarators = [each for each in parts(node) if each not in self._imports]
            names = [self._read_variable(each, statement if len(parts(node)) == 1 else each) for each in declarators]
            return names[-1] if len(names) == 1 else TOP_LEVEL
        if is_export and (value := unwrapped(statement.child_by_field_name("value"))) in self._exports.by_value:
            self._add(DEFAULT, statement).has_effects = may_have_effects(self._file, value)
            return TOP_LEVEL
        if (member := self._exports.members.get(statement)) and member[1].type in _FUNCTIONS:
            return self._add(member[0], statement).name
        if self._extends_previous(statement):
            return self._add(self._previous, statement).name
        is_directive = (first := first_part(statement)) is not None and first.type == "string"
        self.has_effects |= not (statement.type in _INERT or is_directive or statement in self._exports.statements)
        return TOP_LEVEL

    def _read_variable(self, declarator: Node, extent: Node) -> str:
        pattern, value = declarator.child_by_field_name("name"), declarator.child_by_field_name("value")
        if pattern is not None and pattern.type == "identifier":
            found = self._add(self._file.text(pattern), extent)
            found.has_effects |= may_have_effects(self._file, value)
            return found.name
        for name in pattern_names(self._file, pattern):
            self.by_name.setdefault(name, Definition(name, first_line(extent), last_line(extent))).has_effects = True
        return TOP_LEVEL

    def _add(self, name: str, extent: Node, *, is_type: bool = False) -> Definition:
        self._starts.append(extent.start_byte)
        self._extents.append((extent.end_byte, name))
        if (found := self.by_name.get(name)) is None:
            found = self.by_name[name] = Definition(name, first_line(extent), last_line(extent), is_type)
        elif name == self._previous:
            found.end_line, found.is_type = last_line(extent), found.is_type and is_type
        else:
            found.is_scattered = True
        return found

    def _extends_previous(self, statement: Node) -> bool:
        """Return whether a statement sets a member of the definition before it, as `Card.displayName = "Card"` does."""
        assignment = first_part(statement) if self._previous and statement.type == "expression_statement" else None
        if assignment is None or assignment.type != "assignment_expression":
            return False
        left = assignment.child_by_field_name("left")
        is_member = left is not None and self._file.field_text(left, "object") == self._previous
        # A variable may be another name for an object that others use.
        is_own = is_member and self._file.field_text(left or assignment, "property") in _COMPONENT_MEMBERS
        return is_own and not may_have_effects(self._file, assignment.child_by_field_name("right"))

    def _is_decorated(self, statement: Node, declaration: Node) -> bool:
        members = parts(declaration.child_by_field_name("body"))
        starts = (holder.child(0) or holder for holder in (statement, declaration, *members))
        return any(each.type in ("decorator", "class_static_block") for each in (*members, *starts))
