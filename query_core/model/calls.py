"""Call sites, and the other uses of symbols."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain, compress, count
from typing import TypeVar

from msgspec import Struct

from query_core.dataset.calls import STATES, VIAS, Calls, State, Uses, Via
from query_core.grouping import grouped
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.runs import owners, starts
from query_core.model.sections import Sections
from query_core.model.tree import Tree

T = TypeVar("T")

UNPLACED: tuple[State, ...] = ("unresolved", "undetermined")
"""Those that should have been placed come first."""


class Callee(Struct, frozen=True, order=True, gc=False):
    name: str
    state: State
    via: Via
    targets: tuple[Node, ...]


class CallSite(Struct, frozen=True, order=True, gc=False):
    caller: Node
    """A symbol, or a file for its top-level code."""
    line: int
    callee: Callee
    row: int


class _ByCallee(dict[int, list[T]]):
    """Fills itself a file at a time, and is then as quick as any dictionary."""

    def __init__(self, first_callees: list[int], of_file: Callable[[int], list[list[T]]]) -> None:
        self._first_callees, self._of_file = first_callees, of_file

    def __missing__(self, callee: int) -> list[T]:
        file = bisect_right(self._first_callees, callee) - 1
        self.update(enumerate(self._of_file(file), self._first_callees[file]))
        return self[callee]


class CallGraph:
    """Sites and callees are rows of the whole table. They become objects only when an answer needs them."""

    def __init__(self, sections: Sections, tree: Tree) -> None:
        self._sections = sections
        self._tree = tree
        self._sites_by_place = lru_cache(maxsize=2048)(self._group_by_place)
        self._callee = lru_cache(maxsize=1 << 15)(self._read_callee)

    @cached_property
    def table(self) -> Calls:
        return self._sections[Calls]

    @cached_property
    def first_sites(self) -> list[int]:
        """For each file, and for the end of the table. So are the first callees and uses."""
        return starts(self.table.site_counts)

    @cached_property
    def first_callees(self) -> list[int]:
        return starts(self.table.callee_counts)

    @cached_property
    def first_uses(self) -> list[int]:
        return starts(self._sections[Uses].counts)

    @cached_property
    def first_targets(self) -> list[int]:
        """For each callee, and for the end of `targets`."""
        return starts(self.table.target_counts)

    @cached_property
    def targets(self) -> list[int]:
        return self._tree.symbol_rows(self.table.target_files, self.table.target_places)

    @cached_property
    def used(self) -> list[int]:
        """The symbol's row, for each use that is no call."""
        table = self._sections[Uses]
        return self._tree.symbol_rows(table.target_files, table.target_places)

    @cached_property
    def callees_by_target(self) -> dict[int, list[int]]:
        return grouped(self.targets, owners(self.table.target_counts))

    @cached_property
    def callers_by_callee(self) -> dict[int, list[Node]]:
        """Each caller once."""
        return _ByCallee(self.first_callees, self._group_callers)

    def site(self, row: int) -> CallSite:
        table, file = self.table, self._site_files[row]
        callee = self._callee(self.first_callees[file] + table.site_callees[row])
        return CallSite(self.node_at(file, table.site_callers[row]), table.site_lines[row], callee, row)

    def in_file(self, file: int) -> Iterator[CallSite]:
        rows = chain.from_iterable(self._sites_by_place(file).values())
        return map(self.site, sorted(rows, key=self.table.site_lines.__getitem__))

    def made_by(self, caller: Node) -> list[CallSite]:
        file = self._tree.file_of(caller)
        place = caller.row - self._tree.first_symbols[file] + 1 if caller.table == SYMBOL else 0
        return list(map(self.site, self._sites_by_place(file).get(place, ())))

    def to(self, node: Node) -> Iterator[CallSite]:
        return map(self.site, chain.from_iterable(map(self._sites_by_callee.__getitem__, self._callees_of(node))))

    def callers_of(self, node: Node) -> Iterator[Node]:
        """One may come several times."""
        return chain.from_iterable(map(self.callers_by_callee.__getitem__, self._callees_of(node)))

    def unplaced_names(self, state: State) -> Iterable[str]:
        return self._unplaced_callees[state].keys()

    def unplaced_sites(self, names: Iterable[str], state: State) -> list[int]:
        callees = chain.from_iterable(filter(None, map(self._unplaced_callees[state].get, names)))
        return list(chain.from_iterable(map(self._sites_by_callee.__getitem__, callees)))

    def source_place(self, site: int) -> tuple[int, int]:
        """Its file and line. Sites are in this order."""
        return self._site_files[site], self.table.site_lines[site]

    def distinct(self, sites: list[int]) -> int:
        """Counts them, where a caller's equal calls on one line are one."""
        columns = (self._site_files, self.table.site_lines, self.table.site_callers, self.table.site_callees)
        return len(set(zip(*(map(values.__getitem__, sites) for values in columns), strict=True)))

    def spellings(self, name: str) -> list[str]:
        """The names in calls that are this one in any letter case."""
        return self._names_by_lower_case.get(name.lower(), [])

    def users_of(self, node: Node) -> list[Node]:
        rows = self._uses_by_target.get(node.row, []) if node.table == SYMBOL else []
        return [self.node_at(bisect_right(self.first_uses, row) - 1, self._sections[Uses].users[row]) for row in rows]

    def site_columns(self, file: int) -> tuple[list[int], list[int]]:
        """The places of the caller and of the callee, for each of a file's sites."""
        rows = slice(self.first_sites[file], self.first_sites[file + 1])
        return self.table.site_callers[rows], self.table.site_callees[rows]

    def targets_by_callee(self, file: int) -> list[list[int]]:
        bounds = self.first_targets[self.first_callees[file] : self.first_callees[file + 1] + 1]
        return list(map(self.targets.__getitem__, map(slice, bounds, bounds[1:])))

    def uses_in(self, file: int) -> Iterator[tuple[int, int]]:
        """The user's place and the symbol's row."""
        rows = slice(self.first_uses[file], self.first_uses[file + 1])
        return zip(self._sections[Uses].users[rows], self.used[rows], strict=True)

    def node_at(self, file: int, place: int) -> Node:
        return Node(SYMBOL, self._tree.first_symbols[file] + place - 1) if place else Node(FILE, file)

    @cached_property
    def _site_files(self) -> list[int]:
        return owners(self.table.site_counts)

    @cached_property
    def _sites_by_callee(self) -> dict[int, list[int]]:
        return _ByCallee(self.first_callees, self._group_sites)

    @cached_property
    def _unplaced_callees(self) -> dict[State, dict[str, list[int]]]:
        def by_name(state: State) -> dict[str, list[int]]:
            rows = list(compress(count(), map(STATES.index(state).__eq__, self.table.callee_states)))
            return grouped(map(self.table.callee_names.__getitem__, rows), rows)

        return {state: by_name(state) for state in UNPLACED}

    @cached_property
    def _names_by_lower_case(self) -> dict[str, list[str]]:
        names = dict.fromkeys(self.table.callee_names)
        return grouped(map(str.lower, names), names)

    @cached_property
    def _uses_by_target(self) -> dict[int, list[int]]:
        return grouped(self.used, range(len(self.used)))

    def _callees_of(self, node: Node) -> list[int]:
        return self.callees_by_target.get(node.row, []) if node.table == SYMBOL else []

    def _read_callee(self, row: int) -> Callee:
        table, targets = self.table, self.targets[self.first_targets[row] : self.first_targets[row + 1]]
        nodes = tuple(map(self._tree.symbol_nodes.__getitem__, targets))
        return Callee(table.callee_names[row], STATES[table.callee_states[row]], VIAS[table.callee_vias[row]], nodes)

    def _group_by_place(self, file: int) -> dict[int, list[int]]:
        return grouped(self.site_columns(file)[0], range(self.first_sites[file], self.first_sites[file + 1]))

    def _group_sites(self, file: int) -> list[list[int]]:
        groups: list[list[int]] = [[] for _ in range(self.table.callee_counts[file])]
        for row, callee in enumerate(self.site_columns(file)[1], self.first_sites[file]):
            groups[callee].append(row)
        return groups

    def _group_callers(self, file: int) -> list[list[Node]]:
        first = self._tree.first_symbols
        nodes = [Node(FILE, file), *self._tree.symbol_nodes[first[file] : first[file + 1]]]
        groups: list[list[Node]] = [[] for _ in range(self.table.callee_counts[file])]
        for place, callee in set(zip(*self.site_columns(file), strict=True)):
            groups[callee].append(nodes[place])
        return groups
