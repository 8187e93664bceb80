"""Resolves the names in one function to variables, and records on a step what is done with them."""

from coresample.extract.languages.refactoring.graph import Graph, Step
from coresample.extract.languages.refactoring.table import Mode, Syntax

# Reading an enum's member is slow, and every binding is compared with these.
_ASSIGN, _ALIAS, _NONLOCAL = Mode.ASSIGN, Mode.ALIAS, Mode.NONLOCAL
_DECLARE_EMPTY, _DECLARE_OR_ASSIGN = Mode.DECLARE_EMPTY, Mode.DECLARE_OR_ASSIGN
_READING = (Mode.UPDATE, Mode.DELETE, Mode.ALIAS)
_UNASSIGNING = (Mode.DELETE, Mode.DECLARE_EMPTY)


class Variables:
    def __init__(self, syntax: Syntax, graph: Graph) -> None:
        self._syntax = syntax
        self._graph = graph
        self._undeclared: dict[str, int] = {}
        self._last_mention: dict[int, int] = {}
        self._scopes: list[dict[str, int]] = [{}]
        self._scope_starts = [0]
        self._found: dict[str, int] = {}
        """The variable that each name meant when it was last looked up, until a declaration or its scope ends that."""

    def open_scope(self, step: Step) -> None:
        self._scopes.append({})
        self._scope_starts.append(step.index)

    def close_scope(self) -> bool:
        """Leave the current scope, and return whether it hid a name from outside."""
        self._scope_starts.pop()
        hid = False
        for name in self._scopes.pop():
            self._found.pop(name, None)
            hid = hid or bool(self._visible(name))
        return hid

    def in_current_scope(self) -> int:
        return sum(scope.values()) if (scope := self._scopes[-1]) else 0

    def _mention(self, name: str, step: Step) -> int:
        variable = self._found.get(name) or self._find(name)
        self._last_mention[variable] = step.index
        return variable

    def _find(self, name: str) -> int:
        variable = self._visible(name)
        if not variable:
            variable = self._undeclared[name] = self._create(name)
        self._found[name] = variable
        return variable

    def read(self, name: str, step: Step) -> int:
        variable = self._mention(name, step)
        step.reads |= variable
        step.needs |= variable & ~step.kills
        return variable

    def bind(self, name: str, mode: Mode, step: Step, *, certain: bool) -> int:
        """Record a binding. An assignment that is not `certain` may be skipped, so the old value may survive it."""
        if mode is _NONLOCAL:
            variable = self._mention(name, step)
            self._graph.nonlocal_names |= variable
            return variable
        if mode is _DECLARE_OR_ASSIGN:
            mode = Mode.ASSIGN if name in self._scopes[-1] else Mode.DECLARE
        if mode in _READING:
            variable = self.read(name, step)
        elif mode is _ASSIGN:
            variable = self._mention(name, step)
        else:
            variable, certain = self._declare(name, mode, step), certain or mode is not Mode.DECLARE_IN_FUNCTION
        if self._syntax.assignment_declares:
            self._graph.local |= variable
        if mode is not _DECLARE_EMPTY:
            step.writes |= variable
        if mode is _ALIAS:
            step.captures |= variable
            step.shares |= variable
        elif mode in _UNASSIGNING:
            step.kills |= variable
            step.unassigns |= variable
        elif certain:
            step.kills |= variable
            step.unassigns &= ~variable
        return variable

    def _declare(self, name: str, mode: Mode, step: Step) -> int:
        depth = 0 if mode is Mode.DECLARE_IN_FUNCTION else -1
        scope, hidden = self._scopes[depth], self._visible(name)
        if self._syntax.hoists and name in scope:
            variable = scope[name]
        else:
            variable = scope[name] = self._create(name)
            self._found.pop(name, None)
            if self._syntax.hoists and self._last_mention.get(hidden, -1) >= self._scope_starts[depth]:
                # An earlier mention meant this variable, but was recorded as another one.
                self._graph.immovable |= hidden | variable
        self._graph.local |= variable
        step.declares |= variable
        if mode is not Mode.DECLARE_IN_FUNCTION:
            step.creates |= variable
        if mode is Mode.DECLARE_IMMOVABLE:
            self._graph.immovable |= variable
        return variable

    def _visible(self, name: str) -> int:
        for scope in reversed(self._scopes):
            if name in scope:
                return scope[name]
        return self._undeclared.get(name, 0)

    def _create(self, name: str) -> int:
        self._graph.names.append(name)
        return 1 << len(self._graph.names) - 1
