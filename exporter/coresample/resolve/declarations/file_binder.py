"""Runs the binder, and collects each file's dependencies, calls and uses."""

from collections import Counter

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import WILDCARD, Import
from coresample.extract.languages.resolution import Project
from coresample.resolve.declarations.calls import resolve_call
from coresample.resolve.declarations.context import Context
from coresample.resolve.declarations.evaluation import evaluate
from coresample.resolve.declarations.imports import resolve_import
from coresample.resolve.declarations.namespaces import Entry, Unit
from coresample.resolve.declarations.outside_types import implementations, with_outside_base
from coresample.resolve.declarations.resolutions import AS_IMPORTED, AS_TYPE, AS_VALUE, Resolution, ResolutionKind
from coresample.resolve.declarations.results import BoundFile, BoundImport, Callee, Symbol
from coresample.resolve.declarations.symbol_table import build_symbol_table
from coresample.resolve.declarations.targets import definitions


def bind_files(project: Project) -> dict[str, BoundFile]:
    units, context = build_symbol_table(project), Context(evaluate)
    for unit in units:
        for statement in unit.names.imports:
            resolve_import(context, unit, statement, AS_TYPE)
    # A base that is first resolved as a name inside its own subclass would depend on itself, and stay unknown.
    for family in dict.fromkeys(unit.family for unit in units):
        for namespace in family.types:
            context.hierarchy.ancestry(namespace)
    return {unit.path: _FileBinder(context, unit).bound() for unit in units}


class _FileBinder:
    def __init__(self, context: Context, unit: Unit) -> None:
        self._context = context
        self._unit = unit
        self._imports = {
            id(statement): self._import(statement) for statement in unit.names.imports if statement.is_dependency
        }
        self._first_import_of = {file: each for each in reversed(self._imports.values()) for file in each.files}
        self._file = BoundFile(list(self._imports.values()))

    def bound(self) -> BoundFile:
        context, unit, file = self._context, self._unit, self._file
        self._add_sites()
        for expression, user, line, count in unit.names.uses:
            found = context.resolve(unit, expression, AS_VALUE)
            self._record(found, user, line, count)
            if not found.entries and found.namespace is None:
                self._add_loose_name(expression, user)
        file.outside_bases = [
            (own.declaration.symbol_index + 1, _symbol(ancestor)) for own, ancestor in with_outside_base(context, unit)
        ]
        for each in file.imports:
            self._default_to_first_file(each)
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
                self._record(found.callee, caller, line, 1, called=found.targets if found.state else None)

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
            files = Counter({destination.file: 0} if destination.file else {})
            return BoundImport(
                statement, destination.external, bool(files) or found.kind is not ResolutionKind.MISSING, files
            )
        paths = _declaring_files(found.entries)
        if not paths and found.namespace and statement.binds != WILDCARD and not unit.rules.imports_whole_packages:
            paths = unit.family.files.get(found.namespace, [])[:1]
        return BoundImport(statement, files=Counter(dict.fromkeys(paths, 0)))

    def _default_to_first_file(self, bound: BoundImport) -> None:
        """Point an import of a package that is made only for its side effects at the package's first file."""
        if bound.resolved and not bound.external and not bound.files:
            namespace = resolve_import(self._context, self._unit, bound.statement, AS_TYPE).namespace
            if namespace is not None and namespace is not self._unit.family.root:
                bound.files.update(dict.fromkeys(self._unit.family.files.get(namespace, [])[:1], 0))

    def _record(
        self, found: Resolution, user: int, line: int, count: int, called: tuple[Entry, ...] | None = None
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
        if through is not None or found.via not in ("flow", "receiver"):
            self._record_files(found.entries, through, line, count)
            for entry in called if called and is_function else found.entries:
                if entry.unit is not self._unit and entry.declaration.symbol_index != op.NO_SYMBOL:
                    self._file.references[_symbol(entry)] += count

    def _record_uses(self, entries: tuple[Entry, ...], user: int, called: tuple[Entry, ...]) -> None:
        for named in entries:
            is_prototype = named.has(op.PROTOTYPE) and named.kind == op.FUNCTION
            for entry in definitions(self._unit, [named]) if is_prototype else [named]:
                is_itself = entry.unit is self._unit and entry.declaration.symbol_index == user - 1
                if entry.declaration.symbol_index != op.NO_SYMBOL and entry not in called and not is_itself:
                    self._file.uses.add((user, _symbol(entry)))

    def _record_files(self, entries: tuple[Entry, ...], through: BoundImport | None, line: int, count: int) -> None:
        unit, implied = self._unit, self._file.implied
        for path in (each for each in _declaring_files(entries) if each != unit.path):
            if (bound := through or self._first_import_of.get(path)) is not None:
                bound.files[path] += count
            elif not unit.rules.textual_includes:
                first, uses = implied.get(path, (line, 0))
                implied[path] = min(first, line), uses + count


def _declaring_files(entries: tuple[Entry, ...]) -> list[str]:
    """Return the files that declare these entries. Code depends on a header, and not on its implementation."""
    return sorted({entry.unit.path for entry in [each for each in entries if each.has(op.PROTOTYPE)] or entries})


def _symbol(entry: Entry) -> Symbol:
    return entry.unit.path, entry.declaration.symbol_index
