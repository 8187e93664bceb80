"""What one file depends on and calls, once its names are bound."""

from collections import Counter
from collections.abc import Iterator

from exporter.binding.calling import Calling
from exporter.binding.joining import join
from exporter.binding.lookup import is_standard
from exporter.binding.meanings import AS_IMPORTED, AS_TYPE, AS_VALUE, Is, Meaning
from exporter.binding.results import BoundFile, BoundImport, Callee, Symbol
from exporter.binding.spaces import Entry, Unit
from exporter.languages.resolution import Project
from exporter.languages.scoped import facts as op
from exporter.languages.scoped.facts import Import


def bind_files(project: Project) -> dict[str, BoundFile]:
    units, calling = join(project), Calling()
    for unit in units:
        for written in unit.names.imports:
            calling.imported(unit, written, AS_TYPE)
    return {unit.path: _FileBinder(unit, calling).bound() for unit in units}


class _FileBinder:
    def __init__(self, unit: Unit, calling: Calling) -> None:
        self._unit = unit
        self._calling = calling
        self._imports = {id(written): self._import(written) for written in unit.names.imports if written.is_dependency}
        self._named = {file: each for each in reversed(self._imports.values()) for file in each.files}
        self._file = BoundFile(list(self._imports.values()))

    def bound(self) -> BoundFile:
        unit, calling, file = self._unit, self._calling, self._file
        callees: dict[int, Callee] = {}
        for line, caller, place in unit.names.sites:
            call, outcome = unit.names.calls[place], calling.outcome(unit, place)
            if outcome.state and place not in callees:
                targets = tuple(sorted({_symbol(entry) for entry in outcome.targets}))
                callees[place] = Callee(call.name, outcome.state, outcome.callee.via, targets)
            if outcome.state:
                file.sites.append((line, caller, callees[place]))
            if call.certainty != op.IN_MACRO or outcome.state == "in_tree":
                self._note(outcome.callee, caller, line, 1, called=outcome.targets if outcome.state else None)
        for expression, user, line, count in unit.names.uses:
            self._note(calling.meaning(unit, expression, AS_VALUE), user, line, count)
        for each in file.imports:
            self._lead_somewhere(each)
        file.bounded = unit.names.too_deep or unit in calling.bounded
        return file

    def _import(self, written: Import) -> BoundImport:
        unit = self._unit
        found = self._calling.imported(unit, written, AS_IMPORTED)
        is_ours = found.entries or (found.space and not found.space.external and not is_standard(unit, found.space))
        if not is_ours:
            destination = self._calling.destination(unit, written)
            files = Counter({destination.file: 0} if destination.file else {})
            return BoundImport(written, destination.external, bool(files) or found.what is not Is.MISSING, files)
        paths = _declaring_files(found.entries)
        if not paths and found.space and written.binds != op.WILDCARD and not unit.rules.structural:
            paths = unit.family.files.get(found.space, [])[:1]
        return BoundImport(written, files=Counter(dict.fromkeys(paths, 0)))

    def _lead_somewhere(self, bound: BoundImport) -> None:
        """An import of a package that is made for its effects leads to that package's first file."""
        if bound.resolved and not bound.external and not bound.files:
            space = self._calling.imported(self._unit, bound.written, AS_TYPE).space
            if space is not None and space is not self._unit.family.root:
                bound.files.update(dict.fromkeys(self._unit.family.files.get(space, [])[:1], 0))

    def _note(self, found: Meaning, user: int, line: int, count: int, called: tuple[Entry, ...] | None = None) -> None:
        unit, file = self._unit, self._file
        imported = self._imports.get(id(found.through))
        if imported is not None and found.what is not Is.FUNCTIONS and not found.entries:
            imported.uses += count if found.space is None or found.space.external else 0
        is_ambiguous = called == () and found.what is Is.FUNCTIONS
        for entry in () if is_ambiguous else self._with_definitions(found.entries):
            is_itself = entry.unit is unit and entry.declaration.place == user - 1
            if entry.declaration.place != op.NO_SYMBOL and entry not in (called or ()) and not is_itself:
                file.uses.add((user, _symbol(entry)))
        # A member is reached through a value, and the file need never name the type that declares it.
        if found.via in ("flow", "receiver") and imported is None:
            return
        for path in (each for each in _declaring_files(found.entries) if each != unit.path):
            if (through := imported or self._named.get(path)) is not None:
                through.files[path] += count
            elif not unit.rules.includes:
                first, uses = file.implied.get(path, (line, 0))
                file.implied[path] = min(first, line), uses + count
        for entry in called if called and found.what is Is.FUNCTIONS else found.entries:
            if entry.unit is not unit and entry.declaration.place != op.NO_SYMBOL:
                file.references[_symbol(entry)] += count

    def _with_definitions(self, entries: tuple[Entry, ...]) -> Iterator[Entry]:
        for entry in entries:
            is_announced = entry.has(op.PROTOTYPE) and entry.kind == op.FUNCTION
            yield from self._calling.definitions(self._unit, [entry]) if is_announced else [entry]


def _declaring_files(entries: tuple[Entry, ...]) -> list[str]:
    """Code depends on the header or the specification, and not on what lies behind it."""
    return sorted({entry.unit.path for entry in [each for each in entries if each.has(op.PROTOTYPE)] or entries})


def _symbol(entry: Entry) -> Symbol:
    return entry.unit.path, entry.declaration.place
