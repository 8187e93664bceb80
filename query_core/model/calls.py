"""Call sites, and the other uses of symbols."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, chain, repeat
from typing import NamedTuple

from query_core.dataset.calls import STATES, VIAS, Calls, State, Uses, Via
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.sections import Sections
from query_core.model.tree import Tree

UNPLACED = ("unresolved", "undetermined")


class Callee(NamedTuple):
    name: str
    state: State
    via: Via
    targets: tuple[Node, ...]


class CallSite(NamedTuple):
    caller: Node
    """A symbol, or a file for its top-level code."""
    line: int
    callee: Callee


class _FileCalls(NamedTuple):
    by_caller: dict[Node, list[CallSite]]
    by_callee: dict[int, list[CallSite]]


class CallGraph:
    """A file's sites become objects only when a question leads there."""

    def __init__(self, sections: Sections, tree: Tree) -> None:
        self._sections = sections
        self._tree = tree
        self._of_file = lru_cache(maxsize=2048)(self._read_file)

    @cached_property
    def table(self) -> Calls:
        return self._sections[Calls]

    def in_file(self, file: int) -> list[CallSite]:
        return sorted(chain.from_iterable(self._of_file(file).by_caller.values()), key=lambda site: site.line)

    def made_by(self, caller: Node) -> list[CallSite]:
        return self._of_file(self._tree.file_of(caller)).by_caller.get(caller, [])

    def to(self, node: Node) -> list[CallSite]:
        return self._sites_of(self._callees_by_target.get(node.row, []) if node.table == SYMBOL else [])

    def unplaced_named(self, name: str) -> list[CallSite]:
        return self._sites_of(self._unplaced_callees.get(name, []))

    def spellings(self, name: str) -> list[str]:
        """The names in calls that are this one in any letter case."""
        return self._names_by_lower_case.get(name.lower(), [])

    def users_of(self, node: Node) -> list[Node]:
        return self._users.get(node.row, []) if node.table == SYMBOL else []

    def edges(self, without: Via | None = None) -> Iterator[tuple[int, int, int, int]]:
        """The file, the caller's place, the target's row and the line of each placed call. Places are the table's."""
        table, first_targets, targets = self.table, self._first_targets, self._targets
        files = chain.from_iterable(map(repeat, range(len(table.site_counts)), table.site_counts))
        for file, caller, callee, line in zip(
            files, table.site_callers, table.site_callees, table.site_lines, strict=True
        ):
            callee += self._first_callees[file]
            if without and VIAS[table.callee_vias[callee]] == without:
                continue
            for target in targets[first_targets[callee] : first_targets[callee + 1]]:
                yield file, caller, target, line

    def uses(self) -> Iterator[tuple[int, int, int]]:
        """The file, the user's place and the target's row of each use that is no call."""
        table = self._sections[Uses]
        files = chain.from_iterable(map(repeat, range(len(table.counts)), table.counts))
        return zip(files, table.users, self._rows(table.target_files, table.target_places), strict=True)

    def node_at(self, file: int, place: int) -> Node:
        return Node(SYMBOL, self._tree.first_symbols[file] + place - 1) if place else Node(FILE, file)

    @cached_property
    def _first_sites(self) -> list[int]:
        return [0, *accumulate(self.table.site_counts)]

    @cached_property
    def _first_callees(self) -> list[int]:
        return [0, *accumulate(self.table.callee_counts)]

    @cached_property
    def _first_targets(self) -> list[int]:
        return [0, *accumulate(self.table.target_counts)]

    @cached_property
    def _targets(self) -> list[int]:
        return self._rows(self.table.target_files, self.table.target_places)

    @cached_property
    def _callees_by_target(self) -> dict[int, list[int]]:
        callees = chain.from_iterable(map(repeat, range(len(self.table.target_counts)), self.table.target_counts))
        found = defaultdict(list)
        for callee, target in zip(callees, self._targets, strict=True):
            found[target].append(callee)
        return found

    @cached_property
    def _unplaced_callees(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for callee, (name, state) in enumerate(zip(self.table.callee_names, self.table.callee_states, strict=True)):
            if STATES[state] in UNPLACED:
                found[name].append(callee)
        return found

    @cached_property
    def _names_by_lower_case(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for name in dict.fromkeys(self.table.callee_names):
            found[name.lower()].append(name)
        return found

    @cached_property
    def _users(self) -> dict[int, list[Node]]:
        found = defaultdict(list)
        for file, place, target in self.uses():
            found[target].append(self.node_at(file, place))
        return found

    def _rows(self, files: list[int], places: list[int]) -> list[int]:
        first_symbols = self._tree.first_symbols
        return [first_symbols[file] + place for file, place in zip(files, places, strict=True)]

    def _sites_of(self, callees: list[int]) -> list[CallSite]:
        files = (bisect_right(self._first_callees, callee) - 1 for callee in callees)
        return [
            site
            for file, callee in zip(files, callees, strict=True)
            for site in self._of_file(file).by_callee.get(callee - self._first_callees[file], ())
        ]

    def _read_file(self, file: int) -> _FileCalls:
        table, first_targets = self.table, self._first_targets
        callees = [
            Callee(
                table.callee_names[row],
                STATES[table.callee_states[row]],
                VIAS[table.callee_vias[row]],
                tuple(Node(SYMBOL, target) for target in self._targets[first_targets[row] : first_targets[row + 1]]),
            )
            for row in range(self._first_callees[file], self._first_callees[file + 1])
        ]
        found = _FileCalls(defaultdict(list), defaultdict(list))
        for row in range(self._first_sites[file], self._first_sites[file + 1]):
            place = table.site_callees[row]
            site = CallSite(self.node_at(file, table.site_callers[row]), table.site_lines[row], callees[place])
            found.by_caller[site.caller].append(site)
            found.by_callee[place].append(site)
        return found
