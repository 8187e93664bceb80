"""The namespaces and types of all files, joined by name."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from exporter.languages.scoped import facts as op
from exporter.languages.scoped.facts import WILDCARD, Declaration, Expression, Import, Names
from exporter.languages.scoped.layout import Destination, Home, Layout
from exporter.languages.scoped.rules import Rules

EXTENSION_MARK = "."
"""Before the name of a function that is called as a member of its `owner`."""


class Offer(NamedTuple):
    """An import, and the file that makes it."""

    unit: "Unit"
    written: Import


@dataclass(slots=True, eq=False)
class Entry:
    """A declaration, and where it stands."""

    unit: "Unit"
    declaration: Declaration
    holder: "Space"
    space: "Space | None" = None
    """The one that it opens or adds to."""

    @property
    def kind(self) -> int:
        return self.declaration.kind

    def has(self, flag: int) -> bool:
        return bool(self.declaration.flags & flag)


@dataclass(slots=True, eq=False)
class Space:
    name: str
    parent: "Space | None" = None
    is_type: bool = False
    external: bool = False
    entries: list[Entry] = field(default_factory=list)
    """Its own declarations, and its extensions."""
    symbols: list[Entry] = field(default_factory=list)
    """Those of them that are symbols. Every file of a package opens it again, and makes none."""
    flags: int = 0
    """Of all its entries."""
    inheriting: list[Entry] = field(default_factory=list)
    """Those of them that name bases."""
    is_declared: bool = False
    """It is a type that the tree declares, and does not merely add to."""
    members: dict[str, list[Entry]] = field(default_factory=dict)
    children: dict[str, "Space"] = field(default_factory=dict)
    constructors: list[Entry] = field(default_factory=list)
    offers: dict[str, dict[str, list[Offer]]] = field(default_factory=dict)
    """The imports that hold for all its code, by the name that they bind and by the path of their file."""
    _by_path: dict[str, tuple[int, dict[str, list[Entry]]]] = field(default_factory=dict)

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.flags |= entry.declaration.flags
        if entry.declaration.place != op.NO_SYMBOL:
            self.symbols.append(entry)
        if entry.declaration.bases:
            self.inheriting.append(entry)
        self.is_declared |= entry.kind == op.TYPE

    def members_by_path(self, name: str) -> dict[str, list[Entry]]:
        """Members may still be added between two calls."""
        counted, by_path = self._by_path.get(name, (0, {}))
        for entry in self.members[name][counted:]:
            by_path.setdefault(entry.unit.path, []).append(entry)
        self._by_path[name] = len(self.members[name]), by_path
        return by_path

    def child(self, name: str) -> "Space":
        if name not in self.children:
            self.children[name] = Space(name, self)
        return self.children[name]

    def outwards(self) -> Iterator["Space"]:
        space: Space | None = self
        while space is not None:
            yield space
            space = space.parent

    def outermost(self) -> "Space":
        """The one around it that lies directly in the root."""
        return [*self.outwards()][-2:][0]

    def has(self, flag: int) -> bool:
        return bool(self.flags & flag)


class Family:
    """The files that can name one another."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.root = Space("")
        self.units: list[Unit] = []
        self.types: list[Space] = []
        self.callable_names: set[str] = set()
        self.added: set[str] = set()
        """The names of the functions that the tree adds to external types, whose heirs are not known."""
        self.specialised: set[str] = set()
        """The names of the templates that differ for some arguments."""
        self.files: dict[Space, list[str]] = {}
        """Those whose top-level code is in each namespace."""
        self._externals: dict[str, Space] = {}

    def at(self, home: Home) -> Space:
        space = self.root
        for name in home:
            space = space.child(name)
        return space

    def external(self, name: str) -> Space:
        """External things are known by their last name alone. The tree may add members to them."""
        if name not in self._externals:
            self._externals[name] = Space(name, is_type=True, external=True)
        return self._externals[name]


