"""Builds the symbol table, by putting each file's declarations and imports into their namespaces."""

from collections.abc import Mapping

from coresample.extract.languages import language_of
from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import Names
from coresample.extract.languages.resolution import Project
from coresample.extract.languages.scoped.rules import Rules
from coresample.resolve.declarations.context import Context
from coresample.resolve.declarations.evaluation import evaluate
from coresample.resolve.declarations.namespaces import EXTENSION_MARK, FileImport, LanguageFamily, Namespace, Unit
from coresample.resolve.declarations.ownership import assign_owners
from coresample.resolve.declarations.resolutions import AS_TYPE

# Several rounds are needed, because an extension may extend a type that another extension declares.
_ROUNDS = 3


def build_symbol_table(project: Project) -> list[Unit]:
    """Return the files, grouped by language family and sorted by path within each family."""
    groups: dict[object, dict[str, tuple[Names, Rules]]] = {}
    for path, facts in sorted(project.facts.items()):
        language = language_of(path, facts.script)
        if facts.names is not None and language is not None and isinstance(language.semantics, Rules):
            groups.setdefault(language.semantics.layout, {})[path] = facts.names, language.semantics
    units = [unit for files in groups.values() for unit in _units(project, files)]
    for unit in units:
        _declare(unit, None)
        _index_imports(unit)
    for family in dict.fromkeys(unit.family for unit in units if unit.rules.reopens_types):
        assign_owners(family)
    for round_number in range(1, _ROUNDS + 1):
        context = Context(evaluate)  # An earlier round's memoized results lack the members added since.
        for unit in units:
            if not all(entry and (entry.namespace or entry.kind != op.EXTENSION) for entry in unit.entries):
                _declare(unit, context, last=round_number == _ROUNDS)
    return units


def _units(project: Project, files: Mapping[str, tuple[Names, Rules]]) -> list[Unit]:
    make_layout = next(iter(files.values()))[1].layout
    family = LanguageFamily(make_layout(project, {path: names for path, (names, _) in files.items()}))
    return [Unit(path, names, rules, family) for path, (names, rules) in files.items()]


def _declare(unit: Unit, context: Context | None, *, last: bool = False) -> None:
    """Enter the file's declarations. Without a `context`, skip those that extend another type."""
    for index, declaration in enumerate(unit.names.declarations):
        entry = unit.entries[index]
        if entry is None and (container := unit.container_of(declaration.scope)) is not None:
            if not declaration.owner or declaration.kind == op.EXTENSION:
                entry = unit.declare(index, container)
                if entry.kind == op.MACRO_RULE and container.name and container is not unit.macro_namespace:
                    unit.macro_namespace.members.setdefault(declaration.name, []).append(entry)
            elif unit.rules.extensions != "attached":
                _add_extension_function(unit, index, container)
            elif context and (owner := _extended(context, unit, declaration.owner, container, last=last)):
                unit.declare(index, owner)
        if entry is not None and entry.kind == op.EXTENSION and entry.namespace is None and context:
            entry.namespace = _extended(context, unit, declaration.owner, entry.container, last=last)
            if entry.namespace is not None:
                entry.namespace.add(entry)


def _extended(context: Context, unit: Unit, owner: int, container: Namespace, *, last: bool) -> Namespace | None:
    operation, inner, _ = unit.expressions[owner]
    is_blanket = operation == op.PARAMETER or (operation == op.GENERIC and unit.expressions[inner][0] == op.PARAMETER)
    found = None if is_blanket else context.resolve(unit, owner, AS_TYPE).namespace
    if found is None and last:
        name = unit.expressions[inner if operation == op.GENERIC else owner][2]
        is_named = isinstance(name, str) and not is_blanket
        return unit.family.external(name) if is_named else Namespace("", container, is_type=True)
    return found


def _add_extension_function(unit: Unit, index: int, container: Namespace) -> None:
    """Enter an extension function, which can be called both as a plain function and as a member.

    As a member, it is visible wherever its namespace is, even if it is declared inside a class.
    """
    entry = unit.declare(index, container)
    if unit.rules.receiver_is_parameter:
        namespace = unit.enclosing_namespace(entry.declaration.scope)
        namespace.members.setdefault(EXTENSION_MARK + entry.declaration.name, []).append(entry)


def _index_imports(unit: Unit) -> None:
    for statement in unit.names.imports:
        name = statement.binds if statement.path else unit.destination(statement).binds or statement.binds
        if name:
            file_import = FileImport(unit, statement)
            unit.imports.setdefault((statement.scope, name), []).append(file_import)
            if statement.offered and (container := unit.container_of(statement.scope)) is not None:
                container.shared_imports.setdefault(name, {}).setdefault(unit.path, []).append(file_import)
