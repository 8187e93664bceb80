"""Decides which files define a type, in the languages where any file can add to one.

A use of the type's name depends only on the files that define it. A file that reopens the type is used only for the
members that it adds. A type that the repository only reopens is external.
"""

from collections import Counter
from collections.abc import Iterable

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.scoped.layout import Home, Opening
from coresample.resolve.declarations.context import MAX_DEPTH, Context
from coresample.resolve.declarations.namespaces import Entry, LanguageFamily, Namespace, Unit
from coresample.resolve.declarations.resolutions import AS_CALLEE, AS_TYPE, AS_VALUE, Resolution, WantedKinds

_HOLDERS = (op.TYPE, op.NAMESPACE)


def assign_owners(family: LanguageFamily) -> None:
    with_members = {
        unit.entries[declaration.scope - 1]
        for unit in family.units
        for declaration in unit.names.declarations
        if declaration.scope and declaration.kind not in _HOLDERS
    }
    pending: list[tuple[Home, Namespace, bool]] = [((), family.root, False)]
    while pending:
        home, parent, in_outside = pending.pop()
        for name, namespace in parent.children.items():
            openings = [
                Opening(entry.unit.path, entry.has(op.DERIVED), entry in with_members or bool(entry.declaration.bases))
                for entry in namespace.entries
                if entry.kind == op.TYPE
            ]
            owners = family.layout.owners((*home, name), openings, in_outside=in_outside)
            if namespace.is_type:
                _keep_owners(family, parent, namespace, owners)
            else:
                namespace.external = family.layout.is_outside_namespace((*home, name))
            if len(home) < MAX_DEPTH:
                pending.append(((*home, name), namespace, owners is None))


def _keep_owners(family: LanguageFamily, parent: Namespace, namespace: Namespace, owners: Iterable[str] | None) -> None:
    """Leave only the defining declarations under the type's name."""
    name = namespace.name
    paths = namespace.owners = frozenset(owners or ())
    named = parent.members.get(name, ())
    parent.members[name] = [each for each in named if each.namespace is not namespace or each.unit.path in paths]
    if owners is None:
        family.make_external(namespace)


def is_added(unit: Unit, found: Resolution) -> bool:
    """Return whether a name leads to a member that a file adds to a type which it does not define."""
    return unit.rules.reopens_types and any(map(_is_added, found.entries))


def _is_added(entry: Entry) -> bool:
    container = entry.container
    return container.external or (container.owners is not None and entry.unit.path not in container.owners)


def mere_qualifiers(context: Context, unit: Unit) -> Counter[tuple[int, int]]:
    """Count, by expression and user, the uses of a type that only lead on to an added member, as in `Shop::Cart`."""
    counts = Counter[tuple[int, int]]()

    def count(expression: int, wanted: WantedKinds, user: int, times: int) -> None:
        operation, first, _ = unit.expressions[expression]
        if operation == op.AS_TYPE:
            count(first, AS_TYPE, user, times)
        elif operation == op.MEMBER:
            found = context.resolve(unit, expression, wanted)
            is_ownerless = not found.entries and found.namespace is not None and found.namespace.parent is not None
            if is_ownerless or is_added(unit, found):
                counts[first, user] += times

    if unit.rules.types_are_objects:
        for expression, user, _, times in unit.names.uses:
            count(expression, AS_VALUE, user, times)
        for _, caller, index in unit.names.sites:
            count(unit.names.calls[index].callee, AS_CALLEE, caller, 1)
    return counts
