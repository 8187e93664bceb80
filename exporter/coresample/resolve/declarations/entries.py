"""Selects, among one namespace's declarations of a name, those that a use of the name refers to."""

from collections.abc import Sequence

from msgspec.structs import replace

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.resolution import closest
from coresample.resolve.declarations.context import Search
from coresample.resolve.declarations.namespaces import Entry, Namespace, Unit
from coresample.resolve.declarations.resolutions import (
    AS_CALLEE,
    AS_MACRO,
    AS_TYPE,
    UNKNOWN,
    Resolution,
    ResolutionKind,
    WantedKinds,
    value_only,
)

_MAX_UNINDEXED_MEMBERS = 64
_MACRO_FIRST: WantedKinds = (*AS_MACRO, *AS_CALLEE)


def members_named(search: Search, namespace: Namespace) -> Sequence[Entry]:
    """Return the members with the searched name.

    If very many files declare it, as with a reopened module, return only those that this file can refer to.
    """
    unit, entries = search.unit, namespace.members.get(search.name, ())
    if len(entries) <= _MAX_UNINDEXED_MEMBERS:
        return entries
    by_path = namespace.members_by_path(search.name)
    if unit.rules.textual_includes:
        return [entry for path in unit.family.layout.reaching(unit.path, by_path) for entry in by_path[path]]
    own = by_path.get(unit.path)
    return own if own and own[0].kind == op.TYPE else entries


def select_entries(search: Search, entries: Sequence[Entry]) -> list[Entry]:
    """Return the entries that the file can see, of the first wanted kind that has any. All overloads are kept."""
    if not entries:
        return []
    unit, wanted = search.unit, search.wanted
    sees, sees_local = unit.family.layout.sees, unit.rules.textual_includes
    seen = [
        entry
        for entry in entries
        if entry.unit is unit or ((sees_local or not entry.has(op.LOCAL)) and sees(unit.path, entry.unit.path))
    ]
    for kinds in _MACRO_FIRST if wanted is AS_CALLEE and unit.rules.macros_hide_functions else wanted:
        if group := [entry for entry in seen if entry.kind in kinds]:
            return group if op.FUNCTION in kinds else nearest(unit, group)
    return []


def nearest(unit: Unit, entries: list[Entry]) -> list[Entry]:
    """Among several declarations of one thing, prefer those in the file itself, then the closest folder."""
    return entries if len(entries) < 2 else closest(unit.path, entries, lambda entry: entry.unit.path)


def resolve_entries(search: Search, entries: list[Entry]) -> Resolution:
    """Turn the entries that `select_entries` returned into a resolution."""
    first, named, resolve = entries[0], tuple(entries), search.context.resolve
    if first.kind in (op.FUNCTION, op.CONSTRUCTOR, op.MACRO_RULE):
        return Resolution(ResolutionKind.FUNCTIONS, None, named)
    if first.kind == op.TYPE:
        return Resolution(ResolutionKind.NAMESPACE, first.namespace, named)
    if first.kind == op.VARIANT:
        return Resolution(ResolutionKind.INSTANCE, first.container, named)
    if first.has(op.RENAMING):
        found = resolve(first.unit, first.declaration.type, search.wanted)
        return found if found.kind is ResolutionKind.FUNCTIONS else replace(value_only(found), entries=named)
    wanted = AS_TYPE if first.kind == op.ALIAS else search.wanted
    held = {value_only(resolve(entry.unit, entry.declaration.type, wanted)) for entry in entries}
    agreed = held.pop() if len(held) == 1 else UNKNOWN
    return replace(UNKNOWN if agreed.kind is ResolutionKind.MISSING else agreed, entries=named)


def declared_in(search: Search, namespace: Namespace) -> Resolution | None:
    """Look the name up among the namespace's own declarations, without what it imports or inherits."""
    if entries := select_entries(search, members_named(search, namespace)):
        return resolve_entries(search, entries)
    child = namespace.children.get(search.name)
    if child is not None and child.owners == frozenset() and search.wanted is not AS_CALLEE:
        return Resolution(ResolutionKind.NAMESPACE, child)  # No file defines it, and some add to it.
    if child is None or child.is_type or search.wanted in (AS_CALLEE, AS_MACRO):
        return None
    return Resolution(ResolutionKind.NAMESPACE, child, tuple(nearest(search.unit, child.symbols)))
