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

    # Names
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
    open_namespaces: bool = False
    """Even a namespace of the tree may have members that no declaration shows."""
    macros_hide_functions: bool = False
    """A macro is called as a function is, and comes first."""

    # Imports
    textual_includes: bool = False
    """An import pastes a file in, with its local names. No file depends on another without naming it."""
    imports_whole_packages: bool = False
    """An import names a folder, and leads only to those of its files that are used."""

    # Inheritance
    classes_before_interfaces: bool = True
    """The method of any base class prevails over an interface's. Otherwise the nearest ancestor's does."""
    implements_by_methods: bool = False
    """A type implements an interface by having its methods, and nothing else overrides one."""
    overrides_are_marked: bool = False
    """A method without `OVERRIDE` is a new one, whatever its base classes have."""
    inherits_overloads: bool = False
    """A method does not hide the inherited ones of its name."""
    inherits_constructors: bool = False
    mixins_are_copied: bool = False
    """Their methods become the class's own, so a search of its bases passes over them."""
    types_are_objects: bool = False
    """A type has methods apart from those of its instances, and they can be overridden too."""
    heirs_supply_methods: bool = False
    """A type may call a method on itself that only its heirs declare."""

    # Calls
    calls_construct: bool = False
    """To call a type's name is to make one."""
    attributes_look_like_calls: bool = False
    extensions: Literal["attached", "imported", "beside_type"] = "attached"
    """How a function with an `owner` is found: as a member, by the names in sight, or in its type's package."""
    receiver_is_parameter: bool = False
    """Such a function takes its receiver as the first argument."""
    overloads: bool = False
    one_function_per_name: bool = False
    """Even where a declaration of it was read as that of a language with overloads."""
    inner_names_hide_overloads: bool = False
    """A search ends at the first scope that has the name, though no function there takes the arguments."""
    ordered_labels: bool = False
    """Labels are part of a function's name."""
    converts_arguments: bool = False
    """A value of one type may be passed as any other."""
    converts_literals: bool = False
    """A literal may be passed as one of the tree's own types."""

    # Values
    pointers: frozenset[str] = frozenset()
    """Generic types through which the members of their first argument are reached."""
    optionals: frozenset[str] = frozenset()
    """Generic types that must be unwrapped to give their first argument."""
    element_getters: frozenset[str] = frozenset()
    """The methods of an external generic type that give what it holds."""
    keeping: frozenset[str] = frozenset()
    """The methods that give a value of their receiver's own type."""
    first_name_takes_value: bool = False
    """Where one value that is no tuple is assigned to several names, as in `value, ok := table[key]`."""
    primitives: Mapping[str, str] = {}
    """Types by family: `text`, `integer`, `real`, `boolean`, `character`, or `any` for one that fits all."""

    def fits_all(self, type_name: str) -> bool:
        return self.primitives.get(type_name) == "any"

    def wraps(self, type_name: str) -> bool:
        return type_name in self.optionals or type_name in self.pointers


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def families(**members: str) -> dict[str, str]:
    return {name: family for family, names in members.items() for name in names.split()}
