"""Finds what a name means where it is written: by itself in a scope, or after its owner."""

from collections.abc import Iterator

from exporter.binding.context import Context, Search
from exporter.binding.entries import declared_in
from exporter.binding.imports import by_name, by_wildcard, in_namespace
from exporter.binding.meanings import (
    AS_CALLEE,
    AS_MACRO,
    AS_TYPE,
    MISSING,
    PRESUMED,
    UNKNOWN,
    Is,
    Meaning,
    Wanted,
    instance_of,
)
from exporter.binding.members import in_type
from exporter.binding.spaces import Entry, Space, Unit
from exporter.languages.scoped import facts as op
from exporter.languages.scoped.facts import WILDCARD


def plain_name(search: Search, scope: int) -> Meaning:
    if found := next(in_sight(search, scope), None):
        return found
    unit, name, wanted = search.unit, search.name, search.wanted
    rules, family = unit.rules, unit.family
    provided = family.layout.root_name(unit.path, name)
    if provided.namespace is not None and wanted is not AS_MACRO:
        return Meaning(Is.SPACE, family.at(provided.namespace), via="import")
    is_member = wanted is AS_CALLEE and rules.implicit_self and name in rules.built_in_members
    if provided.external or is_member or name in rules.built_ins or name in rules.standard_roots:
        return Meaning(Is.SPACE, family.external(name))
    return _not_found(search, closed=rules.closed)


def in_sight(search: Search, scope: int) -> Iterator[Meaning]:
    """The meanings of a name, from the innermost scope outwards."""
    context, unit, rules = search.context, search.unit, search.unit.rules
    members_count = rules.implicit_self
    for number, entry in unit.scopes(scope):
        own = _type_of(context, entry)
        yield from _in_scope(search, number, None if entry.space is own else entry.space)
        if own is not None and members_count:
            receiver = self_of(context, unit, scope) if rules.types_are_objects else Meaning(Is.INSTANCE, own)
            if found := in_type(search, receiver._replace(space=own)):
                yield found._replace(via="receiver" if found.what is Is.FUNCTIONS else "scope")
            # The type around this one is another object, whose methods are out of reach.
            members_count = not (rules.types_are_objects and search.wanted is AS_CALLEE)
        if entry.declaration.owner and rules.outer_namespaces and entry.holder.parent:
            # What is defined outside its class sees what the class does.
            for outer in entry.holder.outwards():
                if found := in_namespace(search, outer):
                    yield found._replace(via="scope")
        if entry.kind == op.NAMESPACE and not rules.outer_namespaces:
            break
    else:
        yield from _in_scope(search, 0, unit.home)
    if found := in_namespace(search, unit.macro_space if search.wanted is AS_MACRO else unit.family.root):
        yield found._replace(via="scope")


def _in_scope(search: Search, scope: int, space: Space | None) -> Iterator[Meaning]:
    """The file's imports by name, the scope's declarations, other files' imports by name, and then all wildcards."""
    unit = search.unit
    yield from by_name(search, unit.imports.get((scope, search.name), ()))
    wildcards = unit.imports.get((scope, WILDCARD), [])
    if space is not None and (found := declared_in(search, space)):
        is_included = unit.rules.textual_includes and all(entry.unit is not unit for entry in found.entries)
        yield found._replace(via="import" if is_included else "scope")
    if space is not None and space.offers:
        search.visited.add(space)
        yield from by_name(search, [each for each in unit.offers(space, search.name) if each.unit is not unit])
        wildcards = wildcards + [each for each in unit.offers(space, WILDCARD) if each.unit is not unit]
    if wildcards:
        yield from by_wildcard(search, wildcards)


def member(context: Context, unit: Unit, owner: Meaning, name: str, wanted: Wanted) -> Meaning:
    space, rules = owner.space, unit.rules
    if owner.what is Is.PRESUMED or (owner.what is Is.MISSING and owner.through):
        return Meaning(owner.what, through=owner.through)
    if space is None or owner.what is Is.FUNCTIONS or rules.fits_all(space.name):
        return PRESUMED if wanted is AS_CALLEE and name in rules.built_in_members else UNKNOWN
    if name == rules.outer_word and space.parent is not None:
        return Meaning(Is.SPACE, space.parent)
    search = Search(context, unit, name, wanted)
    if not space.is_type:
        return _of_namespace(search, space)._replace(via="import", through=owner.through)
    if space.name in unit.family.specialised and owner.arguments:
        return UNKNOWN
    if found := in_type(search, owner):
        is_direct = owner.what is Is.SPACE or owner.via == "receiver"
        return found._replace(via="receiver" if is_direct else "flow", through=None)
    if space.external and owner.what is Is.INSTANCE:
        if space.name in rules.pointers and owner.arguments:
            inner = member(context, unit, instance_of(owner.arguments[0]), name, wanted)
            return inner if inner.entries else PRESUMED
        if space.name in rules.pointers or wanted is not AS_CALLEE or name in unit.family.added:
            return PRESUMED
    if space.external or (name in rules.built_in_members and wanted is AS_CALLEE):
        return Meaning(Is.SPACE, unit.family.external(name), through=owner.through)
    return _not_found(search, closed=rules.closed)


def _of_namespace(search: Search, space: Space) -> Meaning:
    unit = search.unit
    if found := in_namespace(search, space):
        return found
    if unit.is_standard(space) and not search.may_be_external:
        return Meaning(Is.SPACE, unit.family.external(search.name))
    return _not_found(search, closed=bool(space.members) and not unit.rules.open_namespaces)


def _not_found(search: Search, *, closed: bool) -> Meaning:
    if search.may_be_external:
        return PRESUMED
    return MISSING if closed and not search.may_be_unknown else UNKNOWN


def own_type(context: Context, unit: Unit, scope: int) -> Space | None:
    """The one that the code of the scope belongs to."""
    return next(filter(None, (_type_of(context, entry) for _, entry in unit.scopes(scope))), None)


def self_of(context: Context, unit: Unit, scope: int) -> Meaning:
    space = own_type(context, unit, scope)
    if space is None:
        return UNKNOWN
    _, innermost = next(unit.scopes(scope))
    is_static = innermost.has(op.STATIC) or innermost.kind in (op.TYPE, op.EXTENSION)
    return Meaning(Is.SPACE if is_static and unit.rules.types_are_objects else Is.INSTANCE, space, via="receiver")


def _type_of(context: Context, entry: Entry) -> Space | None:
    if entry.kind in (op.TYPE, op.EXTENSION):
        return entry.space
    if not entry.declaration.owner or entry.unit.rules.receiver_is_parameter:
        return None
    owner = context.meaning(entry.unit, entry.declaration.owner, AS_TYPE).space
    return owner if owner is not None and owner.is_type else None
