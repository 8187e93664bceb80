"""What the binder asks of a language: how its names are looked up, and how its projects are laid out."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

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

    def __init__(self, project: Project, files: Mapping[str, Names]) -> None:
        self.project = project
        self.files = files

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

    def locate(self, path: str, written: Import) -> Destination:
        """For an import that has no `path`, or whose path names nothing in the tree."""
        return Destination()

    def root_name(self, path: str, name: str) -> Destination:
        """For a name that the project provides, and no scope does."""
        return Destination()

    def sees(self, path: str, other: str) -> bool:
        """Whether code in one file can name what the other declares."""
        return True

    def offers_reach(self, path: str, other: str) -> bool:
        """Whether the imports that the other file offers hold in this one."""
        return self.sees(path, other)


@dataclass(frozen=True)
class Rules:
    layout: Callable[[Project, Mapping[str, Names]], Layout]
    built_ins: re.Pattern[str]
    """The names that need no import."""
    built_in_members: frozenset[str] = frozenset()
    """Those that any type may have."""
    standard_roots: frozenset[str] = frozenset()
    """Namespaces that stay external, whatever a project adds to them."""
    implicit_self: bool = True
    """A member can be named without its owner."""
    outer_namespaces: bool = True
    """Code sees the names of the namespaces around its own."""
    outer_word: str = ""
    """The name of the namespace around another."""
    closed: bool = False
    """Nothing but a declaration gives a name, so one that matches none is `unresolved`."""
    dynamic: bool = False
    """A type and its instances have separate members, and code may call what only a subclass has."""
    overloads: bool = False
    inherits_overloads: bool = False
    """A method does not hide the inherited ones of its name."""
    inherits_constructors: bool = False
    calls_construct: bool = False
    """To call a type's name is to make one."""
    structural: bool = False
    """A type implements an interface by having its methods."""
    extensions: Literal["attached", "imported", "primitive"] = "attached"
    """How a function with an `owner` is found: as a member, by the names in sight, or in its type's package."""
    receiver_is_parameter: bool = False
    ordered_labels: bool = False
    """Labels are part of a function's name."""
    converts: bool = False
    """A value of one class may be passed as another."""
    includes: bool = False
    """A file depends on another only by naming that file."""
    pointers: frozenset[str] = frozenset()
    """Generic types through which the members of their first argument are reached."""
    optionals: frozenset[str] = frozenset()
    """Generic types that must be unwrapped to give their first argument."""
    element_getters: frozenset[str] = frozenset()
    """The methods of an external generic type that give what it holds."""
    keeping: frozenset[str] = frozenset()
    """The methods that give a value of their receiver's own type."""
    primitives: Mapping[str, str] = field(default_factory=dict)
    """Types by family: `text`, `integer`, `real`, `boolean`, `character`, or `any` for one that fits all."""


def declared_namespaces(names: Names) -> list[str]:
    """By their dotted names, each after those around it."""
    found: dict[int, str] = {}
    for scope, each in enumerate(names.declarations, 1):
        if each.kind == NAMESPACE:
            found[scope] = f"{found[each.scope]}.{each.name}" if each.scope in found else each.name
    return list(found.values())


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def one_of(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns.split()))


def families(**members: str) -> dict[str, str]:
    return {name: family for family, names in members.items() for name in names.split()}
