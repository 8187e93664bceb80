"""What the binder asks of a language about its names. Rules are plain data, which every start of the program loads."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

if TYPE_CHECKING:
    from exporter.languages.resolution import Project
    from exporter.languages.scoped.facts import Names
    from exporter.languages.scoped.layout import Layout


class OneOf:
    """The names that match any of some patterns, which white space separates. They are compiled at first use."""

    def __init__(self, patterns: str) -> None:
        self._patterns = patterns

    def __contains__(self, name: str) -> bool:
        return self._compiled.fullmatch(name) is not None

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile("|".join(self._patterns.split()))


class Rules(Struct, frozen=True):
    layout: Callable[["Project", Mapping[str, "Names"]], "Layout"]
    built_ins: OneOf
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
    primitives: Mapping[str, str] = {}
    """Types by family: `text`, `integer`, `real`, `boolean`, `character`, or `any` for one that fits all."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def families(**members: str) -> dict[str, str]:
    return {name: family for family, names in members.items() for name in names.split()}
