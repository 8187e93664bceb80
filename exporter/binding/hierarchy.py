"""Which types inherit from which, and what overrides a method."""

from collections.abc import Callable
from typing import NamedTuple

from exporter.binding.meanings import Is, Meaning
from exporter.binding.spaces import Entry, Family, Space, Unit
from exporter.languages.scoped import facts as op

MOST_ANCESTORS = 100


class Ancestry(NamedTuple):
    spaces: list[Space]
    """The type itself, then its ancestors, nearest first. Interfaces come last: any class's method prevails."""
    external: bool = False
    unknown: bool = False


class Hierarchy:
    def __init__(self, as_type: Callable[[Unit, int], Meaning]) -> None:
        self._as_type = as_type
        self._ancestries: dict[Space, Ancestry] = {}
        self._descendants: dict[Family, dict[Space, list[Space]]] = {}
        self._providers: dict[Family, dict[tuple[str, str], list[Space]]] = {}
        self._implementers: dict[Space, list[Space]] = {}

    def ancestry(self, space: Space) -> Ancestry:
        found = self._ancestries.get(space)
        if found is None:
            self._ancestries[space] = Ancestry([space])  # A base is looked up from inside its heir.
            spaces, external, unknown = [space], space.external, False
            for each in spaces:
                for base in self.bases(each):
                    external |= base.what is Is.PRESUMED or (base.space is not None and base.space.external)
                    if base.space is None or len(spaces) > MOST_ANCESTORS:
                        unknown |= base.what is not Is.PRESUMED
                    elif base.space not in spaces:
                        spaces.append(base.space)
            if space.entries and not space.entries[0].unit.rules.structural:
                spaces[1:] = sorted(spaces[1:], key=lambda each: each.has(op.INTERFACE) and not each.has(op.MIXIN))
            found = self._ancestries[space] = Ancestry(spaces, external, unknown)
        return found

    def bases(self, space: Space) -> list[Meaning]:
        return [self._as_type(entry.unit, base) for entry in space.entries for base in entry.declaration.bases]

    def descendants(self, family: Family, space: Space) -> list[Space]:
        if family not in self._descendants:
            table = self._descendants[family] = {}
            extended = (entry.space for unit in family.units for entry in unit.entries if entry and entry.space)
            for heir in dict.fromkeys(each for each in extended if each.is_type):
                for ancestor in self.ancestry(heir).spaces[1:]:
                    table.setdefault(ancestor, []).append(heir)
        return self._descendants[family].get(space, [])

    def overrides(self, method: Entry, receiver: Space) -> list[Entry]:
        """What the receiver's descendants run in the method's place."""
        unit, declared = method.unit, method.declaration
        if method.has(op.FINAL) or method.kind != op.FUNCTION or (method.has(op.STATIC) and not unit.rules.dynamic):
            return []
        heirs = self._implementing(unit.family, receiver) if unit.rules.structural else None
        found = []
        for heir in self.descendants(unit.family, receiver) if heirs is None else heirs:
            for space in self.ancestry(heir).spaces:
                alike = [entry for entry in space.members.get(declared.name, ()) if _can_override(entry, method)]
                same = [entry for entry in alike if entry.declaration.profile == declared.profile]
                others = {entry.declaration.profile for entry in method.holder.members.get(declared.name, ())}
                # With a type parameter filled in, an override spells its parameters differently.
                if chosen := same or [entry for entry in alike if entry.declaration.profile not in others]:
                    found += chosen
                    break
        return found

    def _implementing(self, family: Family, interface: Space) -> list[Space]:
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

    def _methods(self, space: Space) -> set[tuple[str, str]]:
        return {
            (name, entry.declaration.profile)
            for each in self.ancestry(space).spaces
            for name, entries in each.members.items()
            for entry in entries
            if entry.kind == op.FUNCTION
        }


def _can_override(entry: Entry, method: Entry) -> bool:
    ours, theirs = entry.declaration, method.declaration
    if entry.kind != op.FUNCTION or entry.has(op.STATIC) != method.has(op.STATIC):
        return False
    return ours.labels == theirs.labels if method.unit.rules.ordered_labels else len(ours.labels) == len(theirs.labels)
