"""Finds the methods that can be called on a receiver although its type neither declares nor inherits them."""

from typing import NamedTuple

from msgspec.structs import replace

from coresample.extract.languages.facts import scoped as op
from coresample.resolve.declarations.context import Context, Search
from coresample.resolve.declarations.lookup import visible_bindings
from coresample.resolve.declarations.members import lookup_in_type
from coresample.resolve.declarations.namespaces import EXTENSION_MARK, Entry, Namespace, Unit
from coresample.resolve.declarations.overloads import MAX_OVERLOADS
from coresample.resolve.declarations.resolutions import (
    AS_CALLEE,
    AS_TYPE,
    PRESUMED_EXTERNAL,
    UNKNOWN,
    Resolution,
    ResolutionKind,
)

_MAX_FOLLOWING = 48


def find_extension(context: Context, unit: Unit, scope: int, receiver: Resolution, name: str) -> Resolution | None:
    """Find the extension functions for the receiver's type, or for its nearest ancestor that has any."""
    if unit.rules.extensions == "attached":
        return None
    types = context.hierarchy.ancestry(receiver.namespace).namespaces if receiver.namespace else []
    visible = _visible_extensions(context, unit, scope, types, name)
    if any(len(found.entries) > MAX_OVERLOADS for found in visible):
        context.limited_units.add(unit)
        return UNKNOWN
    candidates = [
        _Candidate(found, entry, context.resolve(entry.unit, entry.declaration.owner, AS_TYPE).namespace)
        for found in visible
        for entry in found.entries
        if entry.kind == op.FUNCTION and entry.declaration.owner
    ]
    if not candidates:
        is_imported = any(found.through and found.namespace and found.namespace.external for found in visible)
        return PRESUMED_EXTERNAL if is_imported else None
    if types and (fitting := _fitting(unit, candidates, types)):
        entries = tuple(dict.fromkeys(each.entry for each in fitting))
        return replace(fitting[0].found, entries=entries, namespace=None, via="flow")
    # A candidate may extend an external type from which the receiver's type inherits.
    return UNKNOWN if receiver.via != "receiver" and any(namespace.external for namespace in types) else None


def _visible_extensions(
    context: Context, unit: Unit, scope: int, types: list[Namespace], name: str
) -> list[Resolution]:
    """Look the name up where the language keeps extensions: in the packages of the receiver's types, or in scope."""
    key = EXTENSION_MARK + name if unit.rules.receiver_is_parameter else name
    if unit.rules.extensions == "beside_type":
        packages = (namespace.parent for namespace in types if namespace.parent)
        return [
            Resolution(ResolutionKind.FUNCTIONS, entries=tuple(package.members.get(key, ()))) for package in packages
        ]
    return list(visible_bindings(Search(context, unit, key, AS_CALLEE), scope))


class _Candidate(NamedTuple):
    found: Resolution
    entry: Entry
    extended: Namespace | None


def _fitting(unit: Unit, candidates: list[_Candidate], types: list[Namespace]) -> list[_Candidate]:
    for namespace in types:
        if fitting := [each for each in candidates if each.extended is namespace]:
            return fitting
    return [each for each in candidates if each.extended is None or unit.rules.fits_all(each.extended.name)]


def supplied_by_subclass(context: Context, unit: Unit, receiver: Resolution, name: str) -> Resolution | None:
    """Resolve a method that a base class or mixin calls on itself, if its subclasses have exactly one such method."""
    is_self = receiver.via == "receiver" and receiver.kind is ResolutionKind.INSTANCE and not receiver.inherited
    if not (unit.rules.subclasses_supply_methods and is_self and receiver.namespace):
        return None
    subclasses = context.hierarchy.descendants(unit.family, receiver.namespace)
    found = (
        lookup_in_type(Search(context, unit, name, AS_CALLEE), Resolution(ResolutionKind.INSTANCE, subclass))
        for subclass in subclasses
    )
    methods = {
        entry: None for each in found if each and each.kind is ResolutionKind.FUNCTIONS for entry in each.entries
    }
    return Resolution(ResolutionKind.FUNCTIONS, entries=tuple(methods), via="receiver") if len(methods) == 1 else None


def next_after_mixin(context: Context, unit: Unit, owner: Resolution, name: str) -> Resolution | None:
    """Resolve `super` in a mixin's method, which runs the next method in each class that has the mixin."""
    mixin, hierarchy = owner.namespace, context.hierarchy
    if not (unit.rules.linearises_mixins and owner.inherited and mixin and mixin.has(op.MIXIN)):
        return None
    methods: dict[Entry, None] = {}
    for user in hierarchy.descendants(unit.family, mixin) if owner.kind is ResolutionKind.INSTANCE else ():
        order = hierarchy.ancestry(user).method_order
        if mixin in order and not user.has(op.MIXIN):
            following = (_instance_methods(unit, each, name) for each in order[order.index(mixin) + 1 :])
            methods |= dict.fromkeys(next(filter(None, following), ()))
    if not 0 < len(methods) <= _MAX_FOLLOWING:
        return None
    return Resolution(ResolutionKind.FUNCTIONS, entries=tuple(methods), via="receiver")


def _instance_methods(unit: Unit, namespace: Namespace, name: str) -> list[Entry]:
    return [
        entry
        for entry in namespace.members.get(name, ())
        if entry.kind in (op.FUNCTION, op.CONSTRUCTOR)
        and not entry.has(op.STATIC)
        and unit.family.layout.sees(unit.path, entry.unit.path)
    ]
