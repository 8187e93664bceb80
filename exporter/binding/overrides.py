"""Which methods take the place of another, in the types that inherit or implement it."""

from itertools import takewhile

from exporter.binding.hierarchy import Hierarchy
from exporter.binding.spaces import Entry, Family, Space
from exporter.languages.scoped import facts as op

_Method = tuple[str, str]
"""A name and a profile."""


class Overrides:
    def __init__(self, hierarchy: Hierarchy) -> None:
        self._hierarchy = hierarchy
        self._known: dict[tuple[Entry, Space], list[Entry]] = {}
        self._providers: dict[Family, dict[_Method, list[Space]]] = {}
        self._implementers: dict[Space, list[Space]] = {}

    def of_method(self, method: Entry, receiver: Space) -> list[Entry]:
        """What the receiver's descendants run when the method is called."""
        rules, family = method.unit.rules, method.unit.family
        if method.kind != op.FUNCTION or (method.has(op.STATIC) and not rules.types_are_objects):
            return []
        if (method, receiver) not in self._known:
            if rules.implements_by_methods:
                heirs = self._implementing(family, receiver)
            else:
                heirs = self._hierarchy.descendants(family, receiver)
            found = (entry for heir in heirs for entry in self._in_heir(method, heir))
            self._known[method, receiver] = list(dict.fromkeys(found))
        return self._known[method, receiver]

    def _in_heir(self, method: Entry, heir: Space) -> list[Entry]:
        ancestry, declared = self._hierarchy.ancestry(heir), method.declaration
        spaces = ancestry.spaces if method.has(op.STATIC) else ancestry.method_order
        must_say_so = self._inheriting(spaces, method.holder) if method.unit.rules.overrides_are_marked else []
        found: list[Entry] = []
        for space in spaces:
            alike = [entry for entry in space.members.get(declared.name, ()) if _can_override(entry, method)]
            if space in must_say_so:
                if any(entry.declaration.profile == declared.profile and not entry.has(op.OVERRIDE) for entry in alike):
                    found = []  # This is a new method, and what stands below it overrides that one.
                alike = [entry for entry in alike if entry.has(op.OVERRIDE)]
            elif found:
                break
            found = found or _matching(alike, method)
        return found

    def _inheriting(self, spaces: list[Space], origin: Space) -> list[Space]:
        """The types that have the origin's methods from a base class, and not by naming it as their interface."""
        hierarchy = self._hierarchy

        def inherits(space: Space) -> bool:
            named = (base.space for base in hierarchy.bases(space) if base.space and base.space.has(op.INTERFACE))
            return space is not origin and not any(origin in hierarchy.ancestry(each).spaces for each in named)

        return list(takewhile(inherits, spaces))

    def _implementing(self, family: Family, interface: Space) -> list[Space]:
        """The types that have all its methods."""
        if not interface.has(op.INTERFACE):
            return []
        if family not in self._providers:
            table = self._providers[family] = {}
            for space in (each for each in family.types if not each.has(op.INTERFACE)):
                for method in self._methods(space):
                    table.setdefault(method, []).append(space)
        if interface not in self._implementers:
            wanted = self._methods(interface)
            rarest = min((self._providers[family].get(method, []) for method in sorted(wanted)), key=len, default=[])
            self._implementers[interface] = [space for space in rarest if wanted <= self._methods(space)]
        return self._implementers[interface]

    def _methods(self, space: Space) -> set[_Method]:
        return {
            (name, entry.declaration.profile)
            for each in self._hierarchy.ancestry(space).spaces
            for name, entries in each.members.items()
            for entry in entries
            if entry.kind == op.FUNCTION
        }


def _can_override(entry: Entry, method: Entry) -> bool:
    ours, theirs = entry.declaration, method.declaration
    if entry.kind != op.FUNCTION or entry.has(op.STATIC) != method.has(op.STATIC):
        return False
    if entry.has(op.ASYNC) and not method.has(op.ASYNC):
        return False
    return ours.labels == theirs.labels if method.unit.rules.ordered_labels else len(ours.labels) == len(theirs.labels)


def _matching(alike: list[Entry], method: Entry) -> list[Entry]:
    """With a type parameter filled in, an override's profile is that of none of the method's overloads."""
    declared = method.declaration
    if not alike:
        return []
    overloads = {entry.declaration.profile for entry in method.holder.members.get(declared.name, ())}
    same = [entry for entry in alike if entry.declaration.profile == declared.profile]
    return same or [entry for entry in alike if entry.declaration.profile not in overloads]
