"""What a collection, an optional value, a pointer or a tuple holds."""

from exporter.binding.context import Context
from exporter.binding.meanings import AS_TYPE, PRESUMED, UNKNOWN, Is, Meaning, instance_of, unnamed
from exporter.binding.spaces import Unit
from exporter.languages.scoped import facts as op


def element(context: Context, unit: Unit, collection: Meaning) -> Meaning:
    for entry in collection.space.entries if collection.space else ():
        if entry.kind == op.TYPE and entry.declaration.type:
            collection = context.meaning(entry.unit, entry.declaration.type, AS_TYPE)
    name = _external_name(collection)
    if not name or not collection.arguments:
        return PRESUMED if collection.what is Is.PRESUMED else UNKNOWN
    return instance_of(collection.arguments[0 if unit.rules.wraps(name) else -1])


def unwrapped(context: Context, unit: Unit, outer: Meaning) -> Meaning:
    """Where no type stands for "optional", to unwrap a value leaves its type as it is."""
    if unit.rules.wraps(_external_name(outer)):
        return element(context, unit, outer)
    return UNKNOWN if unit.rules.optionals and outer.what is not Is.PRESUMED else unnamed(outer)


def part(unit: Unit, whole: Meaning, position: int) -> Meaning:
    """What one of several names gets, when one value is assigned to them."""
    if _external_name(whole) == op.TUPLE:
        return instance_of(whole.arguments[position]) if position < len(whole.arguments) else UNKNOWN
    takes_it_all = position == 0 and unit.rules.first_name_takes_value
    return unnamed(whole) if takes_it_all or whole.what is Is.PRESUMED else UNKNOWN


def _external_name(meaning: Meaning) -> str:
    return meaning.space.name if meaning.space is not None and meaning.space.external else ""
