"""Follows imports: those of a scope, and those that a namespace offers to all its code."""

from collections.abc import Iterable, Iterator

from exporter.binding.context import Context, Search
from exporter.binding.entries import declared_in
from exporter.binding.meanings import AS_CALLEE, AS_IMPORTED, AS_TYPE, AS_VALUE, MISSING, UNKNOWN, Is, Meaning, Wanted
from exporter.binding.members import in_type
from exporter.binding.spaces import Offer, Space, Unit
from exporter.languages.scoped import facts as op
from exporter.languages.scoped.facts import WILDCARD, Import

_DEEPEST_WILDCARDS = 24
_MOST_WILDCARDS = 512


def imported(context: Context, unit: Unit, written: Import, wanted: Wanted) -> Meaning:
    """What the import names: by its path, or else by the project's layout."""
    found = context.meaning(unit, written.path, wanted) if written.path else UNKNOWN
    if found.entries or (found.space and not found.space.external):
        return found
    destination = unit.destination(written)
    if destination.namespace is not None:
        return Meaning(Is.SPACE, unit.family.at(destination.namespace))
    if destination.external:
        return found if found.space else Meaning(Is.SPACE, unit.family.external(_last_name(unit, written)))
    return found if found.space or found.what is Is.PRESUMED else MISSING


def in_namespace(search: Search, space: Space) -> Meaning | None:
    """What it declares, or else what it offers."""
    if space in search.visited:
        return None
    search.visited.add(space)
    return (
        declared_in(search, space)
        or next(by_name(search, search.unit.offers(space, search.name)), None)
        or next(by_wildcard(search, search.unit.offers(space, WILDCARD)), None)
    )


def by_name(search: Search, imports: Iterable[Offer]) -> Iterator[Meaning]:
    """From imports that bind the name. One that names something of an unwanted kind hides nothing."""
    context, wanted = search.context, search.wanted
    for importer, written in imports:
        if (written.only_callable and wanted in (AS_TYPE, AS_VALUE)) or context.is_resolving(importer, written):
            continue
        found = imported(context, importer, written, wanted)
        if found.what is not Is.MISSING or imported(context, importer, written, AS_IMPORTED).what is Is.MISSING:
            yield found._replace(via="import", through=written if importer is search.unit else None)


def by_wildcard(search: Search, imports: Iterable[Offer]) -> Iterator[Meaning]:
    """The functions that they bring come last, as overloads of one another."""
    functions: list[Meaning] = []
    for count, (importer, written) in enumerate(imports):
        if count == _MOST_WILDCARDS:
            search.give_up()
            return
        if search.context.is_resolving(importer, written):
            continue
        source = imported(search.context, importer, written, AS_TYPE)
        if found := _inside(search, source):
            found = found._replace(via="import", through=written if importer is search.unit else None)
            if found.what is Is.FUNCTIONS:
                functions.append(found)
            else:
                yield found
        elif source.space is None:
            search.may_be_unknown = True
        elif _may_supply(importer, written, source.space, search.wanted):
            search.may_be_external = True
    if functions:
        yield functions[0]._replace(entries=tuple(dict.fromkeys(e for each in functions for e in each.entries)))


def _inside(search: Search, source: Meaning) -> Meaning | None:
    context = search.context
    if source.space is None or source.space.external:
        return None
    if source.space.is_type:
        return in_type(search, source)
    if context.wildcard_depth >= _DEEPEST_WILDCARDS:
        search.give_up()
        return None
    context.wildcard_depth += 1
    found = in_namespace(search, source.space)
    context.wildcard_depth -= 1
    return found


def _may_supply(unit: Unit, written: Import, source: Space, wanted: Wanted) -> bool:
    """Whether a wildcard import brings names that we cannot list."""
    if written.only_types and wanted is AS_CALLEE:
        return False
    return (source.external or unit.is_standard(source)) and not unit.destination(written).standard


def _last_name(unit: Unit, written: Import) -> str:
    operation, _, name = unit.expressions[written.path]
    return str(name) if operation in (op.MEMBER, op.NAME) else written.specifier
