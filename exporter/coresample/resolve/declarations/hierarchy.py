"""Works out which types inherit from which."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from coresample.extract.languages.facts import scoped as op
from coresample.resolve.declarations.namespaces import LanguageFamily, Namespace, Unit
from coresample.resolve.declarations.resolutions import Resolution, ResolutionKind

_MAX_ANCESTORS = 100
_MAX_DEPTH = 50


class Ancestry(NamedTuple):
    namespaces: list[Namespace]
    """The type itself and then its ancestors, nearest first."""
    method_order: list[Namespace]
    """The lookup order for instance methods, where a prepended mixin comes before its type."""
    external: bool = False
    """Whether the type or any of its ancestors is external."""
    unknown: bool = False
    """Whether any base could not be resolved, or was left out at the limit."""


class Hierarchy:
    def __init__(self, as_type: Callable[[Unit, int], Resolution]) -> None:
        self._as_type = as_type
        self._ancestries: dict[Namespace, Ancestry] = {}
        self._linearisations: dict[Namespace, list[Namespace]] = {}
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
            is_linearised = namespace.entries and namespace.entries[0].unit.rules.linearises_mixins
            order = self._linearised(namespace) if is_linearised else namespaces
            found = self._ancestries[namespace] = Ancestry(namespaces, order, external, unknown)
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

    def _instance_bases(self, namespace: Namespace) -> Iterator[tuple[Namespace, bool]]:
        """Yield the bases that give instances their methods, as they are added, and whether each is prepended."""
        for entry in namespace.inheriting:
            declared = entry.declaration
            for_instances = Counter(declared.bases) - Counter(declared.extended)
            for base in reversed(declared.bases[:_MAX_ANCESTORS]):
                if base in for_instances and (found := self._as_type(entry.unit, base).namespace):
                    yield found, base in declared.prepended

    def _linearised(self, namespace: Namespace, depth: int = 0) -> list[Namespace]:
        """Order a type's ancestors as Ruby does: its prepended mixins, itself, its other mixins, and its base class."""
        if namespace not in self._linearisations:
            self._linearisations[namespace] = [namespace]
            prepended: list[Namespace] = []
            included: list[Namespace] = []
            inherited: list[Namespace] = []
            for base, is_prepended in self._instance_bases(namespace) if depth < _MAX_DEPTH else ():
                mixed = included if base.has(op.MIXIN) or base.external else inherited
                _insert(prepended if is_prepended else mixed, self._linearised(base, depth + 1))
            order = [*prepended, namespace, *(each for each in included if each not in inherited), *inherited]
            self._linearisations[namespace] = list(dict.fromkeys(order))[:_MAX_ANCESTORS]
        return self._linearisations[namespace]


def _insert(order: list[Namespace], added: list[Namespace]) -> None:
    """Put a mixin's ancestors at the front. One that is already there keeps its place, and the rest follow it."""
    position = 0
    for namespace in added:
        if namespace in order:
            position = max(position, order.index(namespace) + 1)
        elif len(order) < _MAX_ANCESTORS:
            order.insert(position, namespace)
            position += 1
