"""Finds the lines that the views link to: declarations, imports, call sites and the links in documents."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import compress

from query_core.dataset.calls import STATES, Calls
from query_core.dataset.documents import Documents
from query_core.dataset.sections import Imports
from query_core.model.nodes import FILE, Node
from query_core.model.snapshot import Snapshot
from query_core.support.grouping import grouped

Lines = tuple[int, int]
"""The first and the last line of a range."""

_BEFORE, _AFTER = 1, 2
_OUTSIDE = STATES.index("outside")


class LinkedLines:
    def __init__(self, snapshot: Snapshot, is_filled: list[bool]) -> None:
        """`is_filled` tells, for each file, whether it is of a kind that an export fills in."""
        self._snapshot = snapshot
        self._is_filled = is_filled
        self.in_file = cache(self._find)

    def _find(self, file: int) -> list[Lines]:
        """Of a file that is not filled in, such as a fixture, only the lines that lead to a filled one are wanted."""
        lines = [*self._document_links.get(file, ()), *self._calls(file)]
        if self._is_filled[file]:
            tree = self._snapshot.tree
            lines += map(tree.symbols.start_lines.__getitem__, tree.symbol_range(Node(FILE, file)))
        ranges: list[Lines] = []
        for line in sorted(set(lines)):
            first = ranges.pop()[0] if ranges and line - _BEFORE <= ranges[-1][1] else line - _BEFORE
            ranges.append((first, line + _AFTER))
        return [*ranges, *self._imports(file)]

    def _calls(self, file: int) -> Iterable[int]:
        """No view lists the calls of outside packages."""
        if Calls not in self._snapshot.sections:
            return ()
        calls = self._snapshot.calls
        table, bounds = calls.table, calls.first_targets
        is_linked = [
            table.callee_states[callee] != _OUTSIDE
            and (
                self._is_filled[file]
                or any(map(self._is_filled.__getitem__, table.target_files[bounds[callee] : bounds[callee + 1]]))
            )
            for callee in range(calls.first_callees[file], calls.first_callees[file + 1])
        ]
        sites = slice(calls.first_sites[file], calls.first_sites[file + 1])
        return compress(table.site_lines[sites], map(is_linked.__getitem__, table.site_callees[sites]))

    def _imports(self, file: int) -> Iterator[Lines]:
        table, edges = self._snapshot.sections[Imports], self._snapshot.edges
        for row in range(edges.first_imports[file], edges.first_imports[file + 1]):
            target = table.targets[row]
            if self._is_filled[file] or (target < len(self._is_filled) and self._is_filled[target]):
                for site in range(edges.first_sites[row], edges.first_sites[row + 1]):
                    first = table.site_start_lines[site]
                    yield first, first + table.site_line_counts[site] - 1

    @cached_property
    def _document_links(self) -> dict[int, list[int]]:
        table = self._snapshot.sections.get(Documents) or Documents()
        files = map(table.files.__getitem__, [*table.reference_sources, *table.fault_sources])
        by_file = grouped(files, [*table.reference_lines, *table.fault_lines])
        return {file: lines for file, lines in by_file.items() if self._is_filled[file]}
