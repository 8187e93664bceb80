"""Finds a name among the members of a type and of its ancestors."""

from collections.abc import Sequence

from exporter.binding.context import Search
from exporter.binding.entries import meaning_of, meant, namesakes
from exporter.binding.meanings import AS_CALLEE, AS_TYPE, Is, Meaning
from exporter.binding.spaces import Entry, Space
from exporter.languages.scoped import facts as op


def in_type(search: Search, owner: Meaning) -> Meaning | None:
    """The owner is a type, or an instance of one."""
    assert owner.space
    rules, is_static = search.unit.rules, owner.what is Is.SPACE
    functions: list[Entry] = []
    for space in _searched(search, owner):
        entries = namesakes(search, space)
        if rules.types_are_objects and entries:
            entries = _on_this_side(entries, space, static=is_static)
        entries = meant(search, entries)
        if entries and entries[0].kind in (op.FUNCTION, op.CONSTRUCTOR):
            hidden = {_shape(entry) for entry in functions}
            functions += [entry for entry in entries if _shape(entry) not in hidden]
            if not rules.inherits_overloads:
                break
        elif entries and not functions:
            return meaning_of(search, entries)
        elif not functions and search.wanted is not AS_CALLEE and search.name in space.children:
            return Meaning(Is.SPACE, space.children[search.name])
    if functions:
        exact = owner.exact or owner.inherited or (is_static and not rules.types_are_objects)
        return Meaning(Is.FUNCTIONS, owner.space, tuple(functions), exact=exact)
    if search.wanted is not AS_TYPE:
        ancestry = search.context.hierarchy.ancestry(owner.space)
        search.may_be_external |= ancestry.external
        search.may_be_unknown |= ancestry.unknown
    return None


def _searched(search: Search, owner: Meaning) -> list[Space]:
    assert owner.space
    hierarchy = search.context.hierarchy
    ancestry = hierarchy.ancestry(owner.space)
    is_method = owner.what is Is.INSTANCE and search.wanted is AS_CALLEE
    spaces = ancestry.method_order if is_method else ancestry.spaces
    if not owner.inherited:
        return spaces
    spaces = spaces[spaces.index(owner.space) + 1 :]
    if search.unit.rules.mixins_are_copied and spaces and spaces[0].has(op.MIXIN):
        parent = next((space for space in spaces if not space.has(op.INTERFACE)), None)
        return hierarchy.ancestry(parent).spaces if parent else []
    return spaces


def _shape(function: Entry) -> object:
    """A method hides the inherited ones of its shape."""
    declared = function.declaration
    return tuple(declared.labels) if function.unit.rules.ordered_labels else (), declared.profile


def _on_this_side(entries: Sequence[Entry], space: Space, *, static: bool) -> Sequence[Entry]:
    """A mixin's methods may be made its own, or those of a class, by code that we do not run."""
    matching = [entry for entry in entries if entry.kind != op.FUNCTION or entry.has(op.STATIC) == static]
    return matching or (entries if static and space.has(op.INTERFACE) else ())
