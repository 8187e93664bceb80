"""Defines what name resolution needs to know about a language's projects: each file's namespace, and each import's
target.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar, NamedTuple

from coresample.extract.languages.facts.scoped import NAMESPACE, Import, Names
from coresample.extract.languages.resolution import Project

Home = tuple[str, ...]
"""A namespace as its path from the root. A segment that no code can spell, such as `/src`, hides it from lookups."""


class Destination(NamedTuple):
    """The target of an import. If no field is set, the import is unresolved."""

    file: str = ""
    namespace: Home | None = None
    external: str = ""
    """The id of an external package, such as `crates:serde`."""
    standard: bool = False
    """Whether the language's built-in names already include everything that the import brings."""
    binds: str = ""
    """The name that the import binds, if the importing file alone cannot tell."""
    variants: tuple[str, ...] = ()
    """The files that hold the namespace, if the import chooses them. Each is for another build."""


class Opening(NamedTuple):
    """One of the declarations of a type that several files may open."""

    path: str
    has_superclass: bool
    has_members: bool
    """Whether it declares more than inner types."""


class Layout:
    """Describes the projects of all the languages that share this class.

    Files of those languages can refer to one another.
    """

    TEST_SOURCES: ClassVar[re.Pattern[str] | None] = None
    """Matches the paths of test sources, which only other test sources can see."""

    def __init__(self, project: Project, files: Mapping[str, Names]) -> None:
        self.project = project
        self.files = files
        self.for_tests = set(filter(self.TEST_SOURCES.search, files) if self.TEST_SOURCES else ())
        self._destinations: dict[tuple[str, int], Destination] = {}

    def manifests(self, ending: str) -> list[str]:
        return sorted(path for path in self.project.paths if f"/{path}".endswith(ending))

    def manifest_text(self, path: str, comment: str, mark: str = "") -> str:
        """Return a manifest's text without comments.

        If the pattern `mark` is not found in it, warn that it is broken.
        """
        text = re.sub(comment, "", (self.project.read_text(path) or "").removeprefix("\ufeff"))
        if text.strip() and not re.search(mark, text):
            self.project.warnings.add(f"{path} could not be read, so some imports may not resolve: it is incomplete")
        return text

    def home(self, path: str) -> Home:
        """Return the namespace of the file's top-level code."""
        return ()

    def destination(self, path: str, written: Import) -> Destination:
        """Return the cached result of `locate`.

        The key includes the path, since identical files may share their imports.
        """
        key = (path, id(written))
        found = self._destinations.get(key)
        if found is None:
            found = self._destinations[key] = self.locate(path, written)
        return found

    def locate(self, path: str, written: Import) -> Destination:
        """Find the target of an import that has no `path`, or whose path matches nothing in the repository."""
        return Destination()

    def root_name(self, path: str, name: str) -> Destination:
        """Find the target of a name that the project provides and that no scope declares."""
        return Destination()

    def package_of(self, path: str) -> str | None:
        """Return the folder of the file's package, in a language whose packages can pass on each other's names."""
        return None

    def owners(self, name: Home, openings: Sequence[Opening], *, in_outside: bool) -> list[str] | None:
        """Return the files that define a type, or None if they all reopen one from outside the repository.

        `in_outside` says that the namespace around it is such a one.
        """
        return [each.path for each in openings]

    def is_outside_namespace(self, name: Home) -> bool:
        """Return whether a namespace that some file adds to belongs to a library."""
        return False

    def sees(self, path: str, other: str) -> bool:
        """Return whether code in `path` can refer to what `other` declares."""
        return other not in self.for_tests or path in self.for_tests

    def reaching(self, path: str, offering: Collection[str]) -> list[str]:
        """Return those files in `offering` whose shared imports apply to `path`. Both lists are sorted by path."""
        return [other for other in offering if self.sees(path, other)]


def declared_namespaces(names: Names) -> list[str]:
    """Return the dotted names of a file's namespaces, each after those that enclose it."""
    found: dict[int, str] = {}
    for scope, each in enumerate(names.declarations, 1):
        if each.kind == NAMESPACE:
            found[scope] = f"{found[each.scope]}.{each.name}" if each.scope in found else each.name
    return list(found.values())
