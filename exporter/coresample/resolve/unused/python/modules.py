"""Indexes the Python modules of a repository, with where each of their imports leads."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from posixpath import dirname, splitext
from typing import NamedTuple

from coresample.extract.languages.facts import CodeFacts, Import, ImportedName
from coresample.extract.languages.facts.name_uses import NameUses, Part
from coresample.extract.languages.resolution import Resolver, Target, folders_above
from coresample.resolve.analysis import AnalysedFile, Analysis
from coresample.resolve.unused.graph import Unit, file_unit
from coresample.resolve.unused.python.conventions import STEPS_AND_FIXTURES
from query_core.support.names import own_name
from query_core.support.roles import TEST_CODE

_SEPARATOR = re.compile(r"[./:]+")
_LONGEST_NAME = 12


class Taking(NamedTuple):
    statement: Import
    imported: ImportedName
    target: Target | None

    @property
    def path(self) -> str:
        """The file that the import leads to, or an empty string."""
        return self.target.id if self.target and not self.target.external else ""


class Module:
    def __init__(self, file: AnalysedFile, code: CodeFacts, uses: NameUses, resolver: Resolver) -> None:
        self.file, self.path, self.code, self.uses = file, file.path, code, uses
        self.unit = file_unit(file.path)
        self.is_test = file.role in TEST_CODE or bool(STEPS_AND_FIXTURES.search(file.path))
        self.is_package = file.path.rpartition("/")[2].startswith("__init__.")
        self.location = dirname(file.path) if self.is_package else splitext(file.path)[0]
        self.takings = [
            Taking(statement, imported, resolver.resolve(file.path, statement.specifier, imported.name))
            for statement in code.imports
            for imported in statement.names
        ]

    @cached_property
    def top_level(self) -> dict[str, list[Part]]:
        """The declarations by their written name. One in each branch of an `if` shares it."""
        found = defaultdict(list)
        for part in self.uses.parts[1:]:
            if part.kind != "method":
                found[own_name(part.symbol)].append(part)
        return dict(found)

    @cached_property
    def declared(self) -> dict[str, list[Unit]]:
        """The units of `top_level`."""
        return {name: list(map(self.unit_of, parts)) for name, parts in self.top_level.items()}

    @cached_property
    def bindings(self) -> dict[str, Taking]:
        return {name: taking for taking in self.takings for name in taking.imported.offered_as}

    def unit_of(self, part: Part) -> Unit:
        return Unit("symbol", self.path, part.symbol) if part.symbol else self.unit


class Modules:
    def __init__(self, analysis: Analysis) -> None:
        resolvers = analysis.links.resolvers
        self.by_path = {
            file.path: Module(file, code, code.name_uses, resolvers[file.path])
            for file in analysis.files
            if (code := file.facts.code) and code.name_uses and file.path in resolvers
        }
        self._by_name: dict[tuple[str, ...], list[Module]] = defaultdict(list)
        self._below: dict[str, list[Module]] = defaultdict(list)
        self._folders: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for module in self:
            for name in _endings(module.location):
                self._by_name[name].append(module)
            for folder in folders_above(module.path):
                self._below[folder].append(module)
        for folder in filter(None, self._below):
            for name in _endings(folder):
                self._folders[name].append(folder)
        self.named = cache(self._named)
        product = [module for module in self if not module.is_test]
        self.imported = {each.path for module in product for each in module.takings if each.path != module.path}
        """The files that some file other than a test imports."""
        self.packages = {each.statement.specifier.partition(".")[0] for module in product for each in module.takings}

    def __iter__(self) -> Iterator[Module]:
        return iter(self.by_path.values())

    def below(self, folder: str) -> list[Module]:
        return self._below.get(folder, [])

    def folders_named(self, written: str) -> list[str]:
        return self._folders.get(_split(written), [])

    def _named(self, written: str) -> tuple[list[Module], tuple[str, ...]]:
        """Return the modules that a dotted name or a path may mean, and the names that follow the module's own."""
        names = _split(written.removesuffix(".py").replace(".py:", ":"))
        for length in range(min(len(names), _LONGEST_NAME), 0, -1):
            if found := self._by_name.get(names[:length]):
                return found, names[length:]
        is_file = written.endswith(".py")
        inner = (self._by_name.get(names[start:]) for start in range(1, min(len(names), _LONGEST_NAME)) if is_file)
        return next(filter(None, inner), []), ()

    def is_in_package(self, module: Module) -> bool:
        return f"{dirname(module.location)}/__init__.py" in self.by_path


def _split(written: str) -> tuple[str, ...]:
    return tuple(filter(None, _SEPARATOR.split(written)))


def _endings(location: str) -> Iterator[tuple[str, ...]]:
    names = _split(location)[-_LONGEST_NAME:]
    return (names[start:] for start in range(len(names)))
