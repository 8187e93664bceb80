"""Tracks Python's scopes. Within a scope, a name holds the values of the assignments that can reach that point.

Statements are read in order. Each branch is read on its own and then undone, and the branches are joined afterwards.
After `if a: x = f` and `else: x = g`, the name `x` holds `EITHER(f, g)`. Function bodies are read last, and see every
value that an outer name is ever given.
"""

import re
from bisect import bisect_left
from operator import attrgetter

from tree_sitter import Node

from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import BUILT_IN, UNKNOWN
from coresample.extract.languages.flow.reader import FlowReader, Handlers
from coresample.extract.languages.python.flow import built_ins
from coresample.extract.languages.python.imports import NamedModules
from coresample.extract.languages.symbols import SymbolTable
from coresample.extract.languages.syntax import ParsedFile

_GLOBAL_OR_NONLOCAL = re.compile(rb"(?:global|nonlocal) +(\w+(?: *, *\w+)*) *(?:[;#]|$)", re.MULTILINE)
_RANGE = attrgetter("byte_range")
_EXITS = ("return_statement", "raise_statement")

Changes = dict[str, int]
Carried = list[tuple[list[int], list[int], int]]
"""For each name that a loop rebinds: its options in the loop, all its values, and how many of those came before."""


class Scope:
    def __init__(self, kind: str, parent: "Scope | None") -> None:
        self.kind = kind
        """One of `module`, `function`, `class` and `comprehension`.

        The last two run at once, where they are written.
        """
        self.parent = parent
        self.current: dict[str, int] = {}
        self.all_values: dict[str, list[int]] = {}
        """Every value that each name is ever bound to. An inner function may see any of them."""
        self.outer: dict[str, int] = {}
        """A cache of the names that were found in outer scopes."""
        self.shared: dict[str, tuple[int, list[int]]] = {}
        """The variables that another scope may assign to."""
        self.replaced: dict[str, int | None] = {}
        """The earlier value of each name that the current branch has overwritten."""
        self.returned: list[int] = []
        self.yielded: list[int] = []
        self.enclosing_class: int = parent.enclosing_class if parent else UNKNOWN
        self.classes: tuple[int, ...] | None = () if parent is None else None
        """The classes whose body this is, outermost first. It is None inside a function."""
        self.receives_class: bool = parent.receives_class if parent else False


class PythonReader(FlowReader):
    def __init__(
        self, file: ParsedFile, table: SymbolTable, modules: NamedModules, handlers: Handlers, scanners: Handlers
    ) -> None:
        super().__init__(file, table, handlers, scanners)
        self.modules = modules
        self.scope = self.module = Scope("module", None)
        self.dotted_imports: set[str] = set()
        """The submodules that plain imports have named. `import a.b.c` adds `a.b` and `a.b.c`."""
        self.just_stored: dict[int, int] = {}
        """The items that were assigned since the last call or branch, with their values."""
        self.may_hold_tests = b"def test" in file.source or b"fixture" in file.source
        has_statement = b"global " in file.source or b"nonlocal " in file.source
        shared = _GLOBAL_OR_NONLOCAL.findall(file.source) if has_statement else []
        self._shared_names = {name.strip().decode() for names in shared for name in names.split(b",")}
        self._bindings = sorted(map(_RANGE, file.captures["binding"])) if file.captures["loop"] else []

    def called_name(self, node: Node) -> Node | None:
        callee = node.child_by_field_name("function") if node.type == "call" else None
        return callee and (callee.child_by_field_name("attribute") or callee)

    def look_up(self, name: str) -> int:
        scope = self.scope
        found = scope.current.get(name)
        if found is None:
            found = scope.outer.get(name)
            if found is None:
                found = self._look_outwards(name)
                if scope.kind != "module":
                    scope.outer[name] = found
        return found

    def bind(self, name: str, value: int) -> None:
        scope = self.scope
        if name in self._shared_names:
            variable, options = self.shared_variable(scope, name)
            options.append(value)
            value = variable
        if name in scope.all_values:
            scope.all_values[name].append(value)
        else:
            scope.all_values[name] = [value]
        self._set(name, value)

    def shared_variable(self, scope: Scope, name: str) -> tuple[int, list[int]]:
        if name not in scope.shared:
            scope.shared[name] = self.variable()
        return scope.shared[name]

    def branch(self, nodes: list[Node]) -> Changes | None:
        """Read code that may not run, then undo its bindings and return them.

        Return None if the code leaves the function.
        """
        scope = self.scope
        outer, scope.replaced = scope.replaced, {}
        self.just_stored.clear()
        self.scan(nodes)
        self.just_stored.clear()
        changes = {}
        for name, before in scope.replaced.items():
            changes[name] = scope.current.pop(name)
            if before is not None:
                scope.current[name] = before
        scope.replaced = outer
        return None if nodes and nodes[-1].type in _EXITS else changes

    def join(self, branches: list[Changes | None]) -> None:
        """Merge the bindings of several branches, of which exactly one has run."""
        if not any(branches):
            return
        taken = [changes for changes in branches if changes is not None]
        for name in {name: None for changes in taken for name in changes}:
            before = self.scope.current.get(name, op.NOTHING)
            self._set(name, self.either([changes.get(name, before) for changes in taken]))

    def enter_loop(self, node: Node) -> Carried:
        """Prepare to read a loop's body, so that each iteration sees what earlier iterations assigned."""
        scope = self.scope
        within = self._bindings[
            bisect_left(self._bindings, (node.start_byte,)) : bisect_left(self._bindings, (node.end_byte,))
        ]
        carried = []
        for name in {self.source[start:end].decode(): None for start, end in within}:
            if name in scope.current and name in scope.all_values:
                variable, options = self.variable()
                options.append(scope.current[name])
                carried.append((options, scope.all_values[name], len(scope.all_values[name])))
                self._set(name, variable)
        return carried

    def _set(self, name: str, value: int) -> None:
        scope = self.scope
        if name not in scope.replaced:
            scope.replaced[name] = scope.current.get(name)
        scope.current[name] = value

    def _look_outwards(self, name: str) -> int:
        scope = self.scope
        runs_now = True
        while scope.parent is not None:
            runs_now = runs_now and scope.kind != "function"
            scope = scope.parent
            if runs_now:
                if name in scope.current:
                    return scope.current[name]
            elif scope.kind != "class" and name in scope.all_values:
                values = scope.all_values[name]
                return values[0] if len(values) == 1 else self.either(values)
        otherwise = BUILT_IN if name in built_ins.NAMES else UNKNOWN
        return self.add(op.UNBOUND, name, otherwise) if self.flow.wildcards else otherwise

    def look_up_type(self, name: str) -> int:
        """Look up a name in an annotation, which may refer to something that is declared further down."""
        found = self.look_up(name)
        if (found == UNKNOWN or self.expressions[found][0] == op.UNBOUND) and self.scope.kind != "function":
            return self.add(op.IMPORT, op.OWN_MODULE, name)
        return found
