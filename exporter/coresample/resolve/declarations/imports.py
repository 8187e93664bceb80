"""Looks names up through imports: those of one scope, and those that a namespace shares with all its code."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import WILDCARD, Import
from coresample.resolve.declarations.context import Context, Search
from coresample.resolve.declarations.entries import declared_in
from coresample.resolve.declarations.members import lookup_in_type
from coresample.resolve.declarations.namespaces import FileImport, Namespace, Unit
from coresample.resolve.declarations.resolutions import (
    AS_CALLEE,
    AS_IMPORTED,
    AS_MACRO,
    AS_TYPE,
    AS_VALUE,
    MISSING,
    UNKNOWN,
    Resolution,
    ResolutionKind,
    WantedKinds,
)
from coresample.resolve.declarations.variants import is_module, join_variants

_MAX_WILDCARD_DEPTH = 24
_MAX_WILDCARDS = 512


def resolve_import(context: Context, unit: Unit, statement: Import, wanted: WantedKinds) -> Resolution:
    """Resolve what an import names, by its path or else by the project's layout."""
    found = context.resolve(unit, statement.path, wanted) if statement.path else UNKNOWN
    if found.entries or (found.namespace and not found.namespace.external):
        return found
    destination = unit.destination(statement)
    if destination.namespace is not None:
        return Resolution(ResolutionKind.NAMESPACE, unit.family.at(destination.namespace))
    if destination.external:
        return (
            found
            if found.namespace
            else Resolution(ResolutionKind.NAMESPACE, unit.family.external(_last_name(unit, statement)))
        )
    return found if found.namespace or found.kind is ResolutionKind.PRESUMED_EXTERNAL else MISSING


def lookup_in_namespace(search: Search, namespace: Namespace) -> Resolution | None:
    """Look the name up among the namespace's declarations, and then through its shared imports."""
    if namespace in search.visited:
        return None
    search.visited.add(namespace)
    if search.unit.rules.conditional_imports:
        imported = through_named_imports(search, search.unit.shared_imports(namespace, search.name))
        if found := [*filter(None, [declared_in(search, namespace)]), *imported]:
            return join_variants(found)
        found = list(through_wildcard_imports(search, search.unit.shared_imports(namespace, WILDCARD)))
        return join_variants(found) if found else None
    return (
        declared_in(search, namespace)
        or next(through_named_imports(search, search.unit.shared_imports(namespace, search.name)), None)
        or next(through_wildcard_imports(search, search.unit.shared_imports(namespace, WILDCARD)), None)
    )


def through_named_imports(search: Search, imports: Iterable[FileImport]) -> Iterator[Resolution]:
    """Yield what each import binds the name to. Skip an import of an unwanted kind, so that it hides nothing."""
    context, wanted = search.context, search.wanted
    for importer, statement in imports:
        if (statement.only_callable and wanted in (AS_TYPE, AS_VALUE)) or context.is_resolving(importer, statement):
            continue
        found = resolve_import(context, importer, statement, wanted)
        if importer.rules.conditional_imports and wanted in (AS_CALLEE, AS_MACRO) and is_module(found):
            continue
        if (
            found.kind is not ResolutionKind.MISSING
            or resolve_import(context, importer, statement, AS_IMPORTED).kind is ResolutionKind.MISSING
        ):
            yield replace(found, via="import", through=statement if importer is search.unit else None)


def through_wildcard_imports(search: Search, imports: Iterable[FileImport]) -> Iterator[Resolution]:
    """Yield what each wildcard import supplies. Their functions come last, merged into one set of overloads."""
    functions: list[Resolution] = []
    for count, (importer, statement) in enumerate(imports):
        if count == _MAX_WILDCARDS:
            search.give_up()
            return
        if search.context.is_resolving(importer, statement):
            continue
        source = resolve_import(search.context, importer, statement, AS_TYPE)
        if found := _inside(search, source):
            found = replace(found, via="import", through=statement if importer is search.unit else None)
            if found.kind is ResolutionKind.FUNCTIONS:
                functions.append(found)
            else:
                yield found
        elif source.namespace is None:
            search.may_be_unknown = True
        elif _may_supply(importer, statement, source.namespace, search.wanted):
            search.may_be_external = True
    if functions:
        yield replace(functions[0], entries=tuple(dict.fromkeys(e for each in functions for e in each.entries)))


def _inside(search: Search, source: Resolution) -> Resolution | None:
    context = search.context
    if source.namespace is None or (source.namespace.external and source.namespace.is_type):
        return None
    if source.namespace.is_type:
        return lookup_in_type(search, source)
    if context.wildcard_depth >= _MAX_WILDCARD_DEPTH:
        search.give_up()
        return None
    context.wildcard_depth += 1
    found = list(filter(None, [lookup_in_namespace(search, each) for each in (source.namespace, *source.variants)]))
    context.wildcard_depth -= 1
    return join_variants(found) if found else None


def _may_supply(unit: Unit, statement: Import, source: Namespace, wanted: WantedKinds) -> bool:
    """Return whether a wildcard import brings in names that we cannot list."""
    if statement.only_types and wanted is AS_CALLEE:
        return False
    return (source.external or unit.is_standard(source)) and not unit.destination(statement).standard


def _last_name(unit: Unit, statement: Import) -> str:
    operation, _, name = unit.expressions[statement.path]
    return str(name) if operation in (op.MEMBER, op.NAME) else statement.specifier
