"""Runs the binder, and collects each file's dependencies, calls and uses."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from msgspec import Struct

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import WILDCARD, Import
from coresample.extract.languages.resolution import Project
from coresample.resolve.declarations.calls import resolve_call
from coresample.resolve.declarations.context import Context
from coresample.resolve.declarations.evaluation import evaluate
from coresample.resolve.declarations.facades import named_file
from coresample.resolve.declarations.imports import resolve_import
from coresample.resolve.declarations.namespaces import Entry, Unit
from coresample.resolve.declarations.outside_types import implementations, with_outside_base
from coresample.resolve.declarations.ownership import is_added, mere_qualifiers
from coresample.resolve.declarations.resolutions import AS_IMPORTED, AS_TYPE, AS_VALUE, Resolution, ResolutionKind
from coresample.resolve.declarations.results import BoundFile, BoundImport, Callee, Symbol
from coresample.resolve.declarations.symbol_table import build_symbol_table
from coresample.resolve.declarations.targets import definitions

_Entries = tuple[Entry, ...]
_FIRST = itemgetter(0)


class _Meaning(Struct, frozen=True, gc=False):
    """What a use of a name adds to the result. It is worked out once, however often the file has the name."""

    used: Sequence[Symbol] = ()
    paths: Sequence[str] = ()
    """The other files on which the name makes this one depend."""
    references: Sequence[Symbol] = ()
    through: BoundImport | None = None
    """The import through which the name reaches those files."""
    counted: BoundImport | None = None
    """The import of something outside the repository, whose uses are only counted."""


class _BoundCall(Struct, gc=False):
    callee: Callee | None = None
    """It is None if the expression is not a call after all."""
    implementations: Sequence[Symbol] = ()
    loose_name: int = op.UNKNOWN
    meaning: _Meaning = _Meaning()


def bind_files(project: Project) -> dict[str, BoundFile]:
    units, context = build_symbol_table(project), Context(evaluate)
    for unit in units:
        for statement in unit.names.imports:
            resolve_import(context, unit, statement, AS_TYPE)
    # A base that is first resolved as a name inside its own subclass would depend on itself, and stay unknown.
    for family in dict.fromkeys(unit.family for unit in units):
        for namespace in family.types:
            context.hierarchy.ancestry(namespace)
    return {unit.path: _FileBinder(context, unit, project.facts[unit.path].test_lines).bound() for unit in units}


class _FileBinder:
    def __init__(self, context: Context, unit: Unit, test_lines: list[tuple[int, int]]) -> None:
        self._context = context
        self._unit = unit
        self._test_lines = test_lines
        self._package_of = unit.family.layout.package_of
        self._imports = {
            id(statement): self._import(statement) for statement in unit.names.imports if statement.is_dependency
        }
        self._first_import_of = {
            (file, each.statement.for_tests): each for each in reversed(self._imports.values()) for file in each.files
        }
        self._file = BoundFile(list(self._imports.values()))

    def bound(self) -> BoundFile:
        context, unit, file = self._context, self._unit, self._file
        self._add_sites()
        self._add_uses()
        file.outside_bases = [
            (own.declaration.symbol_index + 1, _symbol(ancestor)) for own, ancestor in with_outside_base(context, unit)
        ]
        for each in file.imports:
            self._default_to_first_file(each)
            each.leaves_package = any(self._package_of(path) != self._package_of(unit.path) for path in each.files)
        file.hit_limit = unit.names.too_deep or unit in context.limited_units
        return file

    def _add_uses(self) -> None:
        context, unit = self._context, self._unit
        qualifiers = mere_qualifiers(context, unit)
        for expression, uses in groupby(unit.names.uses, _FIRST):
            found, meaning = context.resolve(unit, expression, AS_VALUE), None
            for _, user, line, count in uses:
                if qualifiers and qualifiers[expression, user] >= count:
                    self._record(_Meaning(self._used(found.entries, ())), user, line, count)
                    continue
                meaning = meaning or self._meaning(found, expression)
                self._record(meaning, user, line, count)
                if not found.entries and found.namespace is None:
                    self._add_loose_name(expression, user)

    def _add_sites(self) -> None:
        file = self._file
        calls: dict[int, _BoundCall] = {}
        for line, caller, index in self._unit.names.sites:
            if index not in calls:
                calls[index] = self._bind_call(index)
            call = calls[index]
            if call.callee:
                file.sites.append((line, caller, call.callee))
            for method in call.implementations:
                file.through_interfaces.add((caller, method))
            if call.loose_name:
                self._add_loose_name(call.loose_name, caller)
            self._record(call.meaning, caller, line, 1)

    def _bind_call(self, index: int) -> _BoundCall:
        context, unit = self._context, self._unit
        call, found, bound = unit.names.calls[index], resolve_call(context, unit, index), _BoundCall()
        if found.state:
            bound.callee = Callee(
                call.name, found.state, found.callee.via, tuple(sorted(set(map(_symbol, found.targets))))
            )
        if found.state == "outside":
            bound.implementations = list(map(_symbol, implementations(context, unit, call)))
        elif not found.state and not found.callee.entries:
            bound.loose_name = call.callee
        if call.certainty != op.IN_MACRO or found.state == "in_tree":
            bound.meaning = self._meaning(found.callee, call.callee, found.targets if found.state else None)
        return bound

    def _add_loose_name(self, expression: int, user: int) -> None:
        operation, _, name = self._unit.expressions[expression]
        if operation == op.MEMBER and name in self._unit.family.callable_names:
            self._file.loose_names.setdefault(name, user)

    def _import(self, statement: Import) -> BoundImport:
        unit = self._unit
        found = resolve_import(self._context, unit, statement, AS_IMPORTED)
        is_ours = found.entries or (
            found.namespace and not found.namespace.external and not unit.is_standard(found.namespace)
        )
        if not is_ours:
            destination = unit.destination(statement)
            resolved = bool(destination.file) or found.kind is not ResolutionKind.MISSING
            file = destination.file or (self._facade(statement.path) if resolved and not destination.external else "")
            return BoundImport(statement, destination.external, resolved, Counter({file: 0} if file else {}))
        paths = list(unit.destination(statement).variants) if statement.paths else _declaring_files(found.entries)
        if not paths and found.namespace and statement.binds != WILDCARD and not unit.rules.imports_whole_packages:
            paths = self._files_of(found)
        return BoundImport(statement, files=Counter(dict.fromkeys(self._as_named(paths, statement.path), 0)))

    def _files_of(self, found: Resolution) -> list[str]:
        """Return the first file of a namespace, or all its files if each is for another build."""
        namespaces = filter(None, (found.namespace, *found.variants))
        files = [path for each in namespaces for path in self._unit.family.files.get(each, ())]
        return files if self._unit.rules.conditional_imports else files[:1]

    def _facade(self, expression: int, through: Import | None = None) -> str:
        has_packages = self._package_of(self._unit.path) is not None
        return named_file(self._context, self._unit, expression, through) if has_packages else ""

    def _as_named(self, paths: list[str], expression: int, through: Import | None = None) -> list[str]:
        """Replace the files of a package that the code reaches only through another by the module that it names."""
        package_of = self._package_of
        own = package_of(self._unit.path)
        if all(package_of(path) == own for path in paths) or not (facade := self._facade(expression, through)):
            return paths
        return list(dict.fromkeys(path if package_of(path) == package_of(facade) else facade for path in paths))

    def _default_to_first_file(self, bound: BoundImport) -> None:
        """Point an import of a package that is made only for its side effects at the package's first file."""
        if bound.resolved and not bound.external and not bound.files:
            found = resolve_import(self._context, self._unit, bound.statement, AS_TYPE)
            if found.namespace is not None and found.namespace is not self._unit.family.root:
                bound.files.update(dict.fromkeys(self._as_named(self._files_of(found), bound.statement.path), 0))

    def _meaning(self, found: Resolution, expression: int, called: _Entries | None = None) -> _Meaning:
        """Work out what each use of a name adds. If the name is called there, `called` has the targets."""
        through, is_function = self._imports.get(id(found.through)), found.kind is ResolutionKind.FUNCTIONS
        if not found.entries:
            is_outside = not is_function and (found.namespace is None or found.namespace.external)
            return _Meaning(counted=through if is_outside else None)
        is_ambiguous = is_function and called == ()
        used = [] if is_ambiguous else self._used(found.entries, called or ())
        # A member that is reached through a value adds no dependency, as the file may never name its type.
        if through is None and found.via in ("flow", "receiver") and not is_added(self._unit, found):
            return _Meaning(used)
        unit, paths = self._unit, self._as_named(_declaring_files(found.entries), expression, found.through)
        references = [
            _symbol(entry)
            for entry in (called if called and is_function else found.entries)
            if entry.unit is not unit and entry.declaration.symbol_index != op.NO_SYMBOL
        ]
        return _Meaning(used, [path for path in paths if path != unit.path], references, through)

    def _used(self, entries: _Entries, called: _Entries) -> list[Symbol]:
        return [
            _symbol(entry)
            for named in entries
            for entry in (
                definitions(self._unit, [named]) if named.kind == op.FUNCTION and named.has(op.PROTOTYPE) else [named]
            )
            if entry.declaration.symbol_index != op.NO_SYMBOL and entry not in called
        ]

    def _record(self, meaning: _Meaning, user: int, line: int, count: int) -> None:
        """Record that the code of `user` has a name `count` times."""
        file = self._file
        for symbol in meaning.used:
            if symbol[1] != user - 1 or symbol[0] != self._unit.path:
                file.uses.add((user, symbol))
        if meaning.paths:
            self._record_files(meaning.paths, meaning.through, line, count)
        for symbol in meaning.references:
            file.references[symbol] = file.references.get(symbol, 0) + count
        if meaning.counted:
            meaning.counted.uses += count

    def _record_files(self, paths: Sequence[str], through: BoundImport | None, line: int, count: int) -> None:
        unit, implied, first_import_of = self._unit, self._file.implied, self._first_import_of
        passed = bisect_right(self._test_lines, line, key=_FIRST)
        in_tests = passed > 0 and line <= self._test_lines[passed - 1][1]
        for path in paths:
            bound = through or first_import_of.get((path, in_tests)) or first_import_of.get((path, False))
            if bound is not None:
                bound.files[path] += count
            elif not unit.rules.textual_includes:
                first, uses = implied.get((path, in_tests), (line, 0))
                implied[path, in_tests] = min(first, line), uses + count


def _declaring_files(entries: _Entries) -> list[str]:
    """Return the files that declare these entries. Code depends on a header, and not on its implementation."""
    if len(entries) == 1:
        return [entries[0].unit.path]
    return sorted({entry.unit.path for entry in [each for each in entries if each.has(op.PROTOTYPE)] or entries})


def _symbol(entry: Entry) -> Symbol:
    return entry.unit.path, entry.declaration.symbol_index
