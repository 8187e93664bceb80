"""Finds the methods that override a method, in the types that inherit or implement it."""

from itertools import takewhile

from coresample.extract.languages.facts import scoped as op
from coresample.resolve.declarations.hierarchy import Hierarchy
from coresample.resolve.declarations.namespaces import Entry, LanguageFamily, Namespace, Unit

_Method = tuple[str, str]
"""A method's name and its `profile`, which abbreviates its parameter types."""


class Overrides:
    def __init__(self, hierarchy: Hierarchy) -> None:
        self._hierarchy = hierarchy
        self._memo: dict[tuple[Entry, Namespace], list[Entry]] = {}
        self._outside: dict[tuple[LanguageFamily, Namespace, str], list[Entry]] = {}
        self._providers: dict[LanguageFamily, dict[_Method, list[Namespace]]] = {}
        self._implementers: dict[Namespace, list[Namespace]] = {}

    def of_method(self, method: Entry, receiver: Namespace) -> list[Entry]:
        """Return the methods that the receiver's subclasses run when this method is called."""
        rules, family = method.unit.rules, method.unit.family
        if method.kind != op.FUNCTION or (method.has(op.STATIC) and not rules.types_are_objects):
            return []
        if (method, receiver) not in self._memo:
            if rules.implements_by_methods:
                subclasses = self._implementing(family, receiver)
            else:
                subclasses = self._hierarchy.descendants(family, receiver)
            found = (entry for subclass in subclasses for entry in self._in_subclass(method, subclass))
            self._memo[method, receiver] = list(dict.fromkeys(found))
        return self._memo[method, receiver]

    def of_outside_method(self, unit: Unit, interface: Namespace, name: str) -> list[Entry]:
        """Return the methods of this name in our types that implement an outside type."""
        if (unit.family, interface, name) not in self._outside:
            types = self._hierarchy.descendants(unit.family, interface)
            if unit.rules.implements_by_methods:
                wanted = set(dict(unit.rules.outside_interfaces).get(interface.name, "").split())
                concrete = (each for each in unit.family.types if name in wanted and not each.has(op.INTERFACE))
                types = [each for each in concrete if wanted <= {own for own, _ in self._methods(each)}]
            declaring = (self._nearest_members(each, name) for each in types)
            found = (entry for entries in declaring for entry in entries if entry.kind == op.FUNCTION)
            self._outside[unit.family, interface, name] = list(dict.fromkeys(found))
        return self._outside[unit.family, interface, name]

    def _nearest_members(self, namespace: Namespace, name: str) -> list[Entry]:
        order = self._hierarchy.ancestry(namespace).method_order
        return next((each.members[name] for each in order if name in each.members), [])

    def _in_subclass(self, method: Entry, subclass: Namespace) -> list[Entry]:
        ancestry, declared = self._hierarchy.ancestry(subclass), method.declaration
        namespaces = ancestry.namespaces if method.has(op.STATIC) else ancestry.method_order
        needs_override_keyword = (
            self._inheriting(namespaces, method.container) if method.unit.rules.overrides_are_marked else []
        )
        found: list[Entry] = []
        for namespace in namespaces:
            alike = [entry for entry in namespace.members.get(declared.name, ()) if _can_override(entry, method)]
            if namespace in needs_override_keyword:
                if any(entry.declaration.profile == declared.profile and not entry.has(op.OVERRIDE) for entry in alike):
                    found = []  # This declares a new method, and the subclasses override that one instead.
                alike = [entry for entry in alike if entry.has(op.OVERRIDE)]
            elif found:
                break
            found = found or _matching(alike, method)
        return found

    def _inheriting(self, namespaces: list[Namespace], origin: Namespace) -> list[Namespace]:
        """Return the leading types that inherit from `origin` through a base class, and not as their own interface."""
        hierarchy = self._hierarchy

        def inherits(namespace: Namespace) -> bool:
            named = (
                base.namespace
                for base in hierarchy.bases(namespace)
                if base.namespace and base.namespace.has(op.INTERFACE)
            )
            return namespace is not origin and not any(origin in hierarchy.ancestry(each).namespaces for each in named)

        return list(takewhile(inherits, namespaces))

    def _implementing(self, family: LanguageFamily, interface: Namespace) -> list[Namespace]:
        """Return the types that have all of the interface's methods."""
        if not interface.has(op.INTERFACE):
            return []
        if family not in self._providers:
            table = self._providers[family] = {}
            for namespace in (each for each in family.types if not each.has(op.INTERFACE)):
                for method in self._methods(namespace):
                    table.setdefault(method, []).append(namespace)
        if interface not in self._implementers:
            wanted = self._methods(interface)
            rarest = min((self._providers[family].get(method, []) for method in sorted(wanted)), key=len, default=[])
            self._implementers[interface] = [namespace for namespace in rarest if wanted <= self._methods(namespace)]
        return self._implementers[interface]

    def _methods(self, namespace: Namespace) -> set[_Method]:
        return {
            (name, entry.declaration.profile)
            for each in self._hierarchy.ancestry(namespace).namespaces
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
    """Return the candidates with the method's parameter types, or else those that match none of its overloads.

    The second case is an override that fills in a type parameter.
    """
    declared = method.declaration
    if not alike:
        return []
    overloads = {entry.declaration.profile for entry in method.container.members.get(declared.name, ())}
    same = [entry for entry in alike if entry.declaration.profile == declared.profile]
    return same or [entry for entry in alike if entry.declaration.profile not in overloads]
