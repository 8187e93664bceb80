"""Finds the declarations that a name means: in a scope, in a namespace, or in a type."""

from collections.abc import Iterable, Iterator

from exporter.binding.hierarchy import Hierarchy
from exporter.binding.meanings import (
    AS_CALLEE,
    AS_MACRO,
    AS_TYPE,
    AS_VALUE,
    MISSING,
    PRESUMED,
    UNKNOWN,
    Is,
    Meaning,
    Wanted,
    unnamed,
)
from exporter.binding.spaces import Entry, Space, Unit
from exporter.languages.resolution import closest
from exporter.languages.scoped import facts as op
from exporter.languages.scoped.facts import WILDCARD, Import
from exporter.languages.scoped.layout import Destination

_DEEPEST_WILDCARDS = 24


class Doubts:
    """What was passed over during one search, and could have had the name."""

    def __init__(self) -> None:
        self.external = False
        self.unknown = False
        self.seen: set[Space] = set()


class Lookup:
    def __init__(self) -> None:
        self.hierarchy = Hierarchy(lambda unit, expression: self.meaning(unit, expression, AS_TYPE))
        self._destinations: dict[int, Destination] = {}
        self._wildcard_depth = 0
        self.bounded: set[Unit] = set()

    def meaning(self, unit: Unit, expression: int, wanted: Wanted) -> Meaning:
        raise NotImplementedError

    def destination(self, unit: Unit, written: Import) -> Destination:
        found = self._destinations.get(id(written))
        if found is None:
            found = self._destinations[id(written)] = unit.family.layout.locate(unit.path, written)
        return found

    def imported(self, unit: Unit, written: Import, wanted: Wanted) -> Meaning:
        found = self.meaning(unit, written.path, wanted) if written.path else UNKNOWN
        if found.entries or (found.space and not found.space.external):
            return found
        destination = self.destination(unit, written)
        if destination.namespace is not None:
            return Meaning(Is.SPACE, unit.family.at(destination.namespace))
        if destination.external:
            return found if found.space else Meaning(Is.SPACE, unit.family.external(_last_name(unit, written)))
        return found if found.space or found.what is Is.PRESUMED else MISSING

    def own_type(self, unit: Unit, scope: int) -> Space | None:
        return next(filter(None, (self._type_of(entry) for _, entry in unit.scopes(scope))), None)

    def name(self, unit: Unit, scope: int, name: str, wanted: Wanted) -> Meaning:
        doubts, rules, family = Doubts(), unit.rules, unit.family
        found = next(self.in_sight(unit, scope, name, wanted, doubts), None)
        if found is not None:
            return found
        provided = family.layout.root_name(unit.path, name)
        if provided.namespace is not None and wanted is not AS_MACRO:
            return Meaning(Is.SPACE, family.at(provided.namespace), via="import")
        if provided.external or name in rules.built_ins or name in rules.standard_roots:
            return Meaning(Is.SPACE, family.external(name))
        if wanted is AS_CALLEE and rules.implicit_self and name in rules.built_in_members:
            return Meaning(Is.SPACE, family.external(name))
        if doubts.external:
            return PRESUMED
        return MISSING if rules.closed and not doubts.unknown else UNKNOWN

    def in_sight(self, unit: Unit, scope: int, name: str, wanted: Wanted, doubts: Doubts) -> Iterator[Meaning]:
        """The meanings of a name, from the innermost scope outwards."""
        rules, members_count = unit.rules, unit.rules.implicit_self
        for number, entry in unit.scopes(scope):
            own_type = self._type_of(entry)
            yield from self._in_scope(
                unit, number, None if entry.space is own_type else entry.space, name, wanted, doubts
            )
            if own_type is not None and members_count:
                receiver = self.self_of(unit, scope) if rules.dynamic else Meaning(Is.INSTANCE, own_type)
                if found := self.in_type(unit, receiver._replace(space=own_type), name, wanted, doubts):
                    yield found._replace(via="receiver" if found.what is Is.FUNCTIONS else "scope")
                members_count = not (rules.dynamic and wanted is AS_CALLEE)
            if entry.declaration.owner and rules.outer_namespaces and entry.holder.parent:
                # What is defined outside its class sees what the class does.
                for outer in entry.holder.outwards():
                    if found := self.in_namespace(unit, outer, name, wanted, doubts):
                        yield found._replace(via="scope")
            if entry.kind == op.NAMESPACE and not rules.outer_namespaces:
                break
        else:
            yield from self._in_scope(unit, 0, unit.home, name, wanted, doubts)
        # A macro can be called all over its crate.
        outermost = unit.home.outermost() if wanted is AS_MACRO else unit.family.root
        if found := self.in_namespace(unit, outermost, name, wanted, doubts):
            yield found._replace(via="scope")

    def self_of(self, unit: Unit, scope: int) -> Meaning:
        space = self.own_type(unit, scope)
        if space is None:
            return UNKNOWN
        _, innermost = next(unit.scopes(scope))
        is_type = unit.rules.dynamic and (innermost.has(op.STATIC) or innermost.kind in (op.TYPE, op.EXTENSION))
        return Meaning(Is.SPACE if is_type else Is.INSTANCE, space, via="receiver")

    def in_namespace(self, unit: Unit, space: Space, name: str, wanted: Wanted, doubts: Doubts) -> Meaning | None:
        if space in doubts.seen:
            return None
        doubts.seen.add(space)
        return self._declared_in(unit, space, name, wanted) or next(
            self._brought(
                unit, self._offers(unit, space, name), self._offers(unit, space, WILDCARD), name, wanted, doubts
            ),
            None,
        )

    def in_type(self, unit: Unit, owner: Meaning, name: str, wanted: Wanted, doubts: Doubts) -> Meaning | None:
        assert owner.space
        ancestry, rules = self.hierarchy.ancestry(owner.space), unit.rules
        functions: list[Entry] = []
        spaces = ancestry.spaces[owner.inherited :]
        if owner.inherited and not rules.dynamic and spaces and spaces[0].has(op.MIXIN):
            # A trait is copied into its class, so `parent::` passes over it.
            parent = next((space for space in spaces if not space.has(op.INTERFACE)), None)
            spaces = self.hierarchy.ancestry(parent).spaces if parent else []
        for space in spaces:
            entries = space.members.get(name, ())
            if rules.dynamic and entries:
                entries = _on_this_side(entries, space, static=owner.what is Is.SPACE)
            chosen = self._chosen(unit, entries, wanted)
            if chosen and chosen[0].kind in (op.FUNCTION, op.CONSTRUCTOR):
                hidden = {_shape(entry) for entry in functions}
                functions += [entry for entry in chosen if _shape(entry) not in hidden]
                if not rules.inherits_overloads:
                    break
            elif chosen and not functions:
                return self.of_entries(chosen, wanted)
            elif not functions and wanted is not AS_CALLEE and name in space.children:
                return Meaning(Is.SPACE, space.children[name])
        if functions:
            exact = owner.exact or owner.inherited or (owner.what is Is.SPACE and not rules.dynamic)
            return Meaning(Is.FUNCTIONS, owner.space, tuple(functions), exact=exact)
        if wanted is not AS_TYPE:
            doubts.external |= ancestry.external
            doubts.unknown |= ancestry.unknown
        return None

    def of_entries(self, entries: list[Entry], wanted: Wanted) -> Meaning:
        first, named = entries[0], tuple(entries)
        if first.kind in (op.FUNCTION, op.CONSTRUCTOR, op.MACRO_RULE):
            return Meaning(Is.FUNCTIONS, None, named)
        if first.kind == op.TYPE:
            return Meaning(Is.SPACE, first.space, named)
        if first.kind == op.VARIANT:
            return Meaning(Is.INSTANCE, first.holder, named)
        if first.has(op.RENAMING):
            found = self.meaning(first.unit, first.declaration.type, wanted)
            return found if found.what is Is.FUNCTIONS else unnamed(found)._replace(entries=named)
        seek = AS_TYPE if first.kind == op.ALIAS else wanted
        held = {unnamed(self.meaning(entry.unit, entry.declaration.type, seek)) for entry in entries}
        agreed = held.pop() if len(held) == 1 else UNKNOWN
        return (UNKNOWN if agreed.what is Is.MISSING else agreed)._replace(entries=named)

    def _type_of(self, entry: Entry) -> Space | None:
        if entry.kind in (op.TYPE, op.EXTENSION):
            return entry.space
        if not entry.declaration.owner or entry.unit.rules.receiver_is_parameter:
            return None
        owner = self.meaning(entry.unit, entry.declaration.owner, AS_TYPE).space
        return owner if owner is not None and owner.is_type else None

    def _in_scope(
        self, unit: Unit, scope: int, space: Space | None, name: str, wanted: Wanted, doubts: Doubts
    ) -> Iterator[Meaning]:
        named, wildcards = ([(unit, each) for each in unit.imports.get((scope, key), ())] for key in (name, WILDCARD))
        yield from self._brought(unit, named, (), name, wanted, doubts)
        if space is not None and (found := self._declared_in(unit, space, name, wanted)):
            is_near = not unit.rules.includes or any(entry.unit is unit for entry in found.entries)
            yield found._replace(via="scope" if is_near else "import")
        if space is not None and space.offers:
            doubts.seen.add(space)
            named = [each for each in self._offers(unit, space, name) if each[0] is not unit]
            wildcards += [each for each in self._offers(unit, space, WILDCARD) if each[0] is not unit]
            yield from self._brought(unit, named, (), name, wanted, doubts)
        yield from self._brought(unit, (), wildcards, name, wanted, doubts)

    def _brought(
        self,
        unit: Unit,
        named: Iterable[tuple[Unit, Import]],
        wildcards: Iterable[tuple[Unit, Import]],
        name: str,
        wanted: Wanted,
        doubts: Doubts,
    ) -> Iterator[Meaning]:
        for importer, written in named:
            # `use anyhow::anyhow` names a macro, and leaves the crate's name as it was.
            is_namesake = wanted in (AS_TYPE, AS_VALUE) and written.specifier.startswith(f"{name}::")
            if is_namesake or self.is_resolving(importer, written):
                continue
            found = self.imported(importer, written, wanted)
            if found.what is not Is.MISSING or not self.exists(importer, written):
                yield found._replace(via="import", through=written if importer is unit else None)
        functions: list[Meaning] = []
        for importer, written in wildcards:
            if self.is_resolving(importer, written):
                continue
            source = self.imported(importer, written, AS_TYPE)
            supplied = self._from_wildcard(unit, source, name, wanted, doubts)
            if supplied is not None:
                supplied = supplied._replace(via="import", through=written if importer is unit else None)
                if supplied.what is not Is.FUNCTIONS:
                    yield supplied
                else:
                    functions.append(supplied)
            elif self._may_supply(importer, written, source, wanted):
                doubts.external = True
            else:
                doubts.unknown |= source.space is None
        if functions:
            yield functions[0]._replace(entries=tuple(dict.fromkeys(e for each in functions for e in each.entries)))

    def is_resolving(self, unit: Unit, written: Import) -> bool:
        """Neither an import's own path nor the start of that path leads through the import."""
        raise NotImplementedError

    def exists(self, unit: Unit, written: Import) -> bool:
        """It names something, if not of the kind that is wanted."""
        raise NotImplementedError

    def _from_wildcard(self, unit: Unit, source: Meaning, name: str, wanted: Wanted, doubts: Doubts) -> Meaning | None:
        if source.space is None or source.space.external:
            return None
        if source.space.is_type:
            return self.in_type(unit, source, name, wanted, doubts)
        if self._wildcard_depth >= _DEEPEST_WILDCARDS:
            self.bounded.add(unit)
            doubts.unknown = True
            return None
        self._wildcard_depth += 1
        found = self.in_namespace(unit, source.space, name, wanted, doubts)
        self._wildcard_depth -= 1
        return found

    def _may_supply(self, unit: Unit, written: Import, source: Meaning, wanted: Wanted) -> bool:
        if source.space is None or (written.only_types and wanted is AS_CALLEE):
            return False
        is_external = source.space.external or is_standard(unit, source.space)
        return is_external and not self.destination(unit, written).standard

    def _offers(self, unit: Unit, space: Space, name: str) -> list[tuple[Unit, Import]]:
        reach = unit.family.layout.offers_reach
        return [offer for offer in space.offers.get(name, ()) if reach(unit.path, offer[0].path)]

    def _declared_in(self, unit: Unit, space: Space, name: str, wanted: Wanted) -> Meaning | None:
        if chosen := self._chosen(unit, space.members.get(name, ()), wanted):
            return self.of_entries(chosen, wanted)
        child = space.children.get(name)
        if child is None or child.is_type or wanted in (AS_CALLEE, AS_MACRO):
            return None
        return Meaning(Is.SPACE, child, tuple(nearest(unit, [e for e in child.entries if e.declaration.place >= 0])))

    def _chosen(self, unit: Unit, entries: Iterable[Entry], wanted: Wanted) -> list[Entry]:
        if not entries:
            return []
        sees, includes = unit.family.layout.sees, unit.rules.includes
        seen = [
            entry
            for entry in entries
            if entry.unit is unit or ((includes or not entry.has(op.LOCAL)) and sees(unit.path, entry.unit.path))
        ]
        # Where a macro is called as a function is, it comes first.
        for kinds in (*AS_MACRO, *wanted) if includes and wanted is AS_CALLEE else wanted:
            if group := [entry for entry in seen if entry.kind in kinds]:
                return group if op.FUNCTION in kinds else nearest(unit, group)
        return []


def nearest(unit: Unit, entries: list[Entry]) -> list[Entry]:
    """Of the declarations of one thing, those of the file itself, or else of the closest folder."""
    return entries if len(entries) < 2 else closest(unit.path, entries, lambda entry: entry.unit.path)


def is_standard(unit: Unit, space: Space) -> bool:
    return space.outermost().name in unit.rules.standard_roots


def _shape(entry: Entry) -> object:
    return tuple(entry.declaration.labels) if entry.unit.rules.ordered_labels else (), entry.declaration.profile


def _on_this_side(entries: Iterable[Entry], space: Space, *, static: bool) -> list[Entry]:
    """A module's methods may be made its own, or those of a class, by code that we do not run."""
    matching = [entry for entry in entries if entry.kind != op.FUNCTION or entry.has(op.STATIC) == static]
    return matching or (list(entries) if static and space.has(op.INTERFACE) else [])


def _last_name(unit: Unit, written: Import) -> str:
    operation, _, name = unit.expressions[written.path]
    return str(name) if operation in (op.MEMBER, op.NAME) else written.specifier
