"""What the linker asks of a language: where an import leads."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from posixpath import join, normpath
from typing import NamedTuple, Protocol, TypeVar

import msgspec

from exporter.languages.facts import CodeFacts, ImportedName

_Manifest = TypeVar("_Manifest")
_Thing = TypeVar("_Thing")

# What is declared below these folders is sample data or someone else's, and not what the project's own code imports.
_FOREIGN_FOLDERS = frozenset({"__fixtures__", "__tests__", "fixtures", "node_modules", "test", "testdata", "tests"})


@dataclass(frozen=True)
class Project:
    facts: Mapping[str, CodeFacts]
    paths: frozenset[str]
    read_text: Callable[[str], str | None]
    warnings: set[str] = field(default_factory=set)

    def read_manifest(self, path: str, parse: Callable[[str], object], shape: type[_Manifest]) -> _Manifest:
        """A manifest that is missing or broken reads as an empty one; a broken one adds a warning."""
        text = self.read_text(path) or ""
        try:
            return msgspec.convert(parse(text.removeprefix("\ufeff")) if text.strip() else {}, shape)
        except (ValueError, RecursionError, msgspec.MsgspecError) as error:
            self.warnings.add(f"{path} could not be read, so some imports may not resolve: {error}")
            return shape()


class Target(NamedTuple):
    id: str
    """A path, or an id such as `pypi:urllib3` when `external`."""
    name: str
    """What to look up in that file: the imported name, or `WHOLE_MODULE` when the name was that of the file."""
    external: bool = False


class Resolver(Protocol):
    def resolve(self, importer: str, specifier: str, name: str) -> Target | None:
        """None when the import should lead to a file of the project and does not."""

    def submodule(self, path: str, name: str) -> str | None:
        """The file that is reached as a member of the module in `path`."""

    def re_exports(self, path: str, imported: ImportedName) -> bool:
        """Whether the file imports the name in order to pass it on."""

    def wildcard_takes(self, path: str, name: str) -> bool:
        """Whether a wildcard import of the file brings that name along, if the file has it."""


def folders_above(path: str) -> Iterator[str]:
    """Nearest first, ending with the top level (``)."""
    while path:
        path = path.rpartition("/")[0]
        yield path


def any_file_in(folder: str) -> str:
    """A path to ask with, where all the files of a folder get one answer."""
    return join(folder, "_")


def closest(origin: str, things: Sequence[_Thing], place: Callable[[_Thing], str] = str) -> list[_Thing]:
    """Those whose place shares the most folders with the origin."""
    shared = [_shared_folders(origin, place(thing)) for thing in things]
    most = max(shared, default=0)
    return [thing for thing, count in zip(things, shared, strict=True) if count == most]


def _shared_folders(path: str, other: str) -> int:
    """How many folders lead to both. A file shares one more with itself."""
    pairs = zip(path.split("/"), other.split("/"), strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def within(folder: str, relative: str) -> str:
    """The normalised path, where `` is the top level."""
    path = normpath(join(folder, relative))
    return "" if path == "." else path


def is_foreign(folder: str) -> bool:
    return not _FOREIGN_FOLDERS.isdisjoint(folder.split("/"))