class Unit:
    """One file."""

    def __init__(self, path: str, names: Names, rules: Rules, family: Family) -> None:
        self.path = path
        self.names = names
        self.rules = rules
        self.family = family
        self.expressions: list[Expression] = list(names.expressions)
        self.home = family.at(family.layout.home(path))
        self.macro_space = self.home.outermost()
        """A macro belongs to no inner namespace."""
        self.entries: list[Entry | None] = [None] * len(names.declarations)
        self.imports: dict[tuple[int, str], list[Offer]] = {}
        """By scope, and by the name that they bind."""
        self.depths = {0: 0}
        """How many scopes lie around each one."""
        for scope, declaration in enumerate(names.declarations, 1):
            self.depths[scope] = self.depths.get(declaration.scope, 0) + 1
        self._offers: dict[tuple[Space, str], list[Offer]] = {}
        family.units.append(self)
        family.files.setdefault(self.home, []).append(path)

    def destination(self, written: Import) -> Destination:
        return self.family.layout.destination(self.path, written)

    def offers(self, space: Space, name: str) -> list[Offer]:
        """Those that hold in this file."""
        by_path = space.offers.get(name)
        if by_path is None:
            return []
        if (space, name) not in self._offers:
            paths = self.family.layout.reaching(self.path, by_path)
            offers = (offer for path in paths for offer in by_path[path])
            self._offers[space, name] = self._distinct(offers) if name == WILDCARD else list(offers)
        return self._offers[space, name]

    def _distinct(self, wildcards: Iterable[Offer]) -> list[Offer]:
        """An `#include` leads to no namespace, so one of each sort says as much as the thousands in sight do."""
        kept: dict[object, Offer] = {}
        for offer in wildcards:
            importer, written = offer
            leads = None if written.path else importer.destination(written)
            if leads is None or leads.namespace is not None:
                kept[importer, id(written)] = offer
            else:
                kept.setdefault((importer is self, bool(leads.external), leads.standard, written.only_types), offer)
        return list(kept.values())

    def is_standard(self, space: Space) -> bool:
        return space.outermost().name in self.rules.standard_roots

    def scopes(self, scope: int) -> Iterator[tuple[int, Entry]]:
        """From this one outwards, without the file's."""
        while scope:
            if entry := self.entries[scope - 1]:
                yield scope, entry
            scope = self.names.declarations[scope - 1].scope

    def namespace(self, scope: int) -> Space:
        found = (entry.space for _, entry in self.scopes(scope) if entry.kind == op.NAMESPACE and entry.space)
        return next(found, self.home)

    def holder_of(self, scope: int) -> Space | None:
        """Where the scope's declarations go. None until the type that it extends is known."""
        entry = self.entries[scope - 1] if scope else None
        if entry is None:
            return None if scope else self.home
        if entry.space is None and entry.kind != op.EXTENSION:
            entry.space = Space("", entry.holder)
        return entry.space

    def declare(self, place: int, holder: Space) -> Entry:
        declaration = self.names.declarations[place]
        entry = self.entries[place] = Entry(self, declaration, holder)
        name, kind = declaration.name, declaration.kind
        if kind in (op.NAMESPACE, op.TYPE):
            self._open(entry)
        elif kind == op.CONSTRUCTOR:
            holder.constructors.append(entry)
        if kind not in (op.NAMESPACE, op.EXTENSION) and not (kind == op.CONSTRUCTOR and name == holder.name):
            if not entry.has(op.SPECIALISED):
                holder.members.setdefault(name, []).append(entry)
            self.family.callable_names.add(name)
            if kind == op.FUNCTION and holder.is_type and not holder.is_declared:
                self.family.added.add(name)
        return entry

    def _open(self, entry: Entry) -> None:
        name, holder = entry.declaration.name, entry.holder
        if entry.kind == op.NAMESPACE:
            space = holder.child(name) if name else holder
        elif entry.has(op.LOCAL | op.SPECIALISED) or not name:
            space = Space(name, holder)
            if entry.has(op.SPECIALISED):
                self.family.specialised.add(name)
        else:
            space = holder.child(name)
        entry.space = space
        if name or entry.kind == op.TYPE:
            space.add(entry)
        if entry.kind == op.TYPE and not space.is_type:
            space.is_type = True
            self.family.types.append(space)
