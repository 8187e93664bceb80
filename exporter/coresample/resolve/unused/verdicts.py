"""Walks the graph of uses, and returns the outermost units that the product does not reach."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from coresample.resolve.analysis import AnalysedFile
from coresample.resolve.unused.graph import Unit, UseGraph, file_unit, symbol_unit
from query_core.dataset.unused import Cause
from query_core.support.roles import DEV_ROLES


class Verdict(NamedTuple):
    unit: Unit
    cause: Cause
    users: list[Unit]
    """The unused code or the tests that use it, in order."""


def find_verdicts(graph: UseGraph, files: list[AnalysedFile]) -> list[Verdict]:
    nesting = _Nesting(files)
    for_development = {file.path for file in files if file.role in DEV_ROLES}
    starts, tests = {*graph.entry_points, *graph.kept, *_public(graph, files)}, set(graph.tests)
    for unit in (*graph.uses, *graph.candidates):
        if unit.path in graph.gaps:
            (tests if unit.path in for_development else starts).add(unit)
    used = _reached(graph, nesting, starts, set())
    tested = _reached(graph, nesting, tests, used)
    unused = graph.candidates.keys() - used - tested
    only_tested = {
        unit
        for unit in tested.intersection(graph.candidates).difference(tests)
        if unit.kind in ("file", "symbol") and unit.path not in for_development
    }
    return [
        *_Listing(graph, nesting, unused, None).verdicts(),
        *_Listing(graph, nesting, only_tested, tested).verdicts(),
    ]


class _Nesting:
    def __init__(self, files: list[AnalysedFile]) -> None:
        self._parents = {
            (file.path, symbol.name): file.facts.symbols[index - step].name
            for file in files
            for index, (symbol, step) in enumerate(zip(file.facts.symbols, file.facts.parent_steps, strict=True))
            if step
        }

    def parent(self, unit: Unit) -> Unit | None:
        if unit.kind in ("file", "dependency"):
            return None
        name = self._parents.get((unit.path, unit.name)) if unit.kind == "symbol" else None
        return symbol_unit(unit.path, name) if name else file_unit(unit.path)

    def outwards(self, unit: Unit) -> Iterator[Unit]:
        """Yield a unit, the symbols around it, and its file."""
        current: Unit | None = unit
        while current:
            yield current
            current = self.parent(current)


def _public(graph: UseGraph, files: list[AnalysedFile]) -> Iterator[Unit]:
    paths = graph.public_files
    yield from (unit for unit in (*graph.uses, *graph.candidates) if unit.kind == "export" and unit.path in paths)
    for file in files:
        if file.path in paths:
            yield from (symbol_unit(file.path, symbol.name) for symbol in file.facts.symbols if symbol.exported)


def _reached(graph: UseGraph, nesting: _Nesting, starts: Iterable[Unit], known: set[Unit]) -> set[Unit]:
    """Return what the starts reach, without passing through `known`."""
    reached: set[Unit] = set()
    pending = list(starts)
    while pending:
        unit = pending.pop()
        if unit not in reached and unit not in known:
            reached.add(unit)
            pending += graph.uses.get(unit, ())
            if parent := nesting.parent(unit):
                pending.append(parent)
    return reached


class _Listing:
    """Chooses the rows among some units that were not reached. `tested` is given for those that only tests reach."""

    def __init__(self, graph: UseGraph, nesting: _Nesting, units: set[Unit], tested: set[Unit] | None) -> None:
        self._graph, self._nesting, self._units, self._tested = graph, nesting, units, tested

    def verdicts(self) -> Iterator[Verdict]:
        users = self._users()
        for unit in sorted(unit for unit in self._units if self._row_of(unit) == unit):
            found = sorted(users[unit], key=lambda user: (user.path, user.name, user.kind))
            if self._tested is not None:
                yield Verdict(unit, "tests", found)
            elif self._declarations(unit):
                yield Verdict(unit, self._graph.causes.get(unit, "own_file"), [])
            else:
                yield Verdict(unit, "unused_users" if found else "no_use", found)

    def _declarations(self, unit: Unit) -> list[Unit]:
        """Return what an export stands for in its own file."""
        used = self._graph.uses.get(unit, ()) if unit.kind == "export" else ()
        return sorted(each for each in used if each.path == unit.path and each.kind == "symbol")

    def _row_of(self, unit: Unit) -> Unit | None:
        """Return the row that covers a unit: the outermost thing around it, or around what it exports."""
        around = (each for inner in (*self._declarations(unit)[:1], unit) for each in self._nesting.outwards(inner))
        listed = [each for each in around if each in self._units]
        return next((each for each in reversed(listed) if each.kind != "export"), listed[0] if listed else None)

    def _only_passes_on(self, unit: Unit) -> bool:
        return unit.kind == "export" and unit not in self._graph.candidates

    def _passing_on(self) -> set[Unit]:
        """Return the units that only pass uses on and that code does use. The others are no evidence of a use."""
        uses = self._graph.uses
        found: set[Unit] = set()
        has_exports = any(map(self._only_passes_on, uses))
        pending = [user for user in uses if not self._only_passes_on(user)] if has_exports else []
        while pending:
            fresh = set(filter(self._only_passes_on, uses.get(pending.pop(), ()))) - found
            found |= fresh
            pending += fresh
        return found | (self._tested or set())

    def _users(self) -> dict[Unit, set[Unit]]:
        row_of, paths = cache(self._row_of), {unit.path for unit in self._units}
        users: dict[Unit, set[Unit]] = defaultdict(set)
        passing_on = self._passing_on() if paths else set()
        for user, all_used in self._graph.uses.items() if paths else ():
            if (self._only_passes_on(user) and user not in passing_on) or (
                self._tested is not None and user not in self._tested
            ):
                continue
            # A unit's row is in its own file, and most files have none.
            for used in all_used:
                if used.path in paths and (row := row_of(used)) and row != row_of(user):
                    users[row].add(row_of(user) or user)
        return users
