"""Resolves a name where it is written, either alone in a scope or as a member after its owner."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import WILDCARD
from coresample.resolve.declarations.context import Context, Search
from coresample.resolve.declarations.entries import declared_in
from coresample.resolve.declarations.imports import lookup_in_namespace, through_named_imports, through_wildcard_imports
from coresample.resolve.declarations.members import lookup_in_type
from coresample.resolve.declarations.namespaces import Entry, Namespace, Unit
from coresample.resolve.declarations.resolutions import (
    AS_CALLEE,
    AS_MACRO,
    AS_TYPE,
    AS_VALUE,
    MISSING,
    PRESUMED_EXTERNAL,
    UNKNOWN,
    Resolution,
    ResolutionKind,
    WantedKinds,
    instance_of,
)
from coresample.resolve.declarations.variants import join_variants


def resolve_name(search: Search, scope: int) -> Resolution:
    """Resolve an unqualified name to its innermost binding, or else to what the project or language provides."""
    if found := next(visible_bindings(search, scope), None):
        return found
    unit, name, wanted = search.unit, search.name, search.wanted
    rules, family = unit.rules, unit.family
    provided = family.layout.root_name(unit.path, name)
    if provided.namespace is not None and wanted is not AS_MACRO:
        return Resolution(ResolutionKind.NAMESPACE, family.at(provided.namespace), via="import")
    is_member = wanted is AS_CALLEE and rules.implicit_self and name in rules.built_in_members
    if provided.external or is_member or name in rules.built_ins or name in rules.standard_roots:
        return Resolution(ResolutionKind.NAMESPACE, family.external(name))
    return _given_to_macro(search, unit.enclosing_namespace(scope)) or _not_found(search, closed=rules.closed)


def visible_bindings(search: Search, scope: int) -> Iterator[Resolution]:
    """Yield the bindings of a name, from the innermost scope outwards."""
    context, unit, rules = search.context, search.unit, search.unit.rules
    members_visible = rules.implicit_self
    for number, entry in unit.scopes(scope):
        if entry.kind == op.NAMESPACE and rules.types_are_objects:
            continue  # The body of `class Admin::Users` does not see the constants of `Admin`.
        own = _type_of(context, entry)
        namespace = None if entry.namespace is own else entry.namespace
        if namespace is not None or number in unit.importing_scopes:
            yield from _in_scope(search, number, namespace)
        if own is not None and members_visible:
            yield from _implicit_member(search, scope, own)
            # Where types are objects, an outer type is a different object, so its methods are not visible.
            members_visible = not (rules.types_are_objects and search.wanted is AS_CALLEE)
        if entry.declaration.owner and rules.outer_namespaces and entry.container.parent:
            # A method that is defined outside its class sees the namespaces around the class.
            yield from _in_namespaces(search, entry.container.outwards())
        if entry.kind == op.NAMESPACE and not rules.outer_namespaces:
            break
    else:
        yield from _in_scope(search, 0, unit.home)
    yield from _in_namespaces(search, [unit.macro_namespace if search.wanted is AS_MACRO else unit.family.root])


def _implicit_member(search: Search, scope: int, own: Namespace) -> Iterator[Resolution]:
    """Look the name up as a member of the enclosing type `own`, written without `self` or `this`."""
    unit = search.unit
    receiver = (
        self_of(search.context, unit, scope)
        if unit.rules.types_are_objects
        else Resolution(ResolutionKind.INSTANCE, own)
    )
    if found := lookup_in_type(search, replace(receiver, namespace=own)):
        yield replace(found, via="receiver" if found.kind is ResolutionKind.FUNCTIONS else "scope")


def _in_namespaces(search: Search, namespaces: Iterable[Namespace]) -> Iterator[Resolution]:
    for namespace in namespaces:
        if found := lookup_in_namespace(search, namespace):
            yield replace(found, via="scope")


def _in_scope(search: Search, scope: int, namespace: Namespace | None) -> Iterator[Resolution]:
    """Yield the bindings of a name in one scope.

    The order is the file's named imports, the scope's declarations, other files' named imports, and wildcard imports.
    """
    unit = search.unit
    if named := unit.imports.get((scope, search.name)):
        yield from _with_alternatives(search, through_named_imports(search, named), namespace)
    wildcards = unit.wildcard_imports(scope)
    if namespace is not None and (found := declared_in(search, namespace)):
        is_included = unit.rules.textual_includes and all(entry.unit is not unit for entry in found.entries)
        yield replace(found, via="import" if is_included else "scope")
    if namespace is not None and namespace.shared_imports:
        search.visited.add(namespace)
        if shared := unit.shared_imports(namespace, search.name):
            yield from through_named_imports(search, [each for each in shared if each.unit is not unit])
        wildcards = wildcards + [each for each in unit.shared_imports(namespace, WILDCARD) if each.unit is not unit]
    if wildcards:
        yield from _with_alternatives(search, through_wildcard_imports(search, wildcards), None)


def _with_alternatives(
    search: Search, imported: Iterator[Resolution], namespace: Namespace | None
) -> Iterator[Resolution]:
    """Where imports can be conditional, join them into one binding, with what the namespace declares."""
    if search.unit.rules.conditional_imports and (alternatives := list(imported)):
        declared = declared_in(search, namespace) if namespace else None
        yield join_variants([*alternatives, declared] if declared else alternatives)
    yield from imported


def resolve_member(context: Context, unit: Unit, owner: Resolution, name: str, wanted: WantedKinds) -> Resolution:
    """Resolve `owner.name`."""
    namespace, rules = owner.namespace, unit.rules
    if owner.variants:
        owners = (replace(owner, namespace=each, variants=()) for each in (namespace, *owner.variants))
        return join_variants([resolve_member(context, unit, each, name, wanted) for each in owners])
    if owner.kind is ResolutionKind.PRESUMED_EXTERNAL or (owner.kind is ResolutionKind.MISSING and owner.through):
        return Resolution(owner.kind, through=owner.through)
    if namespace is None or owner.kind is ResolutionKind.FUNCTIONS or rules.fits_all(namespace.name):
        return PRESUMED_EXTERNAL if wanted is AS_CALLEE and name in rules.built_in_members else UNKNOWN
    if name == rules.outer_word and namespace.parent is not None:
        return Resolution(ResolutionKind.NAMESPACE, namespace.parent)
    search = Search(context, unit, name, wanted)
    if not namespace.is_type:
        return replace(_of_namespace(search, namespace), via="import", through=owner.through)
    return _of_type(search, owner, namespace)


def _of_type(search: Search, owner: Resolution, namespace: Namespace) -> Resolution:
    """Resolve a member of the type `namespace`. The owner is that type, or an instance of it."""
    context, unit, name, wanted, rules = search.context, search.unit, search.name, search.wanted, search.unit.rules
    if namespace.name in unit.family.specialised and owner.arguments:
        return UNKNOWN
    if found := lookup_in_type(search, owner):
        is_direct = owner.kind is ResolutionKind.NAMESPACE or owner.via == "receiver"
        return replace(found, via="receiver" if is_direct else "flow", through=None)
    if namespace.external and owner.kind is ResolutionKind.INSTANCE:
        if namespace.name in rules.pointers and owner.arguments:
            inner = resolve_member(context, unit, instance_of(owner.arguments[0]), name, wanted)
            return inner if inner.entries else PRESUMED_EXTERNAL
        if namespace.name in rules.pointers or wanted is not AS_CALLEE or name in unit.family.external_extensions:
            return PRESUMED_EXTERNAL
    if namespace.external or (name in rules.built_in_members and wanted is AS_CALLEE):
        return Resolution(ResolutionKind.NAMESPACE, unit.family.external(name), through=owner.through)
    return _not_found(search, closed=rules.closed)


def _of_namespace(search: Search, namespace: Namespace) -> Resolution:
    unit = search.unit
    if found := lookup_in_namespace(search, namespace):
        return found
    if (namespace.external or unit.is_standard(namespace)) and not search.may_be_external:
        return Resolution(ResolutionKind.NAMESPACE, unit.family.external(search.name))
    closed = bool(namespace.members) and not unit.rules.open_namespaces
    return _given_to_macro(search, namespace) or _not_found(search, closed=closed)


def _given_to_macro(search: Search, namespace: Namespace) -> Resolution | None:
    """Find the macro call that may declare a name which nothing else does. What the name stands for is unknown."""
    name = op.GIVEN_TO_MACRO + search.name
    if name not in search.unit.family.callable_names or search.may_be_external or search.wanted is AS_MACRO:
        return None
    return lookup_in_namespace(Search(search.context, search.unit, name, AS_VALUE), namespace)


def _not_found(search: Search, *, closed: bool) -> Resolution:
    if search.may_be_external:
        return PRESUMED_EXTERNAL
    return MISSING if closed and not search.may_be_unknown else UNKNOWN


def own_type(context: Context, unit: Unit, scope: int) -> Namespace | None:
    """Return the type that the scope's code belongs to, if any."""
    return next(filter(None, (_type_of(context, entry) for _, entry in unit.scopes(scope))), None)


def self_of(context: Context, unit: Unit, scope: int) -> Resolution:
    namespace = own_type(context, unit, scope)
    if namespace is None:
        return UNKNOWN
    _, innermost = next(unit.scopes(scope))
    is_static = innermost.has(op.STATIC) or innermost.kind in (op.TYPE, op.EXTENSION)
    return Resolution(
        ResolutionKind.NAMESPACE if is_static and unit.rules.types_are_objects else ResolutionKind.INSTANCE,
        namespace,
        via="receiver",
    )


def _type_of(context: Context, entry: Entry) -> Namespace | None:
    if entry.kind in (op.TYPE, op.EXTENSION):
        return entry.namespace
    if not entry.declaration.owner or entry.unit.rules.receiver_is_parameter:
        return None
    owner = context.resolve(entry.unit, entry.declaration.owner, AS_TYPE).namespace
    return owner if owner is not None and owner.is_type else None
