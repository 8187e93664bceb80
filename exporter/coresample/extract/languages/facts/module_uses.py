"""Defines which of a JavaScript module's top-level declarations use which names, for finding unused code."""

from msgspec import Struct

TOP_LEVEL = ""
"""The user of a name that is written outside every declaration."""


class Definition(Struct, array_like=True, gc=False):
    """A top-level declaration. Those of one name, such as overloads, are one definition."""

    name: str
    start_line: int
    end_line: int
    is_type: bool = False
    has_effects: bool = False
    """Whether its value comes from a call that may do more than create it."""
    is_decorated: bool = False
    """Whether it is a class that a decorator or a static block may register."""
    is_scattered: bool = False
    """Whether its parts lie apart, so that no one range of lines could be deleted."""


class Export(Struct, array_like=True, gc=False):
    name: str
    definition: str
    line: int


class Taking(Struct, array_like=True, gc=False):
    """One name that the module takes from another."""

    specifier: str
    name: str
    members: list[str]
    """The members that are read from it. An empty one stands for any other use."""
    users: list[str]
    offered_as: list[str]
    line: int
    only_loads: bool = False


class ModuleUses(Struct, array_like=True, gc=False):
    definitions: list[Definition]
    users: dict[str, list[str]]
    """For each definition and each free name that is used, the definitions that use it."""
    exports: list[Export]
    takings: list[Taking]
    strings: str
    """The strings that may be a path or a name. Spaces separate them, and specifiers are left out."""
    located: str
    """Those on a line that also has the module's own location or the working folder."""
    is_module: bool
    is_opaque: bool
    """Whether its parts can reach each other without their names, as through `eval` or `exports`."""
    has_effects: bool
    is_ambient: bool
    is_program: bool
    """Whether it reads its command line, asks whether it is the main module, or awaits a statement at its top."""
    computed_line: int
    """The line of the first import of code whose specifier is wholly computed, or 0."""
