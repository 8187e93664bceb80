"""What each file depends on and calls, once its names are bound."""

from collections import Counter

from exporter.binding.calling import outcome
from exporter.binding.context import Context
from exporter.binding.evaluation import evaluate
from exporter.binding.imports import imported
from exporter.binding.joining import join
from exporter.binding.meanings import AS_IMPORTED, AS_TYPE, AS_VALUE, Is, Meaning
from exporter.binding.results import BoundFile, BoundImport, Callee, Symbol
from exporter.binding.spaces import Entry, Unit
from exporter.binding.targets import definitions
from exporter.languages.resolution import Project
from exporter.languages.scoped import facts as op
from exporter.languages.scoped.facts import WILDCARD, Import


def bind_files(project: Project) -> dict[str, BoundFile]:
    units, context = join(project), Context(evaluate)
    for unit in units:
        for written in unit.names.imports:
            imported(context, unit, written, AS_TYPE)
    return {unit.path: _FileBinder(context, unit).bound() for unit in units}


class _FileBinder:
    def __init__(self, context: Context, unit: Unit) -> None:
        self._context = context
        self._unit = unit
        self._imports = {id(written): self._import(written) for written in unit.names.imports if written.is_dependency}
        self._first_import_of = {file: each for each in reversed(self._imports.values()) for file in each.files}
        self._file = BoundFile(list(self._imports.values()))

    def bound(self) -> BoundFile:
        context, unit, file = self._context, self._unit, self._file
        self._add_sites()
        for expression, user, line, count in unit.names.uses:
            self._note(context.meaning(unit, expression, AS_VALUE), user, line, count)
        for each in file.imports:
            self._lead_somewhere(each)
        file.bounded = unit.names.too_deep or unit in context.bounded
        return file

    def _add_sites(self) -> None:
        unit = self._unit
        callees: dict[int, Callee] = {}
        for line, caller, place in unit.names.sites:
            call, found = unit.names.calls[place], outcome(self._context, unit, place)
            if found.state:
                if place not in callees:
                    targets = tuple(sorted({_symbol(entry) for entry in found.targets}))
                    callees[place] = Callee(call.name, found.state, found.callee.via, targets)
                self._file.sites.append((line, caller, callees[place]))
            if call.certainty != op.IN_MACRO or found.state == "in_tree":
                self._note(found.callee, caller, line, 1, called=found.targets if found.state else None)

    def _import(self, written: Import) -> BoundImport:
        unit = self._unit
        found = imported(self._context, unit, written, AS_IMPORTED)
        is_ours = found.entries or (found.space and not found.space.external and not unit.is_standard(found.space))
        if not is_ours:
            destination = unit.destination(written)
            files = Counter({destination.file: 0} if destination.file else {})
            return BoundImport(written, destination.external, bool(files) or found.what is not Is.MISSING, files)
        paths = _declaring_files(found.entries)
        if not paths and found.space and written.binds != WILDCARD and not unit.rules.imports_whole_packages:
            paths = unit.family.files.get(found.space, [])[:1]
        return BoundImport(written, files=Counter(dict.fromkeys(paths, 0)))

    def _lead_somewhere(self, bound: BoundImport) -> None:
        """An import of a package that is made for its effects leads to that package's first file."""
        if bound.resolved and not bound.external and not bound.files:
            space = imported(self._context, self._unit, bound.written, AS_TYPE).space
            if space is not None and space is not self._unit.family.root:
                bound.files.update(dict.fromkeys(self._unit.family.files.get(space, [])[:1], 0))

    def _note(self, found: Meaning, user: int, line: int, count: int, called: tuple[Entry, ...] | None = None) -> None:
        """A name stands `count` times in its user's code. If it is called there, `called` holds the targets."""
        through, is_function = self._imports.get(id(found.through)), found.what is Is.FUNCTIONS
        if not found.entries:
            if through is not None and not is_function and (found.space is None or found.space.external):
                through.uses += count
            return
        is_ambiguous = is_function and called == ()
        if not is_ambiguous:
            self._note_uses(found.entries, user, called or ())
        # A member is reached through a value, and the file need never name the type that declares it.
        if through is not None or found.via not in ("flow", "receiver"):
            self._note_files(found.entries, through, line, count)
            for entry in called if called and is_function else found.entries:
                if entry.unit is not self._unit and entry.declaration.place != op.NO_SYMBOL:
                    self._file.references[_symbol(entry)] += count

    def _note_uses(self, entries: tuple[Entry, ...], user: int, called: tuple[Entry, ...]) -> None:
        for named in entries:
            is_announced = named.has(op.PROTOTYPE) and named.kind == op.FUNCTION
            for entry in definitions(self._unit, [named]) if is_announced else [named]:
                is_itself = entry.unit is self._unit and entry.declaration.place == user - 1
                if entry.declaration.place != op.NO_SYMBOL and entry not in called and not is_itself:
                    self._file.uses.add((user, _symbol(entry)))

    def _note_files(self, entries: tuple[Entry, ...], through: BoundImport | None, line: int, count: int) -> None:
        unit, implied = self._unit, self._file.implied
        for path in (each for each in _declaring_files(entries) if each != unit.path):
            if (bound := through or self._first_import_of.get(path)) is not None:
                bound.files[path] += count
            elif not unit.rules.textual_includes:
                first, uses = implied.get(path, (line, 0))
                implied[path] = min(first, line), uses + count


def _declaring_files(entries: tuple[Entry, ...]) -> list[str]:
    """Code depends on the header or the specification, and not on what lies behind it."""
    return sorted({entry.unit.path for entry in [each for each in entries if each.has(op.PROTOTYPE)] or entries})


def _symbol(entry: Entry) -> Symbol:
    return entry.unit.path, entry.declaration.place
