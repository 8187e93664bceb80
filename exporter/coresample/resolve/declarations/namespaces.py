"""The data structures of the symbol table: the namespaces and types of all files, merged by name."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import WILDCARD, Declaration, Expression, Import, Names
from coresample.extract.languages.scoped.layout import Destination, Home, Layout
from coresample.extract.languages.scoped.rules import Rules

EXTENSION_MARK = "."
"""The prefix under which a namespace lists a function that is called as a member of its `owner`."""


class FileImport(NamedTuple):
    """An import statement, together with the file that has it."""

    unit: "Unit"
    statement: Import


@dataclass(slots=True, eq=False)
class Entry:
    """An entry of the symbol table: a declaration, its file, and the namespace that contains it."""

    unit: "Unit"
    declaration: Declaration
    container: "Namespace"
    namespace: "Namespace | None" = None
    """The namespace that the declaration opens or adds to, if any."""
    kind: int = field(init=False)

    def __post_init__(self) -> None:
        self.kind = self.declaration.kind

    def has(self, flag: int) -> bool:
        return bool(self.declaration.flags & flag)


@dataclass(slots=True, eq=False)
class Namespace:
    """A package, module, type or function body that holds declarations. Several files may add to one."""

    name: str
    parent: "Namespace | None" = None
    is_type: bool = False
    external: bool = False
    entries: list[Entry] = field(default_factory=list)
    """The declarations of the namespace itself, and its extensions."""
    symbols: list[Entry] = field(default_factory=list)
    """The entries that are symbols. Every file of a package reopens it, and that makes no symbol."""
    flags: int = 0
    """The union of the flags of its entries."""
    inheriting: list[Entry] = field(default_factory=list)
    """The entries that name base types."""
    is_declared: bool = False
    """Whether this is a type that the repository declares, and does not merely extend."""
    owners: frozenset[str] | None = None
    """The files that define the type, in a language where other files can add to it."""
    members: dict[str, list[Entry]] = field(default_factory=dict)
    children: dict[str, "Namespace"] = field(default_factory=dict)
    constructors: list[Entry] = field(default_factory=list)
    shared_imports: dict[str, dict[str, list[FileImport]]] = field(default_factory=dict)
    """The imports that apply to all code in the namespace, by the name that they bind and then by their file's path."""
    _by_path: dict[str, tuple[int, dict[str, list[Entry]]]] = field(default_factory=dict)

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.flags |= entry.declaration.flags
        if entry.declaration.symbol_index != op.NO_SYMBOL:
            self.symbols.append(entry)
        if entry.declaration.bases:
            self.inheriting.append(entry)
        self.is_declared |= entry.kind == op.TYPE

    def members_by_path(self, name: str) -> dict[str, list[Entry]]:
        """Group the members with this name by file. Members that were added since the last call are included."""
        counted, by_path = self._by_path.get(name, (0, {}))
        for entry in self.members[name][counted:]:
            by_path.setdefault(entry.unit.path, []).append(entry)
        self._by_path[name] = len(self.members[name]), by_path
        return by_path

    def child(self, name: str) -> "Namespace":
        if name not in self.children:
            self.children[name] = Namespace(name, self)
        return self.children[name]

    def outwards(self) -> Iterator["Namespace"]:
        namespace: Namespace | None = self
        while namespace is not None:
            yield namespace
            namespace = namespace.parent

    def outermost(self) -> "Namespace":
        """Return the enclosing namespace that is a direct child of the root, which may be this one."""
        return [*self.outwards()][-2:][0]

    def has(self, flag: int) -> bool:
        return bool(self.flags & flag)


