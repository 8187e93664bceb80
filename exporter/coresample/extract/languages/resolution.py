"""Defines the interface through which the linker resolves a language's imports, and helpers for paths."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from posixpath import join, normpath
from typing import NamedTuple, Protocol, TypeVar

import msgspec

from coresample.extract.languages.facts import CodeFacts, ImportedName

_Manifest = TypeVar("_Manifest")
_Item = TypeVar("_Item")

# Packages below these folders are sample data or third-party code, which the project's own code does not import.
_FOREIGN_FOLDERS = frozenset({"__fixtures__", "__tests__", "fixtures", "node_modules", "test", "testdata", "tests"})


@dataclass(frozen=True)
class Project:
    facts: Mapping[str, CodeFacts]
    paths: frozenset[str]
    read_text: Callable[[str], str | None]
    warnings: set[str] = field(default_factory=set)

    def read_manifest(self, path: str, parse: Callable[[str], object], shape: type[_Manifest]) -> _Manifest:
        """Parse a manifest into `shape`. A missing or broken one reads as empty, and a broken one adds a warning."""
        text = self.read_text(path) or ""
        try:
            return msgspec.convert(parse(text.removeprefix("\ufeff")) if text.strip() else {}, shape)
        except (ValueError, RecursionError, msgspec.MsgspecError) as error:
            self.warnings.add(f"{path} could not be read, so some imports may not resolve: {error}")
            return shape()


class Target(NamedTuple):
    id: str
    """A path, or an id such as `pypi:urllib3` if `external` is set."""
    name: str
    """The name to look up in that file. It is `WHOLE_MODULE` if the imported name was that of the file itself."""
    external: bool = False
    variants: tuple[str, ...] = ()
    """The files that take its place on other platforms. Each is a target too."""

    def variant_targets(self) -> list["Target"]:
        return [Target(path, self.name) for path in self.variants]


class Resolver(Protocol):
    def resolve(self, importer: str, specifier: str, name: str) -> Target | None:
        """Return the import's target, or None if it should lead to a file of the project and no such file exists."""

    def submodule(self, path: str, name: str) -> str | None:
        """Return the file that is reached as a member of the module in `path`, if there is one."""

    def re_exports(self, path: str, imported: ImportedName) -> bool:
        """Return whether the file imports the name in order to re-export it."""

    def wildcard_takes(self, path: str, name: str) -> bool:
        """Return whether a wildcard import of the file includes the name, assuming that the file has it."""


def folders_above(path: str) -> Iterator[str]:
    """Yield the folders that contain a path, nearest first. The last is the top level, which is the empty string."""
    while path:
        path = path.rpartition("/")[0]
        yield path


def any_file_in(folder: str) -> str:
    """Return a made-up path in the folder, for questions that have the same answer for all its files."""
    return join(folder, "_")


def closest(origin: str, items: Sequence[_Item], path_of: Callable[[_Item], str] = str) -> list[_Item]:
    """Return the items whose path shares the most leading folders with `origin`."""
    shared = [_shared_folders(origin, path_of(item)) for item in items]
    most = max(shared, default=0)
    return [item for item, count in zip(items, shared, strict=True) if count == most]


def _shared_folders(path: str, other: str) -> int:
    """Count the leading segments that two paths share. The file's own name counts when the paths are equal."""
    pairs = zip(path.split("/"), other.split("/"), strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def within(folder: str, relative: str) -> str:
    """Join and normalise a path. The top level is the empty string."""
    path = normpath(join(folder, relative))
    return "" if path == "." else path


def is_foreign(folder: str) -> bool:
    return not _FOREIGN_FOLDERS.isdisjoint(folder.split("/"))
