"""Builds a file's nested scopes (declarations, functions and blocks) and holds the local names of each."""

from bisect import bisect_right, insort
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter

from tree_sitter import Node

from coresample.extract.languages.scoped.forms import Form
from coresample.extract.languages.syntax import ParsedFile

FUNCTIONS = frozenset({"function", "constructor", "prototype", "macro"})
TYPES = frozenset({"class", "record", "interface", "protocol", "enum", "mixin"})
NAMESPACES = frozenset({"namespace", "module", "package"})
HOLDERS = TYPES | NAMESPACES | {"extension"}
VARIABLES = frozenset({"variable", "constant"})
DEEPEST = 200
_VISIBLE_FROM = attrgetter("visible_from")


@dataclass(slots=True, eq=False)
class Local:
    visible_from: int
    form: Form | None = None
    position: int = 0
    """The position of this name among those that the form binds."""
    earlier: "Local | None" = field(default=None, repr=False)
    """The previous binding of the name in the same scope."""
    expression: int | None = None
    common_expression: int | None = None
    """The expression if all earlier bindings have the same one, and otherwise `UNKNOWN`. It is None until computed."""


@dataclass(slots=True, eq=False)
class Scope:
    start: int
    end: int
    form: Form | None = None
    is_function: bool = False
    parent: "Scope | None" = None
    depth: int = 0
    in_function: bool = False
    """Whether declarations directly in this scope are local to a function."""
    number: int = 0
    """The number by which the facts refer to this scope, which is 1 + the index of its declaration, or 0 if it has
    none.
    """
    affects_lookup: bool = False
    """Whether a name can resolve differently here than in the enclosing declaration."""
    lookup_number: int = 0
    """The `number` of the nearest scope that affects lookups."""
    caller: int = 0
    locals: dict[str, list[Local]] = field(default_factory=dict)
    """The bindings of each name, in the order in which they become visible."""
    parameters: list[Form] = field(default_factory=list)
    kind: str = ""
    """The kind of the scope's form."""
    outer_holder: "Scope | None" = field(default=None, repr=False)
    """The `holder`, unless that is this scope. A cycle would keep the file's whole tree until garbage is collected."""

    @property
    def holder(self) -> "Scope":
        """The nearest scope that can contain declarations, which may be this one."""
        return self.outer_holder or self

    def outwards(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope is not None:
            yield scope
            scope = scope.parent


class Scopes:
    def __init__(self, file: ParsedFile, declarations: dict[int, Form]) -> None:
        end = len(file.source) + 1
        self.by_node = {node.id: Scope(*node.byte_range) for node in file.captures["scope"]}
        self.by_node |= {node.id: Scope(*node.byte_range, is_function=True) for node in file.captures["function"]}
        for form in sorted(declarations.values(), key=lambda form: -form.node.start_byte):
            scope = self.by_node.get(form.node.id)
            if scope is None:
                scope = self.by_node[form.node.id] = Scope(*form.node.byte_range)
            scope.form, scope.kind = form, form.kind
            scope.is_function |= form.kind in FUNCTIONS
            if form.kind == "package":
                scope.end, end = end, scope.start
        self.file = Scope(-1, len(file.source) + 2)
        self.all = [self.file]
        self._local_names: set[str] = set()
        # These lists divide the file into ranges, and give the innermost scope of each.
        self._starts, self._innermost = [self.file.start], [self.file]
        for scope in sorted(self.by_node.values(), key=lambda scope: (scope.start, -scope.end)):
            parent = self._leave_until(scope.start)
            if parent.depth == DEEPEST:
                continue
            self.all.append(scope)
            scope.parent, scope.depth = parent, parent.depth + 1
            scope.in_function = scope.is_function or (parent.in_function and scope.kind not in HOLDERS)
            if scope.kind not in HOLDERS and scope.kind not in FUNCTIONS:
                scope.outer_holder = parent.holder
            self._starts.append(scope.start)
            self._innermost.append(scope)
        self._leave_until(self.file.end)
        self.too_deep = len(self.all) <= len(self.by_node)
        """Whether some scopes were too deep to keep. Their code counts as part of the enclosing scope."""
        if self.too_deep:
            self.by_node = {node_id: scope for node_id, scope in self.by_node.items() if scope.parent}
            file.captures["function"] = [node for node in file.captures["function"] if node.id in self.by_node]

    def at(self, position: int) -> Scope:
        return self._innermost[bisect_right(self._starts, position) - 1]

    def around(self, node: Node) -> Scope:
        """Return the innermost scope that contains the node, other than the node's own."""
        scope = self.by_node.get(node.id)
        return scope.parent or self.file if scope else self.at(node.start_byte)

    def bind(self, scope: Scope, name: str, local: Local) -> None:
        insort(scope.locals.setdefault(name, []), local, key=_VISIBLE_FROM)
        self._local_names.add(name)

    def local(self, name: str, position: int) -> Local | None:
        """Return the latest binding of a name, from the innermost scope in which one is visible at the position."""
        if name not in self._local_names:
            return None
        scope: Scope | None = self._innermost[bisect_right(self._starts, position) - 1]
        while scope is not None:
            if name in scope.locals:
                bindings = scope.locals[name]
                if bindings[-1].visible_from <= position:
                    return bindings[-1]
                if seen := bisect_right(bindings, position, key=_VISIBLE_FROM):
                    return bindings[seen - 1]
            scope = scope.parent
        return None

    def link_locals(self) -> None:
        """Link each binding to the previous one of its name. Call this after all names are bound."""
        for scope in self.all:
            for bindings in scope.locals.values():
                for earlier, later in pairwise(bindings):
                    later.earlier = earlier

    def number_lookups(self) -> None:
        """Set each scope's `lookup_number`. Call this after `affects_lookup` is final."""
        for scope in self.all:
            scope.lookup_number = (
                scope.number if scope.affects_lookup or not scope.parent else scope.parent.lookup_number
            )

    def _leave_until(self, position: int) -> Scope:
        """Close each open scope that ends at or before the position, and return the innermost that stays open."""
        scope = self._innermost[-1]
        while scope.end <= position and scope.parent is not None:
            self._starts.append(max(scope.end, self._starts[-1]))
            self._innermost.append(scope := scope.parent)
        return scope
