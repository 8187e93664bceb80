"""Works out which class extends which, and the order in which members are looked up."""

from collections import defaultdict
from collections.abc import Mapping

from coresample.extract.languages.facts.flow import Class
from coresample.resolve.value_flow import values
from coresample.resolve.value_flow.values import Values

MAX_ANCESTORS = 100


class Hierarchy:
    """The inheritance graph, in which a class is identified by its node.

    A node that is not in `bases`, such as a constructor function, has no ancestors or subclasses.
    """

    def __init__(
        self, classes: Mapping[int, Class], bases: Mapping[int, list[int]], interfaces: Mapping[int, list[int]]
    ):
        self._classes = classes
        self._parents: dict[int, list[int]] = {}
        self._children: dict[int, list[int]] = defaultdict(list)
        self._orders: dict[int, list[int]] = {}
        self._descendants: dict[int, set[int]] = {}
        self._undeclared: dict[int, Values] = {}
        self._declarers: dict[tuple[str, bool], set[int]] = defaultdict(set)
        self._mixed: set[int] = set()
        """The classes that have several bases."""
        self._mixed_in: dict[int, set[int]] = {}
        """For each class, the other bases that its subclasses bring in."""
        for node, found in bases.items():
            self._parents[node] = parents = _classes_among(found, node)
            self._undeclared[node] = frozenset(
                _undeclared(value) for value in found if value & values.KIND not in values.CLASSES
            )
            for parent in (*parents, *_classes_among(interfaces[node], node)):
                self._children[parent].append(node)
            if len(parents) + len(interfaces[node]) > 1:
                self._mixed.add(node)
        for node in classes:
            for static in (False, True):
                for name in self.members(node, static):
                    self._declarers[name, static].add(node)
        for node in bases:
            self._linearise(node)

    def members(self, node: int, static: bool) -> Mapping[str, int]:
        declared = self._classes.get(node)
        if declared is None:
            return {}
        return declared.statics if static and declared.statics is not None else declared.members

    def order(self, node: int) -> list[int]:
        """Return the method resolution order: the class, and then its ancestors in the repository."""
        return self._orders.get(node) or [node]

    def undeclared_member(self, node: int) -> Values:
        """Return the values of a member that no ancestor in the repository declares."""
        return self._undeclared.get(node, values.NONE)

    def descendants(self, node: int) -> set[int]:
        found = self._descendants.get(node)
        if found is None:
            found = self._descendants[node] = set()
            pending = [node]
            while pending:
                fresh = [child for child in self._children.get(pending.pop(), ()) if child not in found]
                found.update(fresh)
                pending += fresh
        return found

    def declarer(self, order: list[int], name: str, static: bool) -> int | None:
        declarers = self._declarers.get((name, static))
        return next(filter(declarers.__contains__, order), None) if declarers else None

    def overriders(self, node: int, name: str, static: bool) -> set[int]:
        """Return the classes that supply this member to an instance of some subclass."""
        below = self.descendants(node)
        declarers = self._declarers.get((name, static))
        if not below or not declarers:
            return set()
        found = below & declarers
        if node not in self._mixed_in:
            self._mixed_in[node] = {each for mixed in below & self._mixed for each in self.order(mixed)} - below
            self._mixed_in[node].difference_update(self.order(node))
        for mixed in below & self._mixed if not self._mixed_in[node].isdisjoint(declarers) else ():
            if (declarer := self.declarer(self.order(mixed), name, static)) is not None:
                found.add(declarer)
        return found

    def next_declarers(self, node: int, name: str, static: bool) -> set[int | None]:
        """Return the classes that `super` can reach, also when a subclass puts another base in between."""
        orders = (self.order(each) for each in (node, *self.descendants(node) & self._mixed))
        return {self.declarer(order[order.index(node) + 1 :], name, static) for order in orders if node in order}

    def _linearise(self, start: int) -> None:
        pending, entered = [start], {start}
        while pending:
            node = pending[-1]
            parents = self._parents.get(node, [])
            waiting = next((each for each in parents if each not in self._orders and each not in entered), None)
            if waiting is not None:
                entered.add(waiting)
                pending.append(waiting)
                continue
            pending.pop()
            if node not in self._orders:
                order = [node, *_merged([self.order(parent) for parent in parents], parents)]
                self._orders[node] = order[:MAX_ANCESTORS]
                cut = values.ONLY_TOO_MANY if len(order) > MAX_ANCESTORS else values.NONE
                self._undeclared[node] = self.undeclared_member(node).union(cut, *map(self.undeclared_member, parents))


def _classes_among(found: list[int], child: int) -> list[int]:
    nodes = (value >> values.SHIFT for value in found if value & values.KIND in values.CLASSES)
    return [node for node in dict.fromkeys(nodes) if node != child]


def _undeclared(base: int) -> int:
    return values.EXTERNAL_MEMBER if base == values.EXTERNAL else values.UNKNOWN


def _merged(orders: list[list[int]], parents: list[int]) -> list[int]:
    """Compute the C3 linearisation. If the bases' orders contradict one another, the first base wins."""
    if len(orders) == 1:
        return orders[0]
    merged: list[int] = []
    rests = [order for order in (*orders, parents) if order]
    while rests and len(merged) <= MAX_ANCESTORS:
        behind = {node for rest in rests for node in rest[1:]}
        head = next((rest[0] for rest in rests if rest[0] not in behind), rests[0][0])
        merged.append(head)
        rests = [kept for rest in rests if (kept := [node for node in rest if node != head])]
    return merged
