"""Finds where the program starts, and the modules that are loaded by a name and not by an import statement."""

from collections import defaultdict
from posixpath import basename, dirname

from coresample.resolve.unused.by_name import text_unit
from coresample.resolve.unused.graph import Unit, UseGraph
from coresample.resolve.unused.python.classes import Classes
from coresample.resolve.unused.python.conventions import FILES, PLAIN_DECORATORS
from coresample.resolve.unused.python.modules import Module, Modules
from coresample.resolve.unused.python.other_files import Mentions
from coresample.resolve.unused.python.uses import Uses

_MOST_NAMESAKES = 50


class EntryPoints:
    def __init__(self, graph: UseGraph, modules: Modules, uses: Uses, classes: Classes) -> None:
        self._graph, self._modules, self._uses, self._classes = graph, modules, uses, classes
        self.read_from_outside: set[str] = set()
        """The files of which a tool may use any part."""
        self._loaders = {module.path for module in modules if not module.is_test and _computes_imports(module)}

    def add_module(self, module: Module) -> None:
        if module.path in self._graph.configured_files:
            self._keep_whole(module)
        if module.is_test:
            self._graph.add_test(module.unit)
        else:
            self._add_own_reasons(module)
        for string in module.uses.strings.split():
            self._add_string(module, string)
        for taking in module.takings:
            # A changed `sys.path` may lead an import to a file that we did not expect.
            if not taking.path and not (taking.target and taking.target.id.startswith("python:")):
                self._add_unresolved(module, taking.statement.specifier, taking.imported.name)
        if module.uses.inspects_itself:
            self._uses.use_whole(module.unit, module)
        if module.path in self._loaders:
            self._add_loader(module)

    def add_other_file(self, mentions: Mentions) -> None:
        unit = text_unit(mentions.path)
        (self._graph.add_test if mentions.is_test else self._graph.keep)(unit)
        self._uses.by_name.mention(unit, mentions.words)
        for location in sorted(mentions.locations):
            for module in self._use_named(unit, location, is_loaded=False):
                is_started = ":" in location or module.path not in self._modules.imported
                if is_started and not (mentions.is_test or module.is_test or mentions.is_document):
                    self._graph.add_entry_point(module.unit, f"{mentions.path} names it")
        for location in mentions.documented:
            self._use_named(unit, location, is_loaded=True)

    def add_plugin_folders(self) -> None:
        """Where modules are loaded by computed names, a folder whose modules are mostly not imported holds those."""
        folders = defaultdict(list)
        for module in self._modules if self._loaders else ():
            if not module.is_test and self._modules.is_in_package(module):
                folders[dirname(module.location)].append(module)
        for members in folders.values():
            unimported = [each for each in members if each.path not in self._modules.imported and not each.is_package]
            if len(unimported) > 1 and 2 * len(unimported) >= len(members):
                for module in unimported:
                    self._keep_whole(module)

    def _add_own_reasons(self, module: Module) -> None:
        for pattern, convention in FILES:
            if (not convention.needs or convention.needs in self._modules.packages) and pattern.search(module.path):
                if convention.is_whole:
                    self._keep_whole(module)
                    self.read_from_outside.add(module.path)
                if convention.is_whole or module.path not in self._modules.imported:
                    self._graph.add_entry_point(module.unit, convention.reason)
                self._graph.keep(module.unit)
        if module.uses.is_program or module.file.facts.has_shebang:
            self._graph.add_entry_point(module.unit, "it can be run as a script")
        elif module.path.lower().endswith(".ipynb"):
            self._graph.add_entry_point(module.unit, "it is a notebook")
        elif module.path not in self._modules.imported and (_acts(module) or module.file.role == "script"):
            self._graph.add_entry_point(module.unit, "nothing imports it, and loading it has effects, as in a script")
            if not _acts(module):
                self._keep_whole(module)

    def _keep_whole(self, module: Module) -> None:
        self._graph.keep(module.unit)
        self._uses.use_whole(module.unit, module)

    def _add_string(self, module: Module, string: str) -> None:
        is_loader = module.path in self._loaders
        is_prefix = string.endswith(".") and (is_loader or "." in string[1:-1])
        if is_prefix or (is_loader and (module.uses.lists_modules or _lists_files(module))):
            self._use_folders(module, self._modules.folders_named(string))
        if string.lstrip(".").isidentifier():
            for each in self._modules.named(string)[0][:_MOST_NAMESAKES]:
                if each.path not in self._modules.imported and (self._loaders or not self._modules.is_in_package(each)):
                    self._uses.use_whole(module.unit, each)
        elif ".py" in string or ("/" not in string and not string.endswith((".", ":"))):
            self._use_named(module.unit, string, is_loaded=True)

    def _add_unresolved(self, module: Module, specifier: str, name: str) -> None:
        found, rest = self._modules.named(f"{specifier}.{name}")
        for each in found[:_MOST_NAMESAKES] if len(rest) <= bool(name) else ():
            if "." in specifier or not self._modules.is_in_package(each) or "sys" in module.bindings:
                self._graph.add_use(module.unit, each.unit)

    def _add_loader(self, module: Module) -> None:
        """A module that lists modules may load those beside it, and those of the packages that it imports."""
        if (
            module.uses.lists_modules
            or _lists_files(module)
            or (module.is_package and self._modules.is_in_package(module))
        ):
            whole = (each for each in module.takings if each.target and not each.target.name)
            packages = [dirname(each.path) for each in whole if basename(each.path) == "__init__.py"]
            self._use_folders(module, [dirname(module.path), *packages])

    def _use_folders(self, user: Module, folders: list[str]) -> None:
        for folder in folders:
            for module in self._modules.below(folder):
                if module.path not in self._modules.imported and not module.is_test:
                    self._uses.use_whole(user.unit, module)

    def _use_named(self, user: Unit, location: str, *, is_loaded: bool) -> list[Module]:
        """Use what a dotted name or a path names. A config may name an imported module only to set a tool's options."""
        found, rest = self._modules.named(location)
        # `settings.DEBUG` or `models.py` in a sentence does not mean every module of that name.
        found = [each for each in found[:_MOST_NAMESAKES] if _may_mean(each, location, rest, self._modules)]
        for module in found:
            self._graph.add_use(user, module.unit)
            if rest:
                self._uses.by_name.mention(user, rest)
                self._graph.uses[user].update(module.declared.get(rest[0], ()))
            elif is_loaded or not (module.path in self._modules.imported or module.uses.is_program):
                self._uses.use_whole(user, module)
        for unit in self._classes.named(rest[0]) if found and len(rest) == 1 and user not in self._graph.tests else ():
            self._classes.open_up(unit)
        return found


def _may_mean(module: Module, location: str, rest: tuple[str, ...], modules: Modules) -> bool:
    if not rest:
        return ".py" in location or not location.startswith("/") or not module.path.endswith(".py")
    declares = rest[0] in module.top_level or rest[0] in module.code.exports or rest[0] in module.bindings
    return declares or (not modules.is_in_package(module) and ":" in location)


def _computes_imports(module: Module) -> bool:
    loading = module.file.facts.loading
    return module.uses.lists_modules or bool(loading and loading.computes_imports)


def _lists_files(module: Module) -> bool:
    return bool(module.file.facts.loading and module.file.facts.loading.starts_or_lists)


def _acts(module: Module) -> bool:
    top_level = (part for part in module.uses.parts if part.kind != "method")
    return module.uses.has_effects or any(map(may_be_registered, (part.decorators for part in top_level)))


def may_be_registered(decorators: list[str]) -> bool:
    return any(each.rpartition(".")[2] not in PLAIN_DECORATORS for each in decorators)
