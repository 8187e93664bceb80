"""Gives access to a snapshot's call sites, and to the uses of symbols that are not calls."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import chain, compress, count

from msgspec import Struct

from query_core.dataset.calls import INDIRECT_VIAS, STATES, VIAS, Calls, Exposures, IndirectCalls, State, Uses, Via, Way
from query_core.model.nodes import SYMBOL, Node
from query_core.model.runs import FilledByRun, owners, starts
from query_core.model.sections import Sections
from query_core.model.tree import Tree
from query_core.support.grouping import grouped

UNKNOWN_TARGET_STATES: tuple[State, ...] = ("unresolved", "undetermined")
"""The states of calls whose target is unknown. `unresolved` comes first, as those calls should have had a target."""

_Neighbours = dict[Node, list[tuple[Node, str]]]


class Callee(Struct, frozen=True, order=True, gc=False):
    name: str
    state: State
    via: Via
    targets: tuple[Node, ...]


class CallSite(Struct, frozen=True, order=True, gc=False):
    caller: Node
    """The symbol that makes the call, or the file if its top-level code does."""
    line: int
    callee: Callee
    row: int


class CallGraph:
    """The call graph. Sites and callees are row numbers, and become objects only when an answer needs them."""

    def __init__(self, sections: Sections, tree: Tree) -> None:
        self._sections = sections
        self._tree = tree
        self._sites_by_caller = lru_cache(maxsize=2048)(self._group_by_caller)
        self._callee = lru_cache(maxsize=1 << 15)(self._read_callee)

    @cached_property
    def table(self) -> Calls:
        return self._sections[Calls]

    @cached_property
    def first_sites(self) -> list[int]:
        """Return each file's first site, followed by the end of the table. The next two properties are alike."""
        return starts(self.table.site_counts)

    @cached_property
    def first_callees(self) -> list[int]:
        return starts(self.table.callee_counts)

    @cached_property
    def first_uses(self) -> list[int]:
        return starts(self._sections[Uses].counts)

    @cached_property
    def first_targets(self) -> list[int]:
        """Return each callee's first index in `targets`, followed by the length of `targets`."""
        return starts(self.table.target_counts)

    @cached_property
    def targets(self) -> list[int]:
        return self._tree.symbol_rows(self.table.target_files, self.table.target_places)

    @cached_property
    def used(self) -> list[int]:
        """Return the row of the used symbol, for each use that is not a call."""
        table = self._sections[Uses]
        return self._tree.symbol_rows(table.target_files, table.target_places)

    @cached_property
    def callees_by_target(self) -> dict[int, list[int]]:
        return grouped(self.targets, owners(self.table.target_counts))

    @cached_property
    def sites_by_callee(self) -> Mapping[int, list[int]]:
        return FilledByRun(self.first_callees, self._sites_by_own_callee)

    @cached_property
    def callers_by_callee(self) -> Mapping[int, set[Node]]:
        """Map each callee to a set of callers. Joining sets is much faster than adding their members one by one."""
        return FilledByRun(self.first_callees, self._callers_by_own_callee)

    @cached_property
    def sites_per_callee(self) -> list[int]:
        counts: list[int] = []
        for file, callee_count in enumerate(self.table.callee_counts):
            counts += map(Counter(self.table.site_callees[self._site_rows(file)]).__getitem__, range(callee_count))
        return counts

    def site(self, row: int) -> CallSite:
        table, file = self.table, self._file_of(row)
        callee = self._callee(self.first_callees[file] + table.site_callees[row])
        return CallSite(self._tree.node_at(file, table.site_callers[row]), table.site_lines[row], callee, row)

    def in_file(self, file: int) -> Iterator[CallSite]:
        rows = chain.from_iterable(self._sites_by_caller(file).values())
        return map(self.site, sorted(rows, key=self.table.site_lines.__getitem__))

    def made_by(self, caller: Node) -> list[CallSite]:
        return list(map(self.site, self._sites_in(caller)))

    def lines_between(self, caller: Node, target: Node) -> list[int]:
        table, first = self.table, self.first_callees[self._tree.file_of(caller)]
        sites = (row for row in self._sites_in(caller) if target.row in self._targets(first + table.site_callees[row]))
        return sorted(set(map(table.site_lines.__getitem__, sites)))

    def callees_of(self, node: Node) -> list[int]:
        """Return the callees that may refer to this symbol."""
        return self.callees_by_target.get(node.row, []) if node.table == SYMBOL else []

    def sites_of(self, callees: Iterable[int]) -> Iterator[int]:
        return chain.from_iterable(map(self.sites_by_callee.__getitem__, callees))

    def callers_through(self, callees: Iterable[int]) -> set[Node]:
        callers: set[Node] = set()
        callers.update(*map(self.callers_by_callee.__getitem__, callees))
        return callers

    def callers_of(self, *nodes: Node) -> set[Node]:
        return self.callers_through(set(chain.from_iterable(map(self.callees_of, nodes))))

    def unknown_target_names(self, state: State) -> Iterable[str]:
        return self._unknown_callees[state].keys()

    def unknown_target_sites(self, names: Iterable[str], state: State) -> list[int]:
        return list(self.sites_of(chain.from_iterable(filter(None, map(self._unknown_callees[state].get, names)))))

    def location(self, site: int) -> tuple[int, int]:
        """Return a site's file and line. The table of sites is sorted by these."""
        return self._file_of(site), self.table.site_lines[site]

    def spellings(self, name: str) -> list[str]:
        """Return the called names that equal this one when letter case is ignored."""
        return self._names_by_lower_case.get(name.lower(), [])

    def users_of(self, node: Node) -> list[Node]:
        rows = self._uses_by_target.get(node.row, []) if node.table == SYMBOL else []
        return [
            self._tree.node_at(bisect_right(self.first_uses, row) - 1, self._sections[Uses].users[row]) for row in rows
        ]

    def used_by(self, user: Node) -> list[Node]:
        file, users = self._tree.file_of(user), self._sections[Uses].users
        rows = (row for row in range(*self.first_uses[file : file + 2]) if self._tree.node_at(file, users[row]) == user)
        return [self._tree.symbol_nodes[self.used[row]] for row in rows]

    def calls_into_tree(self, caller: Node) -> bool:
        return any(site.callee.state != "outside" for site in self.made_by(caller))

    def indirect_callers(self, node: Node) -> list[tuple[Node, str]]:
        """Return the tests that run a fixture, or the callers of an outside interface, each with its `via`."""
        return self._indirect_calls[0].get(node, [])

    def indirect_callees(self, node: Node) -> list[tuple[Node, str]]:
        return self._indirect_calls[1].get(node, [])

    def exposures_of(self, node: Node) -> dict[Way, Node]:
        """Map each recorded way into a symbol to its witness. The snapshot must have `Exposures`."""
        if node.table != SYMBOL:
            return {}
        table, file = self._sections[Exposures], self._tree.file_of(node)
        place, (first, end) = node.row - self._tree.first_symbols[file], self._first_exposures[file : file + 2]
        rows = range(bisect_left(table.places, place, first, end), bisect_right(table.places, place, first, end))
        return {
            Way(table.ways[row]): self._tree.node_at(table.witness_files[row], table.witness_places[row])
            for row in rows
        }

    def site_columns(self, file: int) -> tuple[list[int], list[int]]:
        """Return the caller and the callee of each of a file's sites, as indexes within that file."""
        rows = self._site_rows(file)
        return self.table.site_callers[rows], self.table.site_callees[rows]

    def _sites_in(self, caller: Node) -> list[int]:
        file = self._tree.file_of(caller)
        index = caller.row - self._tree.first_symbols[file] + 1 if caller.table == SYMBOL else 0
        return self._sites_by_caller(file).get(index, [])

    def _sites_by_own_callee(self, file: int) -> list[list[int]]:
        groups: list[list[int]] = [[] for _ in range(self.table.callee_counts[file])]
        rows = self._site_rows(file)
        for row, callee in enumerate(self.table.site_callees[rows], rows.start):
            groups[callee].append(row)
        return groups

    def _callers_by_own_callee(self, file: int) -> list[set[Node]]:
        groups: list[set[Node]] = [set() for _ in range(self.table.callee_counts[file])]
        nodes = self._tree.file_and_symbols(file)
        for index, callee in zip(*self.site_columns(file), strict=True):
            groups[callee].add(nodes[index])
        return groups

    def _site_rows(self, file: int) -> slice:
        return slice(self.first_sites[file], self.first_sites[file + 1])

    def _file_of(self, site: int) -> int:
        return bisect_right(self.first_sites, site) - 1

    @cached_property
    def _first_exposures(self) -> list[int]:
        return starts(self._sections[Exposures].counts)

    @cached_property
    def _indirect_calls(self) -> tuple[_Neighbours, _Neighbours]:
        """Return the indirect callers by their target, and the indirect callees by their caller."""
        table = self._sections.get(IndirectCalls)
        if table is None or not table.callers:
            return {}, {}
        callers = list(map(self._tree.node_at, owners(table.counts), table.callers))
        targets = [Node(SYMBOL, row) for row in self._tree.symbol_rows(table.target_files, table.target_places)]
        vias = list(map(INDIRECT_VIAS.__getitem__, table.kinds))
        return grouped(targets, zip(callers, vias, strict=True)), grouped(callers, zip(targets, vias, strict=True))

    @cached_property
    def _unknown_callees(self) -> dict[State, dict[str, list[int]]]:
        def by_name(state: State) -> dict[str, list[int]]:
            rows = list(compress(count(), map(STATES.index(state).__eq__, self.table.callee_states)))
            return grouped(map(self.table.callee_names.__getitem__, rows), rows)

        return {state: by_name(state) for state in UNKNOWN_TARGET_STATES}

    @cached_property
    def _names_by_lower_case(self) -> dict[str, list[str]]:
        names = dict.fromkeys(self.table.callee_names)
        return grouped(map(str.lower, names), names)

    @cached_property
    def _uses_by_target(self) -> dict[int, list[int]]:
        return grouped(self.used, range(len(self.used)))

    def _targets(self, callee: int) -> list[int]:
        return self.targets[self.first_targets[callee] : self.first_targets[callee + 1]]

    def _read_callee(self, row: int) -> Callee:
        table, nodes = self.table, tuple(map(self._tree.symbol_nodes.__getitem__, self._targets(row)))
        return Callee(table.callee_names[row], STATES[table.callee_states[row]], VIAS[table.callee_vias[row]], nodes)

    def _group_by_caller(self, file: int) -> dict[int, list[int]]:
        return grouped(self.site_columns(file)[0], range(self.first_sites[file], self.first_sites[file + 1]))
