"""What one pass over the files remembers, and what one search for a name has met."""

from collections.abc import Callable

from exporter.binding.hierarchy import Hierarchy
from exporter.binding.meanings import AS_TYPE, UNKNOWN, Meaning, Outcome, Wanted
from exporter.binding.overrides import Overrides
from exporter.binding.spaces import Space, Unit
from exporter.languages.scoped import facts as op
from exporter.languages.scoped.facts import Import

# Each step takes about ten of Python's frames.
DEEPEST = 60


class Context:
    def __init__(self, evaluate: Callable[["Context", Unit, int, Wanted], Meaning]) -> None:
        self.hierarchy = Hierarchy(lambda unit, expression: self.meaning(unit, expression, AS_TYPE))
        self.overrides = Overrides(self.hierarchy)
        self.outcomes: dict[tuple[Unit, int], Outcome] = {}
        self.bounded: set[Unit] = set()
        """The files in which something was left open at a limit."""
        self.wildcard_depth = 0
        self._evaluate = evaluate
        self._known: dict[tuple[Unit, int, Wanted], Meaning] = {}
        self._open: list[tuple[Unit, int]] = []

    def meaning(self, unit: Unit, expression: int, wanted: Wanted) -> Meaning:
        """Unknown where it depends on itself."""
        key = (unit, expression, wanted)
        found = self._known.get(key)
        if found is None:
            if not expression or (unit, expression) in self._open:
                return UNKNOWN
            if len(self._open) >= DEEPEST:
                self.bounded.add(self._open[0][0])
                return UNKNOWN
            self._open.append((unit, expression))
            found = self._known[key] = self._evaluate(self, unit, expression, wanted)
            self._open.pop()
        return found

    def is_resolving(self, unit: Unit, written: Import) -> bool:
        """Neither an import's own path nor the start of that path leads through the import."""
        path = written.path
        while (unit, path) not in self._open:
            operation, path, _ = unit.expressions[path]
            if operation != op.MEMBER:
                return False
        return True


class Search:
    """For one name, as the code of one file sees it."""

    __slots__ = ("context", "may_be_external", "may_be_unknown", "name", "unit", "visited", "wanted")

    def __init__(self, context: Context, unit: Unit, name: str, wanted: Wanted) -> None:
        self.context = context
        self.unit = unit
        self.name = name
        self.wanted = wanted
        self.may_be_external = False
        """It passed an external base or wildcard import, which could have the name."""
        self.may_be_unknown = False
        """It passed one that could not be followed."""
        self.visited: set[Space] = set()

    def give_up(self) -> None:
        """At a limit, beyond which the name may lie."""
        self.may_be_unknown = True
        self.context.bounded.add(self.unit)
