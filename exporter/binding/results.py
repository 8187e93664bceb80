"""What binding finds out about one file."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct, field

from exporter.languages.scoped.facts import Import

Symbol = tuple[str, int]
"""A path, and the place of a symbol in that file."""


class Callee(NamedTuple):
    name: str
    state: str
    via: str
    targets: tuple[Symbol, ...]


class BoundImport(Struct):
    written: Import
    external: str = ""
    resolved: bool = True
    files: Counter[str] = field(default_factory=Counter)
    """Those that it leads to, each with the uses of what it declares."""
    uses: int = 0


class BoundFile(Struct):
    imports: list[BoundImport]
    implied: dict[str, tuple[int, int]] = {}
    """The files that it uses without an import, each with the first line and the number of uses."""
    references: Counter[Symbol] = field(default_factory=Counter)
    sites: list[tuple[int, int, Callee]] = []
    """A line, a caller and a callee."""
    uses: set[tuple[int, Symbol]] = set()
    bounded: bool = False
