"""Links the uses of a name to every declaration of it, where we cannot tell which one is meant.

Such a use keeps a declaration alive only if its owner is: `x.save()` keeps `Draft.save`, but is no use of `Draft`.
The graph cannot say "only if", so the product's part of it is walked here, and gets the edges that turn out to hold.
"""

from collections import defaultdict
from collections.abc import Iterable

from coresample.resolve.unused.graph import Unit, UseGraph

_MOST_EDGES = 2000
_NO_NAMES = frozenset[str]()


def text_unit(path: str) -> Unit:
    """Return a unit for the names in a file of another language. Using it does not use the file itself."""
    return Unit("dependency", path)


class UsesByName:
    def __init__(self, graph: UseGraph) -> None:
        self._graph = graph
        self._names: dict[Unit, set[str]] = defaultdict(set)
        self._members: dict[Unit, list[tuple[str, Unit]]] = defaultdict(list)
        self._owners: dict[Unit, Unit] = {}

    def declare(self, owner: Unit, name: str, member: Unit) -> None:
        self._members[owner].append((name, member))
        self._owners[member] = owner

    def mention(self, user: Unit, names: Iterable[str]) -> None:
        self._names[user].update(names)

    def mentioned(self) -> set[str]:
        """Return the names that anything other than a test mentions."""
        return set[str]().union(*(names for user, names in self._names.items() if user not in self._graph.tests))

    def reached(self) -> set[Unit]:
        """Return what the product reaches."""
        reached: set[Unit] = set()
        seen: set[str] = set()
        waiting: dict[str, list[Unit]] = defaultdict(list)
        pending = [*self._graph.entry_points, *self._graph.kept]
        while pending:
            if (unit := pending.pop()) in reached:
                continue
            reached.add(unit)
            pending += self._graph.uses.get(unit, ())
            if owner := self._owners.get(unit):
                pending.append(owner)
            for name in self._names.get(unit, _NO_NAMES) - seen:
                seen.add(name)
                pending += waiting.pop(name, ())
            for name, member in self._members.get(unit, ()):
                (pending if name in seen else waiting[name]).append(member)
        return reached

    def link(self, reached: set[Unit]) -> None:
        """Add the edges. An owner that the product does not reach is used whole or not at all."""
        unreached: dict[str, list[Unit]] = defaultdict(list)
        for owner, members in self._members.items():
            for name, member in members:
                if member in reached or owner not in reached:
                    self._graph.add_use(owner, member)
                else:
                    unreached[name].append(member)
        users = defaultdict(list)
        for user, names in self._names.items():
            for name in unreached.keys() & names:
                users[name].append(user)
        for name, found in users.items():
            for member in unreached[name]:
                is_small = len(found) * len(unreached[name]) <= _MOST_EDGES
                for user in found if is_small else (self._owners[member],):
                    self._graph.add_use(user, member)
