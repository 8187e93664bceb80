"""The binder's result for one file."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct, field

from coresample.extract.languages.facts.scoped import Import

Symbol = tuple[str, int]
"""A path, and the index of a symbol in that file."""


class Callee(NamedTuple):
    name: str
    state: str
    via: str
    targets: tuple[Symbol, ...]


class BoundImport(Struct):
    statement: Import
    external: str = ""
    resolved: bool = True
    files: Counter[str] = field(default_factory=Counter)
    """The files that the import leads to, each with the number of uses of its declarations."""
    uses: int = 0
    leaves_package: bool = False
    """Whether the import needs another package of the repository to be built first, wherever the statement stands."""


class BoundFile(Struct):
    imports: list[BoundImport]
    implied: dict[tuple[str, bool], tuple[int, int]] = {}
    """The files that are used without an import, each with the line of the first use and the number of uses.

    Uses by inline tests are kept apart, under True.
    """
    references: Counter[Symbol] = field(default_factory=Counter)
    sites: list[tuple[int, int, Callee]] = []
    """Each call site's line, caller and callee."""
    uses: set[tuple[int, Symbol]] = set()
    """The symbols that are named without being called, each after its user."""
    through_interfaces: set[tuple[int, Symbol]] = set()
    """Our methods that a call on an outside type may run, each after its caller."""
    outside_bases: list[tuple[int, Symbol]] = []
    """The types whose methods an outside base may call, each after the type of this file that has that base."""
    loose_names: dict[str, int] = {}
    """The members that are named on a value of an unknown type, each with a user."""
    hit_limit: bool = False
