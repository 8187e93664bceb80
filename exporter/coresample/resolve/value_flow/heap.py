"""Tracks the values that are stored in attributes and containers, or passed to parameters."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import partial

from coresample.extract.languages.facts import flow as op
from coresample.extract.languages.facts.flow import Callee
from coresample.resolve.value_flow import values
from coresample.resolve.value_flow.fixpoint import Fixpoint
from coresample.resolve.value_flow.program import Program
from coresample.resolve.value_flow.values import KIND, NONE, SHIFT, Values

MAX_SOURCES = 100
"""The largest number of distinct expressions that are followed into one parameter, attribute or container."""

_Arguments = dict[int | str, list[int]]


class Heap(Fixpoint):
    """Adds stores to the fixpoint.

    The nodes after those of the program are *tasks*, which are computed by a function and not from an expression.
    """

    def __init__(self, program: Program) -> None:
        super().__init__(len(program.expressions))
        self.program = program
        self.tasks: dict[int, Callable[[], Values]] = {}
        self._attributes: dict[str, dict[int, dict[int, None]]] = {}
        """The nodes that are stored in attributes, by the attribute's name and then by its owner."""
        self._items: dict[int, dict[str, dict[int, None]]] = defaultdict(dict)
        self._callers: dict[int, dict[tuple[int, int], tuple[int, _Arguments]]] = defaultdict(dict)
        self._watchers: dict[int | str, list[int]] = defaultdict(list)
        """The nodes to recompute when an attribute name, a container or a function receives something new."""
        self.injected: set[tuple[int, str]] = set()
        """The parameters that a test runner fills, so that no unseen caller does."""
        self._keys_widened = False
        self._without_keys: list[int] = []

    def task(self, work: Callable[[], Values]) -> int:
        node = self.new_node()
        self.tasks[node] = work
        return node

    def follow(self, sources: Collection[int]) -> Values:
        return self.get_all(sources) if len(sources) <= MAX_SOURCES else values.ONLY_TOO_MANY

    def stored_attribute(self, name: str) -> dict[int, dict[int, None]]:
        """Return the nodes assigned to attributes with this name, by owner. The assignments are read on first use."""
        stores = self.program.attribute_stores.get(name)
        if stores is None:
            return {}
        if name not in self._attributes:
            self._attributes[name] = {}
            for owner, value in stores:
                self.get(self.task(partial(self._store_attribute, owner, name, value)))
        self._watchers[name].append(self.current)
        return self._attributes[name]

    def items(self, container: int, keys: Iterable[str] | None) -> Values:
        """Return what the container holds under these keys, or under any key if `keys` is None."""
        module = self.program.module_of[container]
        initial = module.flow.containers[self.program.expressions[container][2]]
        stored = self._items.get(container, {})
        self._watchers[container].append(self.current)
        wanted = None if keys is None else (*keys, op.ANY_KEY)
        initial_nodes = initial.values() if wanted is None else [initial[key] for key in wanted if key in initial]
        sources = {module.base + each for each in initial_nodes}
        for key in wanted or stored:
            sources.update(stored.get(key, ()))
        return self.follow(sources)

    def keys(self, node: int) -> list[str] | None:
        """Return the literals that a key expression can be, or None if it can be anything."""
        found = self.get(node)
        keys = [self.program.keys[value >> SHIFT] for value in found if value & KIND == values.LITERAL]
        if len(keys) + (values.UNSEEN_ARGUMENT in found) < len(found):
            return None
        if not keys:
            self._without_keys.append(self.current)
            return None if self._keys_widened else []
        return keys

    def widen_keys(self) -> None:
        """From now on, treat a key that no literal has reached as one that can be anything."""
        self._keys_widened = True
        self.revisit(self._without_keys)

    def store_item(self, container: int, key: int, value: int) -> Values:
        owners = [each >> SHIFT for each in self.get(container) if each & KIND == values.CONTAINER]
        keys = self.keys(key) if owners else []
        for owner in owners:
            for each in (op.ANY_KEY,) if keys is None else keys:
                self._put(self._items[owner].setdefault(each, {}), value, owner)
        return NONE

    def pass_arguments(self, function: int, base: int, callee: Callee) -> None:
        callers = self._callers[function >> SHIFT]
        key = (id(callee), function & KIND)
        if key not in callers:
            callers[key] = (base, callee.arguments)
            self._changed(function >> SHIFT)

    def arguments(self, node: int, position: int) -> Values:
        function = self.program.function(node)
        name = function.parameters[position]
        sources: list[int] = []
        for (_, kind), (base, given) in self._callers.get(node, {}).items():
            if position < function.positional and kind != values.PARTIAL:
                sources += [base + each for each in given.get(position + (kind == values.UNBOUND_METHOD), ())]
            if name in given:
                sources += [base + each for each in given[name]]
            if len(sources) > MAX_SOURCES:
                return values.ONLY_TOO_MANY
        self._watchers[node].append(self.current)
        found = self.get_all(sources)
        return found if (node, name) in self.injected else found | {values.UNSEEN_ARGUMENT}

    def _store_attribute(self, owner: int, name: str, value: int) -> Values:
        for each in self.get(owner):
            subject, kind = each >> SHIFT, each & KIND
            if kind > values.LITERAL:
                self._put(self._attributes[name].setdefault(subject, {}), value, name)
                if kind == values.CONTAINER and self.program.expressions[subject][1] == op.RECORD:
                    self._put(self._items[subject].setdefault(name, {}), value, subject)
        return NONE

    def _put(self, sources: dict[int, None], value: int, watched: int | str) -> None:
        if value not in sources:
            sources[value] = None
            self._changed(watched)

    def _changed(self, watched: int | str) -> None:
        if watched in self._watchers:
            self.revisit(self._watchers.pop(watched))
