"""Works out which types inherit from which."""

from collections.abc import Callable
from typing import NamedTuple

from coresample.extract.languages.facts import scoped as op
from coresample.resolve.declarations.namespaces import LanguageFamily, Namespace, Unit
from coresample.resolve.declarations.resolutions import Resolution, ResolutionKind

_MAX_ANCESTORS = 100


class Ancestry(NamedTuple):
    namespaces: list[Namespace]
    """The type itself and then its ancestors, nearest first."""
    method_order: list[Namespace]
    """The same types in the lookup order for instance methods, where a prepended mixin comes before its type."""
    external: bool = False
    """Whether the type or any of its ancestors is external."""
    unknown: bool = False
    """Whether any base could not be resolved, or was left out at the limit."""


class Hierarchy:
    def __init__(self, as_type: Callable[[Unit, int], Resolution]) -> None:
        self._as_type = as_type
        self._ancestries: dict[Namespace, Ancestry] = {}
        self._mixin_ancestors: dict[Namespace, set[Namespace]] = {}
        self._descendants: dict[LanguageFamily, dict[Namespace, list[Namespace]]] = {}

    def ancestry(self, namespace: Namespace) -> Ancestry:
        found = self._ancestries.get(namespace)
        if found is None:
            # Base names are looked up from inside the type itself, so this placeholder stops the recursion.
            self._ancestries[namespace] = Ancestry([namespace], [namespace])
            namespaces, external, unknown = self._ancestors(namespace)
            if namespace.entries and namespace.entries[0].unit.rules.classes_before_interfaces:
                namespaces[1:] = sorted(
                    namespaces[1:], key=lambda each: each.has(op.INTERFACE) and not each.has(op.MIXIN)
                )
            found = self._ancestries[namespace] = Ancestry(
                namespaces, self._with_prepended(namespaces), external, unknown
            )
        return found

    def bases(self, namespace: Namespace) -> list[Resolution]:
        return [self._as_type(entry.unit, base) for entry in namespace.inheriting for base in entry.declaration.bases]

    def descendants(self, family: LanguageFamily, namespace: Namespace) -> list[Namespace]:
        if family not in self._descendants:
            table = self._descendants[family] = {}
            extended = (entry.namespace for unit in family.units for entry in unit.entries if entry and entry.namespace)
            for subclass in dict.fromkeys(each for each in extended if each.is_type):
                for ancestor in self.ancestry(subclass).namespaces[1:]:
                    table.setdefault(ancestor, []).append(subclass)
        return self._descendants[family].get(namespace, [])

    def _ancestors(self, namespace: Namespace) -> tuple[list[Namespace], bool, bool]:
        """Return the type and its ancestors breadth first, whether any is external, and whether any is unknown."""
        namespaces, external, unknown = [namespace], namespace.external, False
        for each in namespaces:
            for base in self.bases(each):
                external |= base.kind is ResolutionKind.PRESUMED_EXTERNAL or (
                    base.namespace is not None and base.namespace.external
                )
                if base.namespace is None or len(namespaces) > _MAX_ANCESTORS:
                    unknown |= base.kind is not ResolutionKind.PRESUMED_EXTERNAL
                elif base.namespace not in namespaces:
                    namespaces.append(base.namespace)
        return namespaces, external, unknown

    def _with_prepended(self, namespaces: list[Namespace]) -> list[Namespace]:
        """Move each prepended mixin and its ancestors in front of the type that prepends it.

        A prepended mixin is also a base, so these are already in the list, after that type.
        """
        order = namespaces
        for namespace in namespaces:
            prepended = [
                (entry.unit, each) for entry in namespace.inheriting[::-1] for each in entry.declaration.prepended
            ]
            for mixin in filter(None, (self._as_type(*each).namespace for each in prepended[:_MAX_ANCESTORS])):
                if mixin not in self._mixin_ancestors:
                    self._mixin_ancestors[mixin] = set(self._ancestors(mixin)[0])
                ancestors, index = self._mixin_ancestors[mixin], order.index(namespace)
                moved = [each for each in order[index + 1 :] if each in ancestors]
                order = list(dict.fromkeys([*order[:index], *moved, *order[index:]]))
        return order
