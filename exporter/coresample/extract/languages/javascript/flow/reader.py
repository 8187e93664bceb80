"""Tracks JavaScript's scopes.

A reassigned variable holds all its values everywhere, since any closure may assign to it.
"""

from collections.abc import Callable

from tree_sitter import Node

from coresample.extract.languages.facts import WHOLE_MODULE
from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import BUILT_IN, UNKNOWN
from coresample.extract.languages.flow.reader import FlowReader, Handlers
from coresample.extract.languages.javascript.expressions import pattern_names
from coresample.extract.languages.javascript.flow import built_ins
from coresample.extract.languages.javascript.flow.free_names import FreeNames
from coresample.extract.languages.symbols import SymbolTable
from coresample.extract.languages.syntax import ParsedFile

_CALLED_FIELDS = {"call_expression": "function", "new_expression": "constructor"}
_NO_VARIABLES = ("member_expression", "subscript_expression")


class Scope:
    def __init__(self, parent: "Scope | None", *, is_function: bool = False) -> None:
        self.parent = parent
        self.names: dict[str, int] = {}
        self.types: dict[str, int] = {}
        self.variables: dict[str, list[int]] = {}
        """The possible values of each name that is reassigned."""
        self.function: Scope = self if is_function or parent is None else parent.function
        self.returned: list[int] = []
        self.yielded: list[int] = []
        self.this: int = parent.this if parent else UNKNOWN
        self.super: int = parent.super if parent else UNKNOWN
        self.base_class: int = parent.base_class if parent else UNKNOWN


class JavaScriptReader(FlowReader):
    def __init__(self, file: ParsedFile, table: SymbolTable, handlers: Handlers) -> None:
        super().__init__(file, table, handlers)
        self.scope = self.module = Scope(None)
        self.exported_locals: list[tuple[str, str]] = []
        self.hoisted: dict[int, int] = {}
        """The expressions of the hoisted declarations, by node id."""
        self.receivers: dict[int, int] = {}
        """The value of `this` in each function whose surrounding code determines it, by the function's node id."""
        self.first_arguments: dict[int, int] = {}
        """The value that a built-in method passes to a callback, by the callback's node id."""
        self.free_names = FreeNames(file)
        targets = (node for node in file.captures["reassigned"] if node.type not in _NO_VARIABLES)
        self._reassigned = {name for node in targets for name in pattern_names(file, node)}

    def called_name(self, node: Node) -> Node | None:
        callee = node.child_by_field_name(_CALLED_FIELDS[node.type]) if node.type in _CALLED_FIELDS else None
        return callee and (callee.child_by_field_name("property") or callee)

    def defer_in(self, scope: Scope, read: Callable[[], object]) -> None:
        def in_scope() -> None:
            self.scope = scope
            read()

        self.defer(in_scope)

    def declare(self, name: str, value: int, scope: Scope | None = None) -> None:
        scope = scope or self.scope
        if name in self._reassigned:
            if name not in scope.variables:
                scope.names[name], scope.variables[name] = self.variable()
            scope.variables[name].append(value)
        else:
            scope.names[name] = self.either([scope.names[name], value]) if name in scope.names else value

    def reassign(self, name: str, value: int) -> None:
        scope = self.holder_of(name)
        if scope is not None and name in scope.variables:
            scope.variables[name].append(value)

    def holder_of(self, name: str) -> Scope | None:
        scope: Scope | None = self.scope
        while scope is not None and name not in scope.names:
            scope = scope.parent
        return scope

    def look_up(self, node: Node, *, is_component: bool = False) -> int:
        name = self.text(node)
        if (scope := self.holder_of(name)) is not None:
            return scope.names[name]
        if name == "exports":
            return self.own_module()
        if name in built_ins.NAMES and not is_component:
            return BUILT_IN
        return self.free(name, node, is_component=is_component)

    def free(self, name: str, use: Node, *, is_component: bool = False) -> int:
        is_candidate = self.free_names.add(name, use, is_component=is_component)
        return self.add(op.FREE, name, int(is_component)) if is_candidate else UNKNOWN

    def look_up_type(self, name: str, use: Node | None = None) -> int:
        """Return what a type's name means. If nothing declares it, its `use` is recorded."""
        scope: Scope | None = self.scope
        while scope is not None:
            if name in scope.types:
                return scope.types[name]
            if name in scope.names:
                return scope.names[name]
            scope = scope.parent
        if name in built_ins.NAMES:
            return BUILT_IN
        if use is not None:
            self.use_as_type(self.free(name, use))
        return UNKNOWN

    def own_module(self) -> int:
        return self.add(op.IMPORT, op.OWN_MODULE, WHOLE_MODULE)

    def mark_escaped(self, value: int) -> None:
        """Note that other code can change the value.

        If it is the module's `exports`, it may gain members that we do not see.
        """
        if self.expressions[value] == (op.IMPORT, op.OWN_MODULE, WHOLE_MODULE):
            self.flow.exports.setdefault(WHOLE_MODULE, UNKNOWN)

    def variable_value(self, value: int) -> int:
        """Return what a variable holds once it is assigned the value.

        A variable that is assigned an import is an alias of it.
        """
        operation, owner, _ = self.expressions[value]
        is_imported = operation in (op.IMPORT, op.FREE) or (
            operation == op.ATTRIBUTE and self.expressions[owner][0] == op.IMPORT
        )
        return value if is_imported else self.held_value(value)
