"""Which types inherit from which."""

from collections.abc import Callable
from typing import NamedTuple

from exporter.binding.meanings import Is, Meaning
from exporter.binding.spaces import Family, Space, Unit
from exporter.languages.scoped import facts as op

_MOST_ANCESTORS = 100


class Ancestry(NamedTuple):
    spaces: list[Space]
    """The type itself, then its ancestors, nearest first."""
    method_order: list[Space]
    """The same, as an instance's method is looked for: a mixin that is prepended to a type stands before it."""
    external: bool = False
    unknown: bool = False


class Hierarchy:
    def __init__(self, as_type: Callable[[Unit, int], Meaning]) -> None:
        self._as_type = as_type
        self._ancestries: dict[Space, Ancestry] = {}
        self._brought: dict[Space, set[Space]] = {}
        self._descendants: dict[Family, dict[Space, list[Space]]] = {}

    def ancestry(self, space: Space) -> Ancestry:
        found = self._ancestries.get(space)
        if found is None:
            self._ancestries[space] = Ancestry([space], [space])  # A base is looked up from inside its heir.
            spaces, external, unknown = self._ancestors(space)
            if space.entries and space.entries[0].unit.rules.classes_before_interfaces:
                spaces[1:] = sorted(spaces[1:], key=lambda each: each.has(op.INTERFACE) and not each.has(op.MIXIN))
            found = self._ancestries[space] = Ancestry(spaces, self._with_prepended(spaces), external, unknown)
        return found

    def bases(self, space: Space) -> list[Meaning]:
        return [self._as_type(entry.unit, base) for entry in space.inheriting for base in entry.declaration.bases]

    def descendants(self, family: Family, space: Space) -> list[Space]:
        if family not in self._descendants:
            table = self._descendants[family] = {}
            extended = (entry.space for unit in family.units for entry in unit.entries if entry and entry.space)
            for heir in dict.fromkeys(each for each in extended if each.is_type):
                for ancestor in self.ancestry(heir).spaces[1:]:
                    table.setdefault(ancestor, []).append(heir)
        return self._descendants[family].get(space, [])

    def _ancestors(self, space: Space) -> tuple[list[Space], bool, bool]:
        """Breadth first; then whether any is external, and whether any is unknown."""
        spaces, external, unknown = [space], space.external, False
        for each in spaces:
            for base in self.bases(each):
                external |= base.what is Is.PRESUMED or (base.space is not None and base.space.external)
                if base.space is None or len(spaces) > _MOST_ANCESTORS:
                    unknown |= base.what is not Is.PRESUMED
                elif base.space not in spaces:
                    spaces.append(base.space)
        return spaces, external, unknown

    def _with_prepended(self, spaces: list[Space]) -> list[Space]:
        """A prepended mixin is a base too, so all that it brings is among the spaces, after the type."""
        order = spaces
        for space in spaces:
            written = [(entry.unit, each) for entry in space.inheriting[::-1] for each in entry.declaration.prepended]
            for mixin in filter(None, (self._as_type(*each).space for each in written[:_MOST_ANCESTORS])):
                if mixin not in self._brought:
                    self._brought[mixin] = set(self._ancestors(mixin)[0])
                brought, place = self._brought[mixin], order.index(space)
                moved = [each for each in order[place + 1 :] if each in brought]
                order = list(dict.fromkeys([*order[:place], *moved, *order[place:]]))
        return order
