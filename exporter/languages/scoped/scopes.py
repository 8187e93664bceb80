"""The nested stretches of a file: declarations, functions and blocks, with the local names of each."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from tree_sitter import Node

from exporter.languages.scoped.forms import Form
from exporter.languages.syntax import ParsedFile

FUNCTIONS = frozenset({"function", "constructor", "prototype", "macro"})
TYPES = frozenset({"class", "record", "interface", "protocol", "enum", "mixin"})
NAMESPACES = frozenset({"namespace", "module", "package"})
HOLDERS = TYPES | NAMESPACES | {"extension"}


@dataclass(slots=True, eq=False)
class Local:
    visible_from: int
    form: Form | None = None
    position: int = 0
    """Among the names that the form binds."""
    expression: int | None = None


@dataclass(slots=True, eq=False)
class Scope:
    start: int
    end: int
    form: Form | None = None
    is_function: bool = False
    parent: "Scope | None" = None
    in_function: bool = False
    """What is declared directly in it is local."""
    number: int = 0
    """The scope of the facts that its own declaration opens, if it has one."""
    matters: bool = False
    """A name can mean something else here than in the declaration around it."""
    caller: int = 0
    locals: dict[str, list[Local]] = field(default_factory=dict)
    parameters: list[Form] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.form.kind if self.form else ""

    def outwards(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope is not None:
            yield scope
            scope = scope.parent

    def holder(self) -> "Scope":
        """The nearest that can hold declarations."""
        return next(each for each in self.outwards() if each.kind in HOLDERS | FUNCTIONS or each.parent is None)

    def lookup_number(self) -> int:
        return next((each.number for each in self.outwards() if each.matters), 0)


class Scopes:
    def __init__(self, file: ParsedFile, declarations: dict[int, Form]) -> None:
        end = len(file.source) + 1
        self.by_node = {node.id: Scope(*node.byte_range) for node in file.captures["scope"]}
        self.by_node |= {node.id: Scope(*node.byte_range, is_function=True) for node in file.captures["function"]}
        for form in sorted(declarations.values(), key=lambda form: -form.node.start_byte):
            scope = self.by_node.setdefault(form.node.id, Scope(*form.node.byte_range))
            scope.form, scope.is_function = form, scope.is_function or form.kind in FUNCTIONS
            if form.kind == "package":
                scope.end, end = end, scope.start
        self.file = Scope(-1, len(file.source) + 2)
        self.all = [self.file, *sorted(self.by_node.values(), key=lambda scope: (scope.start, -scope.end))]
        self._starts = [scope.start for scope in self.all]
        for previous, scope in zip(self.all, self.all[1:], strict=False):
            parent = scope.parent = next(each for each in previous.outwards() if each.end > scope.start)
            scope.in_function = scope.is_function or (parent.in_function and scope.kind not in HOLDERS)

    def at(self, position: int) -> Scope:
        scope = self.all[bisect_right(self._starts, position) - 1]
        while scope.end <= position and scope.parent is not None:
            scope = scope.parent
        return scope

    def around(self, node: Node) -> Scope:
        """The innermost that holds the node, and is not the node's own."""
        scope = self.by_node.get(node.id)
        return scope.parent or self.file if scope else self.at(node.start_byte)

    def local(self, name: str, position: int) -> list[Local]:
        """The bindings of the innermost scope that has any at this point, the latest last."""
        scope: Scope | None = self.at(position)
        while scope is not None:
            if name in scope.locals and (seen := [one for one in scope.locals[name] if one.visible_from <= position]):
                return seen
            scope = scope.parent
        return []
