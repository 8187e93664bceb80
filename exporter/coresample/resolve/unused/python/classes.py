"""Works out which classes and methods can be used without being named, from what each class inherits."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property

from coresample.extract.languages.facts.name_uses import Part
from coresample.resolve.unused.graph import Unit
from coresample.resolve.unused.python.conventions import PROTOCOL_METHODS, Base, outside_base
from coresample.resolve.unused.python.modules import Module, Modules
from query_core.support.names import own_name

_LARGEST_FAMILY = 2000
_REGISTRIES = ("__init_subclass__", "__subclasses__")


class Classes:
    def __init__(self, modules: Modules) -> None:
        self._modules = modules
        self._by_name: dict[str, list[Unit]] = defaultdict(list)
        self._bases: dict[Unit, list[Unit]] = defaultdict(list)
        self._subclasses: dict[Unit, list[Unit]] = defaultdict(list)
        self._outside: dict[Unit, set[Base]] = defaultdict(set)
        self._registering: set[Unit] = set()
        self._open: set[Unit] = set()
        self._read: set[Unit] = set()
        self._traits = cache(self._traits_of)
        product = [module for module in modules if not module.is_test]
        declared = [(module, part) for module in product for part in module.uses.parts if part.kind == "class"]
        for module, part in declared:
            self._by_name[own_name(part.symbol)].append(module.unit_of(part))
        for module, part in declared:
            for base in part.bases:
                self._add_base(module, module.unit_of(part), base)
        for module in product:
            self._add_reflection(module)

    def named(self, name: str) -> list[Unit]:
        return self._by_name.get(name, [])

    def open_up(self, unit: Unit) -> None:
        """Say that outside code is given a class, and may call any of its methods."""
        self._open.add(unit)

    def is_registered(self, unit: Unit) -> bool:
        ancestors = _closure([unit], self._bases)
        outside = (base for each in ancestors for base in self._outside.get(each, ()))
        return not self._registering.isdisjoint(ancestors - {unit}) or any(base.registers for base in outside)

    def is_called_unseen(self, owner: Unit, method: Part) -> bool:
        (hooks, is_read), name = self._traits(owner), own_name(method.symbol)
        if is_read and any("property" in each for each in method.decorators):
            return True
        return bool(PROTOCOL_METHODS.fullmatch(name) or re.fullmatch(hooks, name))

    def _traits_of(self, unit: Unit) -> tuple[str, bool]:
        """Return a pattern for the methods that may be called unseen, and whether any property may be read.

        A mixin's method may override one of a class that only a subclass inherits.
        """
        family = _closure(list(_closure([unit], self._subclasses)), self._bases)
        if len(family) >= _LARGEST_FAMILY or not self._open.isdisjoint(family):
            return ".*", True
        hooks = {base.hooks for each in family for base in self._outside.get(each, ())}
        return "|".join(sorted(hooks)), not self._read.isdisjoint(family)

    def _add_base(self, module: Module, unit: Unit, written: str) -> None:
        first, dot, rest = written.partition(".")
        taking, name = module.bindings.get(first), written.rpartition(".")[2]
        own = [module.unit_of(part) for part in module.top_level.get(written, ()) if part.kind == "class"]
        inside = [each for each in own if each != unit]
        if taking and taking.target and taking.target.external:
            written = ".".join(filter(None, (taking.statement.specifier, taking.imported.name))) + dot + rest
        elif taking and not inside:
            namesakes = [each for each in self.named(name if dot else taking.imported.name) if each != unit]
            is_module = taking.target is not None and not taking.target.name
            inside = [each for each in namesakes if each.path == taking.path] or namesakes * (is_module or not dot)
        for base in inside:
            self._bases[unit].append(base)
            self._subclasses[base].append(unit)
        if not inside:
            self._outside[unit].add(outside_base(written))

    def _add_reflection(self, module: Module) -> None:
        for part in module.uses.parts:
            registers = _REGISTRIES[1] in part.members or ("__" in part.symbol and own_name(part.symbol) in _REGISTRIES)
            if not (registers or part.inspects_self or part.inspects):
                continue
            owner = Unit("symbol", module.path, part.symbol.partition(".")[0])
            inspected = self._open if part.may_call_member else self._read
            if part.inspects_self:
                inspected.add(owner)
            if part.inspects:
                inspected.update(self._all_named(part.inspects) or self._given_by_callers(part))
            if registers:
                self._registering.update((owner, *self._all_named(part.names.split()), *self._given_by_callers(part)))

    def _all_named(self, names: Iterable[str]) -> list[Unit]:
        return [unit for name in names for unit in self.named(name)]

    def _given_by_callers(self, part: Part) -> list[Unit]:
        """A function such as `dispatch(handler, name)` works on whichever classes its callers name."""
        name = own_name(part.symbol)
        callee = part.symbol.partition(".")[0] if name == "__init__" else name
        return self._all_named(self._classes_beside.get(callee, ()))

    @cached_property
    def _classes_beside(self) -> dict[str, set[str]]:
        """For each function that inspects something, the classes that are named where it is."""
        parts = [part for module in self._modules if not module.is_test for part in module.uses.parts]
        inspecting = (part for part in parts if part.inspects or _REGISTRIES[1] in part.members)
        wanted = {name for part in inspecting for name in (own_name(part.symbol), part.symbol.partition(".")[0])}
        found: dict[str, set[str]] = defaultdict(set)
        for part in parts:
            names = part.names.split()
            for callee in wanted.intersection([*names, *part.members.split()]):
                found[callee].update(self._by_name.keys() & names)
        return found


def _closure(starts: list[Unit], edges: dict[Unit, list[Unit]]) -> set[Unit]:
    reached, pending = set(starts), list(starts)
    while pending and len(reached) < _LARGEST_FAMILY:
        fresh = [each for each in edges.get(pending.pop(), ()) if each not in reached]
        reached.update(fresh)
        pending += fresh
    return reached
