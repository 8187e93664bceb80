"""Puts each file's declarations and imports into the namespaces that they belong to."""

from collections.abc import Mapping

from exporter.binding.context import Context
from exporter.binding.evaluation import evaluate
from exporter.binding.meanings import AS_TYPE
from exporter.binding.spaces import EXTENSION_MARK, Family, Offer, Space, Unit
from exporter.languages import language_of
from exporter.languages.resolution import Project
from exporter.languages.scoped import facts as op
from exporter.languages.scoped.facts import Names
from exporter.languages.scoped.rules import Rules

# An extension may extend a type that another extension declares.
_ROUNDS = 3


def join(project: Project) -> list[Unit]:
    """In order of path, within each family."""
    groups: dict[object, dict[str, tuple[Names, Rules]]] = {}
    for path, facts in sorted(project.facts.items()):
        language = language_of(path)
        if facts.names is not None and language is not None and isinstance(language.semantics, Rules):
            groups.setdefault(language.semantics.layout, {})[path] = facts.names, language.semantics
    units = [unit for files in groups.values() for unit in _units(project, files)]
    for unit in units:
        _declare(unit, None)
        _index_imports(unit)
    for round_number in range(1, _ROUNDS + 1):
        context = Context(evaluate)  # What an earlier one remembers lacks the members that have come since.
        for unit in units:
            if not all(entry and (entry.space or entry.kind != op.EXTENSION) for entry in unit.entries):
                _declare(unit, context, last=round_number == _ROUNDS)
    return units


def _units(project: Project, files: Mapping[str, tuple[Names, Rules]]) -> list[Unit]:
    make_layout = next(iter(files.values()))[1].layout
    family = Family(make_layout(project, {path: names for path, (names, _) in files.items()}))
    return [Unit(path, names, rules, family) for path, (names, rules) in files.items()]


def _declare(unit: Unit, context: Context | None, *, last: bool = False) -> None:
    """Without `context`, what adds to another type waits."""
    for place, declaration in enumerate(unit.names.declarations):
        entry = unit.entries[place]
        if entry is None and (holder := unit.holder_of(declaration.scope)) is not None:
            if not declaration.owner or declaration.kind == op.EXTENSION:
                entry = unit.declare(place, holder)
                if entry.kind == op.MACRO_RULE and holder.name and holder is not unit.macro_space:
                    unit.macro_space.members.setdefault(declaration.name, []).append(entry)
            elif unit.rules.extensions != "attached":
                _add_extension_function(unit, place, holder)
            elif context and (owner := _extended(context, unit, declaration.owner, holder, last=last)):
                unit.declare(place, owner)
        if entry is not None and entry.kind == op.EXTENSION and entry.space is None and context:
            entry.space = _extended(context, unit, declaration.owner, entry.holder, last=last)
            if entry.space is not None:
                entry.space.add(entry)


def _extended(context: Context, unit: Unit, owner: int, holder: Space, *, last: bool) -> Space | None:
    operation, inner, _ = unit.expressions[owner]
    is_blanket = operation == op.PARAMETER or (operation == op.GENERIC and unit.expressions[inner][0] == op.PARAMETER)
    found = None if is_blanket else context.meaning(unit, owner, AS_TYPE).space
    if found is None and last:
        name = unit.expressions[inner if operation == op.GENERIC else owner][2]
        is_named = isinstance(name, str) and not is_blanket
        return unit.family.external(name) if is_named else Space("", holder, is_type=True)
    return found


def _add_extension_function(unit: Unit, place: int, holder: Space) -> None:
    """It can be called plainly too. As a member, it is in sight wherever its namespace is, even from inside a class."""
    entry = unit.declare(place, holder)
    if unit.rules.receiver_is_parameter:
        namespace = unit.namespace(entry.declaration.scope)
        namespace.members.setdefault(EXTENSION_MARK + entry.declaration.name, []).append(entry)


def _index_imports(unit: Unit) -> None:
    for written in unit.names.imports:
        name = written.binds if written.path else unit.destination(written).binds or written.binds
        if name:
            offer = Offer(unit, written)
            unit.imports.setdefault((written.scope, name), []).append(offer)
            if written.offered and (holder := unit.holder_of(written.scope)) is not None:
                holder.offers.setdefault(name, {}).setdefault(unit.path, []).append(offer)