class LanguageFamily:
    """The files that can refer to one another, such as all Java and Kotlin files, and their tree of namespaces."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.root = Namespace("")
        self.units: list[Unit] = []
        self.types: list[Namespace] = []
        self.callable_names: set[str] = set()
        self.external_extensions: set[str] = set()
        """The names of the functions that the repository adds to external types, whose subclasses are unknown."""
        self.specialised: set[str] = set()
        """The names of the templates that are specialised for some type arguments."""
        self.files: dict[Namespace, list[str]] = {}
        """For each namespace, the files whose top-level code is in it."""
        self._externals: dict[str, Namespace] = {}

    def at(self, home: Home) -> Namespace:
        namespace = self.root
        for name in home:
            namespace = namespace.child(name)
        return namespace

    def external(self, name: str) -> Namespace:
        """Return the namespace for something external, which is identified by its last name alone.

        The repository may add members to it.
        """
        if name not in self._externals:
            self._externals[name] = Namespace(name, is_type=True, external=True)
        return self._externals[name]

    def make_external(self, namespace: Namespace) -> None:
        """Record that the repository only reopens a type. A literal, such as a string, then has its added methods."""
        namespace.external, namespace.is_declared = True, False
        self.external_extensions.update(namespace.members)
        if namespace.parent is self.root:
            self._externals[namespace.name] = namespace


class Unit:
    """One source file, with its entries and imports."""

    def __init__(self, path: str, names: Names, rules: Rules, family: LanguageFamily) -> None:
        self.path = path
        self.names = names
        self.rules = rules
        self.family = family
        self.expressions: list[Expression] = list(names.expressions)
        self.home = family.at(family.layout.home(path))
        self.macro_namespace = self.home.outermost()
        """The namespace of the file's macros, which never belong to an inner namespace."""
        self.entries: list[Entry | None] = [None] * len(names.declarations)
        self.imports: dict[tuple[int, str], list[FileImport]] = {}
        """The file's imports, by scope and by the name that they bind."""
        self.importing_scopes = {statement.scope for statement in names.imports}
        self.depths = {0: 0}
        """The nesting depth of each scope."""
        for scope, declaration in enumerate(names.declarations, 1):
            self.depths[scope] = self.depths.get(declaration.scope, 0) + 1
        self._shared_imports: dict[tuple[Namespace, str], list[FileImport]] = {}
        self._wildcard_imports: dict[int, list[FileImport]] = {}
        family.units.append(self)
        family.files.setdefault(self.home, []).append(path)

    def destination(self, statement: Import) -> Destination:
        return self.family.layout.destination(self.path, statement)

    def wildcard_imports(self, scope: int) -> list[FileImport]:
        """Return the file's own wildcard imports in a scope, without the redundant ones."""
        if (written := self.imports.get((scope, WILDCARD))) is None:
            return []
        if scope not in self._wildcard_imports:
            self._wildcard_imports[scope] = self._distinct(written)
        return self._wildcard_imports[scope]

    def shared_imports(self, namespace: Namespace, name: str) -> list[FileImport]:
        """Return the namespace's shared imports that bind the name and apply in this file."""
        by_path = namespace.shared_imports.get(name)
        if by_path is None:
            return []
        if (namespace, name) not in self._shared_imports:
            paths = self.family.layout.reaching(self.path, by_path)
            shared_imports = (file_import for path in paths for file_import in by_path[path])
            self._shared_imports[namespace, name] = (
                self._distinct(shared_imports) if name == WILDCARD else list(shared_imports)
            )
        return self._shared_imports[namespace, name]

    def _distinct(self, wildcards: Iterable[FileImport]) -> list[FileImport]:
        """Drop redundant wildcard imports.

        A file may see thousands of `#include` lines. They lead to no namespace, so one of each kind is enough.
        """
        kept: dict[object, FileImport] = {}
        for file_import in wildcards:
            importer, statement = file_import
            leads = None if statement.path else importer.destination(statement)
            if leads is None or leads.namespace is not None:
                kept[importer, id(statement)] = file_import
            else:
                kept.setdefault(
                    (importer is self, bool(leads.external), leads.standard, statement.only_types), file_import
                )
        return list(kept.values())

    def is_standard(self, namespace: Namespace) -> bool:
        return namespace.outermost().name in self.rules.standard_roots

    def scopes(self, scope: int) -> Iterator[tuple[int, Entry]]:
        """Yield each scope and its entry from this scope outwards, without the file's own scope."""
        while scope:
            if entry := self.entries[scope - 1]:
                yield scope, entry
            scope = self.names.declarations[scope - 1].scope

    def enclosing_namespace(self, scope: int) -> Namespace:
        found = (entry.namespace for _, entry in self.scopes(scope) if entry.kind == op.NAMESPACE and entry.namespace)
        return next(found, self.home)

    def container_of(self, scope: int) -> Namespace | None:
        """Return the namespace for the scope's declarations, or None for an extension whose type is not yet known."""
        entry = self.entries[scope - 1] if scope else None
        if entry is None:
            return None if scope else self.home
        if entry.namespace is None and entry.kind != op.EXTENSION:
            entry.namespace = Namespace("", entry.container)
        return entry.namespace

    def declare(self, index: int, container: Namespace) -> Entry:
        declaration = self.names.declarations[index]
        entry = self.entries[index] = Entry(self, declaration, container)
        name, kind = declaration.name, declaration.kind
        if kind in (op.NAMESPACE, op.TYPE):
            self._open_namespace(entry)
        elif kind == op.CONSTRUCTOR:
            container.constructors.append(entry)
        if kind not in (op.NAMESPACE, op.EXTENSION) and not (kind == op.CONSTRUCTOR and name == container.name):
            if not entry.has(op.SPECIALISED):
                container.members.setdefault(name, []).append(entry)
            self.family.callable_names.add(name)
            if kind == op.FUNCTION and container.is_type and not container.is_declared:
                self.family.external_extensions.add(name)
        return entry

    def _open_namespace(self, entry: Entry) -> None:
        name, container = entry.declaration.name, entry.container
        if entry.kind == op.NAMESPACE:
            namespace = container.child(name) if name else container
        elif entry.has(op.LOCAL | op.SPECIALISED) or not name:
            namespace = Namespace(name, container)
            if entry.has(op.SPECIALISED):
                self.family.specialised.add(name)
        else:
            namespace = container.child(name)
        entry.namespace = namespace
        if name or entry.kind == op.TYPE:
            namespace.add(entry)
        if entry.kind == op.TYPE and not namespace.is_type:
            namespace.is_type = True
            self.family.types.append(namespace)
