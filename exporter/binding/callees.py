"""Finds the methods that a receiver has without its type declaring or inheriting them."""

from typing import NamedTuple

from exporter.binding.context import Context, Search
from exporter.binding.lookup import in_sight
from exporter.binding.meanings import AS_CALLEE, AS_TYPE, PRESUMED, UNKNOWN, Is, Meaning
from exporter.binding.members import in_type
from exporter.binding.overloads import MOST_OVERLOADS
from exporter.binding.spaces import EXTENSION_MARK, Entry, Space, Unit
from exporter.languages.scoped import facts as op


def extension(context: Context, unit: Unit, scope: int, receiver: Meaning, name: str) -> Meaning | None:
    """The functions that are declared apart from the receiver's type, for it or for the nearest of its ancestors."""
    rules = unit.rules
    if rules.extensions == "attached":
        return None
    types = context.hierarchy.ancestry(receiver.space).spaces if receiver.space else []
    key = EXTENSION_MARK + name if rules.receiver_is_parameter else name
    if rules.extensions == "beside_type":
        packages = (space.parent for space in types if space.parent)
        offered = [Meaning(Is.FUNCTIONS, entries=tuple(package.members.get(key, ()))) for package in packages]
    else:
        offered = list(in_sight(Search(context, unit, key, AS_CALLEE), scope))
    if any(len(found.entries) > MOST_OVERLOADS for found in offered):
        context.bounded.add(unit)
        return UNKNOWN
    candidates = [
        _Candidate(found, entry, context.meaning(entry.unit, entry.declaration.owner, AS_TYPE).space)
        for found in offered
        for entry in found.entries
        if entry.kind == op.FUNCTION and entry.declaration.owner
    ]
    if not candidates:
        is_imported = any(found.through and found.space and found.space.external for found in offered)
        return PRESUMED if is_imported else None
    if types and (fitting := _fitting(unit, candidates, types)):
        entries = tuple(dict.fromkeys(each.entry for each in fitting))
        return fitting[0].found._replace(entries=entries, space=None, via="flow")
    # It may extend an external type that the receiver's inherits from.
    return UNKNOWN if receiver.via != "receiver" and any(space.external for space in types) else None


class _Candidate(NamedTuple):
    found: Meaning
    entry: Entry
    extended: Space | None


def _fitting(unit: Unit, candidates: list[_Candidate], types: list[Space]) -> list[_Candidate]:
    for space in types:
        if fitting := [each for each in candidates if each.extended is space]:
            return fitting
    return [each for each in candidates if each.extended is None or unit.rules.fits_all(each.extended.name)]


def left_to_heirs(context: Context, unit: Unit, receiver: Meaning, name: str) -> Meaning | None:
    """A method that a base class or a mixin calls on itself, if its heirs have just one."""
    is_self = receiver.via == "receiver" and receiver.what is Is.INSTANCE and not receiver.inherited
    if not (unit.rules.heirs_supply_methods and is_self and receiver.space):
        return None
    heirs = context.hierarchy.descendants(unit.family, receiver.space)
    found = (in_type(Search(context, unit, name, AS_CALLEE), Meaning(Is.INSTANCE, heir)) for heir in heirs)
    methods = {entry: None for each in found if each and each.what is Is.FUNCTIONS for entry in each.entries}
    return Meaning(Is.FUNCTIONS, entries=tuple(methods), via="receiver") if len(methods) == 1 else None
