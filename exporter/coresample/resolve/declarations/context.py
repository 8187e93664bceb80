"""The state of one pass over all files, and of one lookup of a name."""

from collections.abc import Callable

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import Import
from coresample.resolve.declarations.hierarchy import Hierarchy
from coresample.resolve.declarations.namespaces import Namespace, Unit
from coresample.resolve.declarations.overrides import Overrides
from coresample.resolve.declarations.resolutions import AS_TYPE, UNKNOWN, CallOutcome, Resolution, WantedKinds

# Each level of nested resolution takes about ten Python stack frames.
MAX_DEPTH = 60


class Context:
    def __init__(self, evaluate: Callable[["Context", Unit, int, WantedKinds], Resolution]) -> None:
        self.hierarchy = Hierarchy(lambda unit, expression: self.resolve(unit, expression, AS_TYPE))
        self.overrides = Overrides(self.hierarchy)
        self.outcomes: dict[tuple[Unit, int], CallOutcome] = {}
        self.limited_units: set[Unit] = set()
        """The files in which something stayed unknown because a limit was reached."""
        self.wildcard_depth = 0
        self._evaluate = evaluate
        self._memo: dict[tuple[Unit, int, WantedKinds], Resolution] = {}
        self._in_progress: list[tuple[Unit, int]] = []

    def resolve(self, unit: Unit, expression: int, wanted: WantedKinds) -> Resolution:
        """Resolve an expression, and memoize the result. An expression that depends on itself is unknown."""
        key = (unit, expression, wanted)
        found = self._memo.get(key)
        if found is None:
            if not expression or (unit, expression) in self._in_progress:
                return UNKNOWN
            if len(self._in_progress) >= MAX_DEPTH:
                self.limited_units.add(self._in_progress[0][0])
                return UNKNOWN
            self._in_progress.append((unit, expression))
            found = self._memo[key] = self._evaluate(self, unit, expression, wanted)
            self._in_progress.pop()
        return found

    def is_resolving(self, unit: Unit, statement: Import) -> bool:
        """Return whether the import's path, or a prefix of it, is being resolved. It cannot depend on itself."""
        path = statement.path
        while (unit, path) not in self._in_progress:
            operation, path, _ = unit.expressions[path]
            if operation != op.MEMBER:
                return False
        return True


class Search:
    """One lookup of a name, as seen from one file."""

    __slots__ = ("context", "may_be_external", "may_be_unknown", "name", "unit", "visited", "wanted")

    def __init__(self, context: Context, unit: Unit, name: str, wanted: WantedKinds) -> None:
        self.context = context
        self.unit = unit
        self.name = name
        self.wanted = wanted
        self.may_be_external = False
        """Whether the lookup passed an external base type or wildcard import that could supply the name."""
        self.may_be_unknown = False
        """Whether the lookup passed a base type or wildcard import that could not be followed."""
        self.visited: set[Namespace] = set()

    def give_up(self) -> None:
        """Record that the lookup stopped at a limit, so that the name may still exist."""
        self.may_be_unknown = True
        self.context.limited_units.add(self.unit)
