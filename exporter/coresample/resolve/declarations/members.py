"""Looks a name up among the members of a type and of its ancestors."""

from collections.abc import Sequence

from coresample.extract.languages.facts import scoped as op
from coresample.resolve.declarations.context import Search
from coresample.resolve.declarations.entries import members_named, resolve_entries, select_entries
from coresample.resolve.declarations.namespaces import Entry, Namespace
from coresample.resolve.declarations.resolutions import AS_CALLEE, AS_TYPE, Resolution, ResolutionKind


def lookup_in_type(search: Search, owner: Resolution) -> Resolution | None:
    """Look the name up in `owner`, which is a type or an instance of one."""
    assert owner.namespace
    rules, is_static = search.unit.rules, owner.kind is ResolutionKind.NAMESPACE
    functions: list[Entry] = []
    for namespace in _search_order(search, owner):
        entries = members_named(search, namespace)
        if rules.types_are_objects and entries:
            entries = _static_or_instance(entries, namespace, static=is_static)
        entries = select_entries(search, entries)
        if entries and entries[0].kind in (op.FUNCTION, op.CONSTRUCTOR):
            hidden = {_signature(entry) for entry in functions}
            functions += [entry for entry in entries if _signature(entry) not in hidden]
            if not rules.inherits_overloads:
                break
        elif entries and not functions:
            return resolve_entries(search, entries)
        elif not functions and search.wanted is not AS_CALLEE and search.name in namespace.children:
            return Resolution(ResolutionKind.NAMESPACE, namespace.children[search.name])
    if functions:
        exact = owner.exact or owner.inherited or (is_static and not rules.types_are_objects)
        return Resolution(ResolutionKind.FUNCTIONS, owner.namespace, tuple(functions), exact=exact)
    if search.wanted is not AS_TYPE:
        ancestry = search.context.hierarchy.ancestry(owner.namespace)
        search.may_be_external |= ancestry.external
        search.may_be_unknown |= ancestry.unknown
    return None


def _search_order(search: Search, owner: Resolution) -> list[Namespace]:
    """Return the types to search, in order."""
    assert owner.namespace
    hierarchy = search.context.hierarchy
    ancestry = hierarchy.ancestry(owner.namespace)
    is_method = owner.kind is ResolutionKind.INSTANCE and search.wanted is AS_CALLEE
    namespaces = ancestry.method_order if is_method else ancestry.namespaces
    if not owner.inherited:
        return namespaces
    namespaces = namespaces[namespaces.index(owner.namespace) + 1 :]
    if search.unit.rules.mixins_are_copied and namespaces and namespaces[0].has(op.MIXIN):
        parent = next((namespace for namespace in namespaces if not namespace.has(op.INTERFACE)), None)
        return hierarchy.ancestry(parent).namespaces if parent else []
    return namespaces


def _signature(function: Entry) -> object:
    """Return a key for the method's signature. A method hides the inherited methods that have the same key."""
    declared = function.declaration
    return tuple(declared.labels) if function.unit.rules.ordered_labels else (), declared.profile


def _static_or_instance(entries: Sequence[Entry], namespace: Namespace, *, static: bool) -> Sequence[Entry]:
    """Keep the static methods or the instance methods, as asked.

    A mixin's instance methods also count as static, because code that we do not run can make them so.
    """
    matching = [entry for entry in entries if entry.kind != op.FUNCTION or entry.has(op.STATIC) == static]
    return matching or (entries if static and namespace.has(op.INTERFACE) else ())
