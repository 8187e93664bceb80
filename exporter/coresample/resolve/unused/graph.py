"""Defines the graph of uses that the languages fill."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from query_core.dataset.unused import Cause, UnusedKind

NOT_PARSED = "We could not parse them in full."


class Unit(Struct, frozen=True, order=True, cache_hash=True, gc=False):
    """Something that can be used. Using one also uses its file, and the symbols around it."""

    kind: UnusedKind
    path: str
    name: str = ""


def file_unit(path: str) -> Unit:
    """Return the unit of a file's top-level code, which runs when the file is loaded."""
    return Unit("file", path)


def symbol_unit(path: str, name: str) -> Unit:
    """`name` is that of a `Symbol`, or of a declaration that is no symbol, such as a variable."""
    return Unit("symbol", path, name)


def export_unit(path: str, name: str) -> Unit:
    """Return the unit of an exported name. It uses the declaration behind it, which its own file may use too."""
    return Unit("export", path, name)


def dependency_unit(manifest: str, name: str) -> Unit:
    return Unit("dependency", manifest, name)


class UseGraph:
    def __init__(self) -> None:
        self.uses: dict[Unit, set[Unit]] = defaultdict(set)
        self.candidates: dict[Unit, tuple[int, int]] = {}
        """The units that may be listed, each with its first and last line. Other units only pass uses on."""
        self.entry_points: dict[Unit, str] = {}
        self.kept: set[Unit] = set()
        self.tests: set[Unit] = set()
        self.public_files: set[str] = set()
        self.configured_files: set[str] = set()
        """The files that the config names as entry points. They are known before any language is described."""
        self.causes: dict[Unit, Cause] = {}
        """What to say of an unused export whose declaration stays, if not that its own file uses it."""
        self.gaps: dict[str, str] = {}
        """The reason for each file that is not judged."""

    def add_candidate(self, unit: Unit, start_line: int = 0, end_line: int = 0) -> None:
        """Let a unit be listed if nothing reaches it. A file and a `Symbol` need no lines."""
        self.candidates.setdefault(unit, (start_line, end_line or start_line))

    def add_use(self, user: Unit, used: Unit) -> None:
        self.uses[user].add(used)

    def add_entry_point(self, unit: Unit, reason: str, *, with_exports: bool = False) -> None:
        """Start at a unit. `reason` is a clause that users see, such as "a script in package.json runs it".

        With `with_exports`, all that the unit's file exports is used too.
        """
        self.entry_points.setdefault(unit, reason)
        if with_exports:
            self.public_files.add(unit.path)

    def keep(self, unit: Unit) -> None:
        """Count a unit as used without calling it an entry point, as when a string names it."""
        self.kept.add(unit)

    def add_test(self, unit: Unit) -> None:
        """Start at a test. What only tests reach is a list of its own."""
        self.tests.add(unit)

    def skip(self, paths: Iterable[str], why: str) -> None:
        """List nothing in these files, and count all that they use as used. `why` is a sentence that users see."""
        for path in paths:
            self.gaps.setdefault(path, why)
