"""Defines which names each part of a file has, for finding unused code."""

from msgspec import Struct


class Part(Struct, array_like=True, gc=False):
    """The module's top level, a top-level declaration, or a method of a top-level class. Spaces separate names."""

    symbol: str
    """It is empty for the top level."""
    kind: str
    start_line: int
    end_line: int
    names: str
    """The bare names in its own code, which leaves out the parts inside it."""
    members: str
    """The names that follow a dot, and the words in its strings."""
    decorators: list[str] = []
    bases: list[str] = []
    """A class's bases and its metaclass as they are written, without type arguments."""
    has_effects: bool = False
    """Whether a constant's statement may do more than give it a value."""
    inspects_self: bool = False
    """Whether it may reach any member of its own class, as `getattr(self, name)` does."""
    inspects: list[str] = []
    """The other things of which it may reach any member. A variable is followed by the classes that it is given."""
    may_call_member: bool = False
    """Whether what it reaches in those ways may be called. If not, it only reads data and properties."""


class NameUses(Struct, array_like=True, gc=False):
    parts: list[Part]
    """The top level comes first, and the others are in source order."""
    strings: str
    """The strings that may be a module's name or a path, or the start of one. Spaces separate them."""
    patterns: list[str]
    """The shapes of the names that it computes, such as `visit_*`."""
    is_program: bool
    """Whether it asks if it is the main module."""
    has_effects: bool
    """Whether loading it does more than declare things."""
    inspects_itself: bool
    """Whether it may reach any of its own top-level names, as through `globals()`."""
    lists_modules: bool
