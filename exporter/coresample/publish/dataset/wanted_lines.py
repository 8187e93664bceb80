"""Chooses the source that an export carries by default: findings, cycles, top-ranked code and changed functions."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import islice

from query_core.dataset.sections import FunctionChanges
from query_core.findings.excerpts import MAX_CONTEXT_LINES, MAX_EXCERPT_LINES, flagged_lines
from query_core.findings.records import findings
from query_core.metrics.columns import column
from query_core.metrics.cycles import import_cycles
from query_core.metrics.hotspots import Grain, hotspots
from query_core.model.history import STANDARD_WINDOWS
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.selection import Selection
from query_core.model.snapshot import Snapshot
from query_core.overview.totals import suggested_window
from query_core.priorities.ranking import priorities
from query_core.support.roles import NON_PRODUCTION_ROLES

WHOLE_FILE = (1, 1 << 40)

_OWN_CODE = Selection.without(NON_PRODUCTION_ROLES)
_CUTS = 3
# Ranking the cuts of a larger cycle takes seconds, and no single cut would break it.
_LARGEST_LOOSE_CYCLE = 150
_TOP_PRIORITIES = 20
_HOTTEST_WHOLE = 5
_HOT_FILES, _FUNCTIONS_OF_EACH, _HOT_FUNCTIONS = 20, 2, 20
_AROUND_A_FUNCTION = _AROUND_A_STEP = 2


class WantedLines:
    """Collects ranges of lines for each file of a snapshot. They may overlap, and reach past the file's ends."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.ranges: dict[int, list[tuple[int, int]]] = defaultdict(list)

    def add_files(self, files: Iterable[int]) -> None:
        for file in files:
            self.ranges[file].append(WHOLE_FILE)

    def add_symbols(self, symbols: Iterable[int]) -> None:
        tree = self.snapshot.tree
        for symbol in symbols:
            span = tree.span(symbol)
            lines = (span.start_line - _AROUND_A_FUNCTION, span.end_line + _AROUND_A_FUNCTION)
            self.ranges[tree.file_of(Node(SYMBOL, symbol))].append(lines)

    def add_findings(self) -> None:
        """Add enough lines for `finding.get` to answer with any number of context lines."""
        for found in findings(self.snapshot):
            if found.is_in_a_file:
                flagged = flagged_lines(found)
                first = min((span.start_line for span in flagged), default=1)
                last = max((span.end_line + MAX_CONTEXT_LINES for span in flagged), default=MAX_EXCERPT_LINES)
                self.ranges[self.snapshot.tree.file_of(found.violation.node)].append((first - MAX_CONTEXT_LINES, last))
            for path in found.tool_finding.table.paths[found.tool_finding.row] if found.tool_finding else ():
                for step in path:
                    if step.file is not None and step.line:
                        self.ranges[step.file].append((step.line - _AROUND_A_STEP, step.line + _AROUND_A_STEP))

    def add_cuts(self) -> None:
        """Add the best imports to cut in each cycle that a report lists."""
        sees = partial(_OWN_CODE.keeps, self.snapshot)
        at_load, of_all = (import_cycles(self.snapshot, sees, type_only=too, deferred=too) for too in (False, True))
        for cycle in [*at_load, *(cycle for cycle in of_all if len(cycle.members) <= _LARGEST_LOOSE_CYCLE)]:
            for *_, (source, target) in cycle.analyse().cuts[:_CUTS]:
                sites = cycle.imports[source][target].sites
                self.ranges[source] += [(site.start_line, site.span.end_line) for site in sites]

    def add_priorities(self) -> None:
        self.add_symbols(row.node.row for row in priorities(self.snapshot, "function")[:_TOP_PRIORITIES])

    def add_hotspots(self) -> None:
        snapshot = self.snapshot
        self.add_files(self._hottest("file", suggested_window(snapshot, _OWN_CODE), _HOTTEST_WHOLE))
        complexities = column(snapshot, "symbol_cognitive", SYMBOL)
        for window in STANDARD_WINDOWS:
            for file in self._hottest("file", window, _HOT_FILES):
                functions = [row for row in snapshot.tree.symbol_range(Node(FILE, file)) if complexities[row]]
                self.add_symbols(sorted(functions, key=lambda row: -(complexities[row] or 0))[:_FUNCTIONS_OF_EACH])
            if FunctionChanges in snapshot.sections:
                self.add_symbols(self._hottest("function", window, _HOT_FUNCTIONS))

    def _hottest(self, grain: Grain, window: str, count: int) -> list[int]:
        """Return the top hotspots of all code, and the top ones outside tests, which a report shows first."""
        nodes = [row.node for row in hotspots(self.snapshot, grain, window)]
        own = islice((node for node in nodes if _OWN_CODE.keeps(self.snapshot, node)), count)
        return [node.row for node in (*nodes[: count // 2], *own)]
