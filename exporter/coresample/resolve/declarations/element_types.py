"""Finds the type of what a collection, an optional value, a pointer or a tuple holds."""

from coresample.extract.languages.facts import scoped as op
from coresample.resolve.declarations.context import Context
from coresample.resolve.declarations.namespaces import Unit
from coresample.resolve.declarations.resolutions import (
    AS_TYPE,
    PRESUMED_EXTERNAL,
    UNKNOWN,
    Resolution,
    ResolutionKind,
    instance_of,
    value_only,
)


def element_type(context: Context, unit: Unit, collection: Resolution) -> Resolution:
    for entry in collection.namespace.entries if collection.namespace else ():
        if entry.kind == op.TYPE and entry.declaration.type:
            collection = context.resolve(entry.unit, entry.declaration.type, AS_TYPE)
    name = _external_name(collection)
    if not name or not collection.arguments:
        return PRESUMED_EXTERNAL if collection.kind is ResolutionKind.PRESUMED_EXTERNAL else UNKNOWN
    return instance_of(collection.arguments[0 if unit.rules.wraps(name) else -1])


def unwrapped(context: Context, unit: Unit, outer: Resolution) -> Resolution:
    """Unwrap an optional value or a pointer. If the language has no wrapper type, the type stays the same."""
    if unit.rules.wraps(_external_name(outer)):
        return element_type(context, unit, outer)
    return UNKNOWN if unit.rules.optionals and outer.kind is not ResolutionKind.PRESUMED_EXTERNAL else value_only(outer)


def assigned_part(unit: Unit, whole: Resolution, position: int) -> Resolution:
    """Return what the name at `position` receives when one value is assigned to several names."""
    if _external_name(whole) == op.TUPLE:
        return instance_of(whole.arguments[position]) if position < len(whole.arguments) else UNKNOWN
    takes_it_all = position == 0 and unit.rules.first_name_takes_value
    return value_only(whole) if takes_it_all or whole.kind is ResolutionKind.PRESUMED_EXTERNAL else UNKNOWN


def _external_name(resolution: Resolution) -> str:
    return resolution.namespace.name if resolution.namespace is not None and resolution.namespace.external else ""
