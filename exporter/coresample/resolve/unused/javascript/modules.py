"""Links the definitions, exports and imports of the modules.

An import links the definitions that use the name to the export behind it, and so through any re-exports to a
definition. A component is one unit, as is a module whose parts may reach each other without their names.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from coresample.extract.languages.facts import WHOLE_MODULE, WILDCARD
from coresample.extract.languages.facts.module_uses import TOP_LEVEL, Definition, Export, ModuleUses, Taking
from coresample.extract.languages.javascript.exports import DEFAULT
from coresample.extract.languages.javascript.files import DECLARATION_SUFFIXES
from coresample.extract.languages.javascript.packages import split_package_name
from coresample.extract.languages.resolution import Target
from coresample.resolve.unused.graph import Unit, UseGraph, export_unit, file_unit, symbol_unit
from coresample.resolve.unused.javascript.sources import Sources
from coresample.support.reachable import reachable

_MOCK_OR_SAMPLE = re.compile(r"(?:^|/)(?:__mocks__|__fixtures__|fixtures?|testdata|__snapshots__)/")
_NAME = re.compile(r"[\w$]{2,}")


def whole(path: str) -> Unit:
    """Return the unit that uses all that a module exports."""
    return export_unit(path, WILDCARD)


def _is_pinned(definition: Definition) -> bool:
    return definition.is_decorated or definition.is_scattered


class Modules:
    def __init__(self, graph: UseGraph, sources: Sources) -> None:
        self._graph, self._sources = graph, sources
        self._modules = sources.modules
        self.imported_packages: dict[tuple[str, str], set[Unit]] = defaultdict(set)
        """The users of each package, by the importing file and the package's name as it is written."""
        self.unresolved: list[tuple[Unit, str]] = []
        """Each specifier that may be an alias which we do not know, with its user."""
        self._targets = cache(self._resolve)
        self._behind_wildcards = cache(lambda path: reachable([path], self._wildcard_sources))
        self._named_types = cache(self._find_named_types)
        self._is_divisible = cache(self._can_be_divided)

    def link(self) -> None:
        for path, module in self._modules.items():
            self._graph.add_use(whole(path), file_unit(path))
            if self._is_divisible(path):
                self._add_definitions(path, module)
            for taking in module.takings:
                self._add_taking(path, taking)
            self._add_implied(path, module)

    def _can_be_divided(self, path: str) -> bool:
        sources, module = self._sources, self._modules.get(path)
        if module is None or module.is_opaque or module.is_ambient or not module.is_module:
            return False
        if sources.is_embedded(path) or sources.is_broken(path) or path.endswith(DECLARATION_SUFFIXES):
            return False
        is_helper = sources.files[path].role == "test" and path in sources.imported and not _MOCK_OR_SAMPLE.search(path)
        return is_helper or sources.is_product(path)

    def _user(self, path: str, name: str) -> Unit:
        return symbol_unit(path, name) if name != TOP_LEVEL and self._is_divisible(path) else file_unit(path)

    # What a module declares

    def _add_definitions(self, path: str, module: ModuleUses) -> None:
        graph, exports = self._graph, defaultdict(list)
        for export in module.exports:
            exports[export.definition].append(export)
            graph.add_use(whole(path), export_unit(path, export.name))
            graph.add_use(export_unit(path, export.name), self._user(path, export.definition))
        for definition in module.definitions:
            unit, own = symbol_unit(path, definition.name), exports[definition.name]
            for user in module.users.get(definition.name, ()):
                graph.add_use(self._user(path, user), unit)
            if definition.has_effects or _is_pinned(definition):
                graph.add_use(file_unit(path), unit)
            elif _NAME.fullmatch(definition.name):
                graph.add_candidate(unit, definition.start_line, definition.end_line)
            self._add_exports(path, module, definition, own)

    def _add_exports(self, path: str, module: ModuleUses, definition: Definition, exports: list[Export]) -> None:
        graph = self._graph
        # A declaration file must be able to name whatever type is inferred for another module's exports.
        must_be_nameable = definition.name in self._named_types(path)
        for export in exports:
            unit = export_unit(path, export.name)
            if _is_pinned(definition) or must_be_nameable or not _NAME.fullmatch(export.name):
                graph.add_use(symbol_unit(path, definition.name), unit)
            graph.add_candidate(unit, export.line)
            if len(exports) > 1:
                graph.causes[unit] = "no_use"
            elif definition.has_effects and definition.name not in module.users:
                graph.causes[unit] = "side_effects"

    def _find_named_types(self, path: str) -> set[str]:
        """Return the types that a module's declaration file may have to export. A compiler spells an alias out."""
        if not self._sources.emits_declarations(path):
            return set()
        return {each.name for each in self._sources.code[path].symbols if each.kind in ("interface", "class", "enum")}

    # What a module takes from others

    def _add_taking(self, path: str, taking: Taking) -> None:
        graph = self._graph
        users = [self._user(path, name) for name in taking.users]
        offers = [self._offer(path, name, taking.line) for name in taking.offered_as]
        targets = self._targets(path, taking.specifier, taking.name)
        self._note_package(path, taking.specifier, targets, [*users, *offers])
        if WILDCARD in taking.offered_as:
            self._note_package(path, taking.specifier, targets, [file_unit(path)])
        for target in (each for each in targets if each.id in self._modules):
            if taking.only_loads or WILDCARD in taking.offered_as or self._runs_when_loaded(target.id):
                graph.add_use(file_unit(path), file_unit(target.id))
            for user in () if taking.only_loads else users:
                graph.uses[user].update(self.provided(target, taking.members))
            for offer in offers:
                graph.uses[offer].update(self.provided(target, []))

    def _offer(self, path: str, name: str, line: int) -> Unit:
        if not self._is_divisible(path):
            return file_unit(path)
        unit = export_unit(path, name)
        self._graph.add_use(whole(path), unit)
        if _NAME.fullmatch(name):
            self._graph.add_candidate(unit, line)
        return unit

    def _runs_when_loaded(self, path: str) -> bool:
        module = self._modules[path]
        if self._sources.is_embedded(path):
            return False
        return (
            module.has_effects
            or any(each.has_effects for each in module.definitions)
            or any(each.only_loads and not each.specifier.endswith("css") for each in module.takings)
        )

    def _resolve(self, path: str, specifier: str, name: str) -> list[Target]:
        target = self._sources.resolver.resolve(path, specifier, name)
        found = [target, *target.variant_targets()] if target else []
        # A declaration file stands for the module beside it, and the other way round.
        declared = [each for each in found if each.id.endswith(DECLARATION_SUFFIXES)]
        beside = (each._replace(id=re.sub(r"\.d\.([cm]?)ts$", r".\1js", each.id)) for each in declared)
        return [*found, *(each for each in beside if each.id in self._modules)]

    def _note_package(self, path: str, specifier: str, targets: list[Target], users: list[Unit]) -> None:
        for part in specifier.removeprefix("npm:").split("!"):
            installed = part.rpartition("node_modules/")[2].partition("?")[0]
            if installed and not installed.startswith((".", "/")):
                self.imported_packages[path, split_package_name(installed)[0]].update(users)
        for target in targets:
            if target.id.startswith("npm:") and target.external:
                self.imported_packages[path, target.id.removeprefix("npm:")].update(users)
        is_installed = split_package_name(specifier)[0] in self._sources.all_declared
        if not is_installed and all(each.external and not each.id.startswith("node:") for each in targets):
            self.unresolved += [(user, specifier) for user in users]

    def _add_implied(self, path: str, module: ModuleUses) -> None:
        """Add what a framework imports for the module, and the files that it names by a URL or a glob."""
        graph, resolver, code = self._graph, self._sources.resolver, self._sources.code[path]
        for free in code.free_names:
            for target in resolver.auto_imports.free(path, free.name, is_component=free.is_component):
                for user in module.users.get(free.name, [TOP_LEVEL]):
                    graph.uses[self._user(path, user)].update(self.provided(target, []))
        for named in code.named_files:
            targets = resolver.named.of(path, named)
            graph.uses[file_unit(path)].update(whole(each.id) for each in targets if each.id in self._modules)
            if named.naming != "glob":
                self._note_package(path, named.written[0], targets, [file_unit(path)])

    def provided(self, target: Target, members: Iterable[str]) -> Iterator[Unit]:
        """Yield what is used through a name of a module, of which only these members are read."""
        path, members = target.id, list(members)
        if path not in self._modules:
            return
        yield file_unit(path)
        found = [] if target.name in (WHOLE_MODULE, WILDCARD) else self._exports_named(path, target.name)
        if not found and target.name in (WHOLE_MODULE, DEFAULT) and members:
            each_found = [self._exports_named(path, member) for member in members]
            found = [unit for units in each_found for unit in units] if all(each_found) else []
        if not found and not self._comes_from_outside(path, target.name):
            found = [whole(path)]
        yield from found

    def _comes_from_outside(self, path: str, name: str) -> bool:
        """Return whether a name that a module lacks can only be from an `export *` of an installed package."""
        behind = self._behind_wildcards(path)
        if name in (WHOLE_MODULE, WILDCARD, DEFAULT) or not all(map(self._is_divisible, behind)):
            return False
        wildcards = (
            (each, taking) for each in behind for taking in self._modules[each].takings if WILDCARD in taking.offered_as
        )
        targets = (
            target for each, taking in wildcards for target in self._targets(each, taking.specifier, taking.name)
        )
        return any(target.external for target in targets)

    def _exports_named(self, path: str, name: str) -> list[Unit]:
        owners = self._exporters.get(name, set()) if name not in (WHOLE_MODULE, WILDCARD) else set()
        if not self._is_divisible(path):
            return []
        if path in owners:
            return [export_unit(path, name)]
        behind = self._behind_wildcards(path)
        found = sorted(owners & behind)
        return [export_unit(each, name) if self._is_divisible(each) else whole(each) for each in found]

    @cached_property
    def _exporters(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for path, module in self._modules.items():
            offered = (name for taking in module.takings for name in taking.offered_as)
            for name in (*(export.name for export in module.exports), *offered):
                found[name].add(path)
        return found

    def _wildcard_sources(self, path: str) -> Iterator[str]:
        for taking in self._modules[path].takings:
            if WILDCARD in taking.offered_as:
                targets = self._targets(path, taking.specifier, taking.name)
                yield from (each.id for each in targets if each.id in self._modules)
