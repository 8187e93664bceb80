"""Runs the binder, and collects each file's dependencies, calls and uses."""

from bisect import bisect_right
from collections import Counter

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
        qualifiers = mere_qualifiers(context, unit)
        for expression, user, line, count in unit.names.uses:
            found = context.resolve(unit, expression, AS_VALUE)
            if qualifiers[expression, user] >= count:
                self._record_uses(found.entries, user, ())
                continue
            self._record(found, expression, user, line, count)
            if not found.entries and found.namespace is None:
                self._add_loose_name(expression, user)
        file.outside_bases = [
            (own.declaration.symbol_index + 1, _symbol(ancestor)) for own, ancestor in with_outside_base(context, unit)
        ]
        for each in file.imports:
            self._default_to_first_file(each)
            each.leaves_package = any(self._package_of(path) != self._package_of(unit.path) for path in each.files)
        file.hit_limit = unit.names.too_deep or unit in context.limited_units
        return file

    def _add_sites(self) -> None:
        unit = self._unit
        callees: dict[int, Callee] = {}
        for line, caller, index in unit.names.sites:
            call, found = unit.names.calls[index], resolve_call(self._context, unit, index)
            if found.state:
                if index not in callees:
                    targets = tuple(sorted({_symbol(entry) for entry in found.targets}))
                    callees[index] = Callee(call.name, found.state, found.callee.via, targets)
                self._file.sites.append((line, caller, callees[index]))
            if found.state == "outside":
                methods = implementations(self._context, unit, call)
                self._file.through_interfaces.update((caller, _symbol(method)) for method in methods)
            elif not found.state and not found.callee.entries:
                self._add_loose_name(call.callee, caller)
            if call.certainty != op.IN_MACRO or found.state == "in_tree":
                self._record(found.callee, call.callee, caller, line, 1, found.targets if found.state else None)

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

    def _record(
        self,
        found: Resolution,
        expression: int,
        user: int,
        line: int,
        count: int,
        called: _Entries | None = None,
    ) -> None:
        """Record that the code of `user` has a name `count` times. If it is called there, `called` has the targets."""
        through, is_function = self._imports.get(id(found.through)), found.kind is ResolutionKind.FUNCTIONS
        if not found.entries:
            if through is not None and not is_function and (found.namespace is None or found.namespace.external):
                through.uses += count
            return
        is_ambiguous = is_function and called == ()
        if not is_ambiguous:
            self._record_uses(found.entries, user, called or ())
        # A member that is reached through a value adds no dependency, as the file may never name its type.
        if through is not None or found.via not in ("flow", "receiver") or is_added(self._unit, found):
            paths = self._as_named(_declaring_files(found.entries), expression, found.through)
            self._record_files(paths, through, line, count)
            for entry in called if called and is_function else found.entries:
                if entry.unit is not self._unit and entry.declaration.symbol_index != op.NO_SYMBOL:
                    self._file.references[_symbol(entry)] += count

    def _record_uses(self, entries: _Entries, user: int, called: _Entries) -> None:
        for named in entries:
            is_prototype = named.has(op.PROTOTYPE) and named.kind == op.FUNCTION
            for entry in definitions(self._unit, [named]) if is_prototype else [named]:
                is_itself = entry.unit is self._unit and entry.declaration.symbol_index == user - 1
                if entry.declaration.symbol_index != op.NO_SYMBOL and entry not in called and not is_itself:
                    self._file.uses.add((user, _symbol(entry)))

    def _record_files(self, paths: list[str], through: BoundImport | None, line: int, count: int) -> None:
        unit, implied, first_import_of = self._unit, self._file.implied, self._first_import_of
        passed = bisect_right(self._test_lines, line, key=lambda lines: lines[0])
        in_tests = passed > 0 and line <= self._test_lines[passed - 1][1]
        for path in (each for each in paths if each != unit.path):
            bound = through or first_import_of.get((path, in_tests)) or first_import_of.get((path, False))
            if bound is not None:
                bound.files[path] += count
            elif not unit.rules.textual_includes:
                first, uses = implied.get((path, in_tests), (line, 0))
                implied[path, in_tests] = min(first, line), uses + count


def _declaring_files(entries: _Entries) -> list[str]:
    """Return the files that declare these entries. Code depends on a header, and not on its implementation."""
    return sorted({entry.unit.path for entry in [each for each in entries if each.has(op.PROTOTYPE)] or entries})


def _symbol(entry: Entry) -> Symbol:
    return entry.unit.path, entry.declaration.symbol_index
