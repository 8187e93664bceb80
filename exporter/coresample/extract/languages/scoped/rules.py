"""Defines a language's rules for resolving names.

They are plain data, since every process loads those of all languages.
"""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

if TYPE_CHECKING:
    from coresample.extract.languages.scoped.layout import Layout


class OneOf:
    """The set of names that match any of several patterns, separated by white space.

    The patterns are compiled at first use.
    """

    def __init__(self, patterns: str) -> None:
        self._patterns = patterns

    def __contains__(self, name: str) -> bool:
        return self._compiled.fullmatch(name) is not None

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile("|".join(self._patterns.split()))


class Rules(Struct, frozen=True):
    load_layout: Callable[[], "type[Layout]"]

    # Names
    built_ins: OneOf
    """The names that need no import."""
    built_in_members: frozenset[str] = frozenset()
    """The members that any type may have."""
    standard_roots: frozenset[str] = frozenset()
    """The namespaces that stay external even if a project adds to them."""
    implicit_self: bool = True
    """Whether a member can be named without its owner."""
    outer_namespaces: bool = True
    """Whether code sees the names in the namespaces that enclose its own."""
    outer_word: str = ""
    """The keyword for the parent namespace, such as Rust's `super`."""
    closed: bool = False
    """Whether only declarations introduce names, so that a name that matches none is `unresolved`."""
    open_namespaces: bool = False
    """Whether even the repository's own namespaces may have members that no declaration shows."""
    reopens_types: bool = False
    """Whether a file can add members to a type that it does not define. `Layout.owners` tells the two apart."""
    macros_hide_functions: bool = False
    """Whether a macro is called like a function and takes precedence over one."""

    # Imports
    textual_includes: bool = False
    """Whether an import pastes a file in, including its local names.

    A file then depends only on the files that it names.
    """
    imports_whole_packages: bool = False
    """Whether an import names a folder. It then leads only to the files there that are used."""

    # Inheritance
    classes_before_interfaces: bool = True
    """Whether the method of any base class takes precedence over an interface's.

    If not, the nearest ancestor's does.
    """
    outside_interfaces: tuple[tuple[str, str], ...] = ()
    """The standard interfaces that a type implements without naming them, each with the names of its methods."""
    implements_by_methods: bool = False
    """Whether a type implements an interface just by having its methods. No other method is then an override."""
    overrides_are_marked: bool = False
    """Whether a method without `OVERRIDE` is a new method, even if a base class has one of that name."""
    inherits_overloads: bool = False
    """Whether the inherited methods of a name stay visible when a type declares a method of that name."""
    inherits_constructors: bool = False
    linearises_mixins: bool = False
    """Whether a type's mixins, each followed by its own, all come before its base class."""
    mixins_are_copied: bool = False
    """Whether a mixin's methods become the class's own, so that a search of the class's bases skips them."""
    types_are_objects: bool = False
    """Whether a type has its own methods, separate from those of its instances, which can be overridden too."""
    subclasses_supply_methods: bool = False
    """Whether a type may call a method on itself that only its subclasses declare."""

    # Calls
    calls_construct: bool = False
    """Whether calling a type's name creates an instance."""
    attributes_look_like_calls: bool = False
    conditional_imports: bool = False
    """Whether several imports of one name are alternatives for different builds, none of which hides the others."""
    extensions: Literal["attached", "imported", "beside_type"] = "attached"
    """How a function with an `owner` is found: as a member, among the visible names, or in the package of its type."""
    receiver_is_parameter: bool = False
    """Whether a function with an `owner` takes its receiver as the first argument."""
    overloads: bool = False
    one_function_per_name: bool = False
    """Whether a name has only one function, even if a declaration of it was parsed as a language with overloads."""
    inner_names_hide_overloads: bool = False
    """Whether a lookup ends at the first scope that has the name, even if no function there accepts the arguments."""
    ordered_labels: bool = False
    """Whether argument labels are part of a function's name."""
    converts_arguments: bool = False
    """Whether a value of one type may be passed as any other type."""
    converts_literals: bool = False
    """Whether a literal may be passed as one of the repository's own types."""

    # Values
    pointers: frozenset[str] = frozenset()
    """The generic types that give direct access to the members of their first type argument."""
    optionals: frozenset[str] = frozenset()
    """The generic types that must be unwrapped to get a value of their first type argument."""
    element_getters: frozenset[str] = frozenset()
    """The methods of an external generic type that return one of its elements."""
    type_preserving_methods: frozenset[str] = frozenset()
    """The methods that return a value of their receiver's type."""
    first_name_takes_value: bool = False
    """Whether the first name gets the value when one non-tuple is assigned to several, as in `value, ok := table[key]`.
    """
    primitives: Mapping[str, str] = {}
    """Maps each primitive type to its family: `text`, `integer`, `real`, `boolean`, `character`, or `any` for a type
    that accepts all values.
    """

    @property
    def layout(self) -> "type[Layout]":
        return self.load_layout()

    def fits_all(self, type_name: str) -> bool:
        return self.primitives.get(type_name) == "any"

    def wraps(self, type_name: str) -> bool:
        return type_name in self.optionals or type_name in self.pointers


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def families(**members: str) -> dict[str, str]:
    return {name: family for family, names in members.items() for name in names.split()}
