"""Picks, from the declarations of a name in one place, those that are meant."""

from collections.abc import Sequence

from exporter.binding.context import Search
from exporter.binding.meanings import AS_CALLEE, AS_MACRO, AS_TYPE, UNKNOWN, Is, Meaning, Wanted, unnamed
from exporter.binding.spaces import Entry, Space, Unit
from exporter.languages.resolution import closest
from exporter.languages.scoped import facts as op

_FEW = 64
_MACRO_FIRST: Wanted = (*AS_MACRO, *AS_CALLEE)


def namesakes(search: Search, space: Space) -> Sequence[Entry]:
    """The members with the name. Where most files have one, such as a reopened module, only those that can be meant."""
    unit, entries = search.unit, space.members.get(search.name, ())
    if len(entries) <= _FEW:
        return entries
    by_path = space.members_by_path(search.name)
    if unit.rules.textual_includes:
        return [entry for path in unit.family.layout.reaching(unit.path, by_path) for entry in by_path[path]]
    own = by_path.get(unit.path)
    return own if own and own[0].kind == op.TYPE else entries


def meant(search: Search, entries: Sequence[Entry]) -> list[Entry]:
    """Those that the file can see, of the first wanted kind that has any. Of functions, all the overloads."""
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
    """Of the declarations of one thing, those of the file itself, or else of the closest folder."""
    return entries if len(entries) < 2 else closest(unit.path, entries, lambda entry: entry.unit.path)


def meaning_of(search: Search, entries: list[Entry]) -> Meaning:
    """Of declarations that `meant` gave."""
    first, named, meaning = entries[0], tuple(entries), search.context.meaning
    if first.kind in (op.FUNCTION, op.CONSTRUCTOR, op.MACRO_RULE):
        return Meaning(Is.FUNCTIONS, None, named)
    if first.kind == op.TYPE:
        return Meaning(Is.SPACE, first.space, named)
    if first.kind == op.VARIANT:
        return Meaning(Is.INSTANCE, first.holder, named)
    if first.has(op.RENAMING):
        found = meaning(first.unit, first.declaration.type, search.wanted)
        return found if found.what is Is.FUNCTIONS else unnamed(found)._replace(entries=named)
    wanted = AS_TYPE if first.kind == op.ALIAS else search.wanted
    held = {unnamed(meaning(entry.unit, entry.declaration.type, wanted)) for entry in entries}
    agreed = held.pop() if len(held) == 1 else UNKNOWN
    return (UNKNOWN if agreed.what is Is.MISSING else agreed)._replace(entries=named)


def declared_in(search: Search, space: Space) -> Meaning | None:
    """What the space itself declares under the name: neither what it imports nor what it inherits."""
    if entries := meant(search, namesakes(search, space)):
        return meaning_of(search, entries)
    child = space.children.get(search.name)
    if child is None or child.is_type or search.wanted in (AS_CALLEE, AS_MACRO):
        return None
    return Meaning(Is.SPACE, child, tuple(nearest(search.unit, child.symbols)))
