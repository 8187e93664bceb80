"""What the binder asks of a language about its projects: where a file belongs, and where an import leads."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import ClassVar, NamedTuple

from exporter.languages.resolution import Project
from exporter.languages.scoped.facts import NAMESPACE, Import, Names

Home = tuple[str, ...]
"""A namespace, from the root. A name that no code can write, such as `/src`, keeps it out of sight."""


class Destination(NamedTuple):
    """Where an import leads. With nothing set, it is unresolved."""

    file: str = ""
    namespace: Home | None = None
    external: str = ""
    """An id such as `crates:serde`."""
    standard: bool = False
    """The built-in names cover what it brings."""
    binds: str = ""
    """The name that it brings, where the file alone cannot tell."""


class Layout:
    """One is made for all the files of the languages that name it, and those files can name one another."""

    TEST_SOURCES: ClassVar[re.Pattern[str] | None] = None
    """The paths of the files that only others like them can see."""

    def __init__(self, project: Project, files: Mapping[str, Names]) -> None:
        self.project = project
        self.files = files
        self.for_tests = set(filter(self.TEST_SOURCES.search, files) if self.TEST_SOURCES else ())
        self._destinations: dict[tuple[str, int], Destination] = {}

    def manifests(self, ending: str) -> list[str]:
        return sorted(path for path in self.project.paths if f"/{path}".endswith(ending))

    def manifest_text(self, path: str, comment: str, mark: str = "") -> str:
        """Without its comments. Text in which the pattern `mark` is not found is broken, and adds a warning."""
        text = re.sub(comment, "", (self.project.read_text(path) or "").removeprefix("\ufeff"))
        if text.strip() and not re.search(mark, text):
            self.project.warnings.add(f"{path} could not be read, so some imports may not resolve: it is incomplete")
        return text

    def home(self, path: str) -> Home:
        """The namespace of the file's top-level code."""
        return ()

    def destination(self, path: str, written: Import) -> Destination:
        """What `locate` says, which is asked once. Files with the same content may share their imports."""
        key = (path, id(written))
        found = self._destinations.get(key)
        if found is None:
            found = self._destinations[key] = self.locate(path, written)
        return found

    def locate(self, path: str, written: Import) -> Destination:
        """For an import that has no `path`, or whose path names nothing in the tree."""
        return Destination()

    def root_name(self, path: str, name: str) -> Destination:
        """For a name that the project provides, and no scope does."""
        return Destination()

    def sees(self, path: str, other: str) -> bool:
        """Whether code in one file can name what the other declares."""
        return other not in self.for_tests or path in self.for_tests

    def reaching(self, path: str, offering: Collection[str]) -> list[str]:
        """Of the files that offer imports, in order of path, those whose offers hold in this one."""
        return [other for other in offering if self.sees(path, other)]


def declared_namespaces(names: Names) -> list[str]:
    """By their dotted names, each after those around it."""
    found: dict[int, str] = {}
    for scope, each in enumerate(names.declarations, 1):
        if each.kind == NAMESPACE:
            found[scope] = f"{found[each.scope]}.{each.name}" if each.scope in found else each.name
    return list(found.values())


def reachable(start: str, following: Callable[[str], Iterable[str]]) -> set[str]:
    """With the start itself."""
    seen, pending = {start}, [start]
    while pending:
        fresh = set(following(pending.pop())) - seen
        seen |= fresh
        pending += fresh
    return seen
