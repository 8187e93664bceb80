"""Counts the covered lines and branches of files, folders and symbols.

A function's lines are its own, as in coverage.py's reports. They leave out its header, which runs when the function is
defined, and the bodies of its inner functions. A function that was never called is therefore at 0%.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from query_core.dataset.coverage import MEASURED, NOT_MEASURED, STALE, Coverage, CoverageOrigin
from query_core.dataset.sections import ANONYMOUS, SymbolMetrics
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.runs import starts
from query_core.model.selection import EVERYTHING, Selection, kept_files
from query_core.model.snapshot import Snapshot
from query_core.support.grouping import grouped
from query_core.support.memoization import memoized
from query_core.support.rounding import share

LINE_COVERAGE = "line_coverage"

State = Literal["measured", "stale", "not_measured"]
_STATES: dict[int, State] = {MEASURED: "measured", STALE: "stale", NOT_MEASURED: "not_measured"}


class Tally(NamedTuple):
    covered: int = 0
    total: int = 0

    @classmethod
    def of(cls, tallies: Iterable["Tally"]) -> "Tally":
        return cls(*map(sum, zip(*tallies, strict=True)))

    @property
    def missed(self) -> int:
        return self.total - self.covered

    @property
    def share(self) -> float | None:
        """Return None if there is nothing to cover. The share is 0 or 1 only if it is exactly that."""
        if self.covered in (0, self.total):
            return self.covered // self.total if self.total else None
        return min(max(share(self.covered, self.total), 0.001), 0.999)


class Part(NamedTuple):
    """Some lines of one measured file, as rows of the table of lines and of the table of branches."""

    file: int
    rows: Sequence[int]
    branch_rows: Sequence[int]


class LineCoverage:
    def __init__(self, snapshot: Snapshot, table: Coverage) -> None:
        self._snapshot, self.table = snapshot, table
        self._first, self._first_branch = starts(table.counts), starts(table.branch_counts)
        self._functions: dict[int, dict[int, Part]] = {}

    def state(self, file: int) -> State:
        return _STATES[self.table.states[file]]

    def why_stale(self, file: int) -> str:
        origin = self._snapshot.sections[CoverageOrigin]
        return origin.stale_reasons[bisect_left(origin.stale_files, file)]

    def whole(self, file: int) -> Part:
        return Part(file, range(*self._first[file : file + 2]), range(*self._first_branch[file : file + 2]))

    def parts(self, node: Node, selection: Selection = EVERYTHING) -> list[Part]:
        """Return one part for each of a node's measured files."""
        tree, kept = self._snapshot.tree, kept_files(self._snapshot, selection)
        files = [file for file in tree.file_range(node) if kept[file] and self.table.states[file] == MEASURED]
        if node.table != SYMBOL or not files:
            return list(map(self.whole, files))
        return [self._own_parts(files[0]).get(node.row) or self.around(node)]

    def around(self, node: Node) -> Part:
        """Return all lines of a file, or all that lie between a symbol's first and last."""
        whole = self.whole(self._snapshot.tree.file_of(node))
        if node.table == FILE:
            return whole
        span = self._snapshot.tree.span(node.row)
        return self.within(whole, [range(span.start_line, span.end_line + 1)])

    def within(self, part: Part, ranges: Sequence[range]) -> Part:
        """Keep the lines that lie in any of the ranges, which are in order and do not overlap."""

        def kept(rows: Sequence[int], lines: list[int]) -> list[int]:
            key = lines.__getitem__
            found = (
                rows[bisect_left(rows, r.start, key=key) : bisect_right(rows, r.stop - 1, key=key)] for r in ranges
            )
            return [row for some in found for row in some]

        return Part(part.file, kept(part.rows, self.table.lines), kept(part.branch_rows, self.table.branch_lines))

    def lines(self, *parts: Part) -> Tally:
        covered = self.table.covered.__getitem__
        return Tally.of(Tally(sum(map(covered, part.rows)), len(part.rows)) for part in parts)

    def branches(self, *parts: Part) -> Tally:
        rows, table = [row for part in parts for row in part.branch_rows], self.table
        return Tally(sum(map(table.covered_branches.__getitem__, rows)), sum(map(table.branches.__getitem__, rows)))

    def statements(self, files: Sequence[int]) -> Tally | None:
        """Return None unless the tool counted the statements of all these files."""
        counts = [(self.table.covered_statements[file], self.table.statements[file]) for file in files]
        known = [Tally(covered or 0, total) for covered, total in counts if total is not None]
        return Tally.of(known) if len(known) == len(counts) and any(map(any, known)) else None

    def uncovered(self, part: Part) -> list[tuple[int, int]]:
        """Return the first and last line of each run of uncovered lines. Only a line that can run ends a run."""
        table = self.table
        missed = enumerate(row for row in part.rows if not table.covered[row])
        runs = ([row for _, row in run] for _, run in groupby(missed, lambda pair: pair[1] - pair[0]))
        return [(table.lines[run[0]], table.lines[run[-1]]) for run in runs]

    def _own_parts(self, file: int) -> dict[int, Part]:
        """Map each function to its own lines. One on a single line shares that with the code around it."""
        if file not in self._functions:
            symbols, table, whole = self._snapshot.tree.symbols, self.table, self.whole(file)
            functions = [row for row in functions_in(self._snapshot, file) if symbols.line_counts[row] > 1]
            headers = {table.lines[row] for row in whole.rows if table.headers[row]}
            owners, outer = dict[int, int](), dict[int, int | None]()
            for row in sorted(functions, key=lambda row: -symbols.line_counts[row]):
                first = symbols.start_lines[row]
                outer[row] = owners.get(first)
                # In an expression, such as a lambda, the first line is that of the statement around it.
                is_declared = first in headers or outer[row] is None or not symbols.flags[row] & ANONYMOUS
                owners.update(dict.fromkeys(range(first + (not is_declared), first + symbols.line_counts[row]), row))

            def by_owner(rows: Sequence[int], lines: list[int]) -> dict[int | None, list[int]]:
                inner = ((owners.get(lines[row]), lines[row] in headers) for row in rows)
                return grouped((outer[row] if is_header and row is not None else row for row, is_header in inner), rows)

            own, own_branches = by_owner(whole.rows, table.lines), by_owner(whole.branch_rows, table.branch_lines)
            self._functions[file] = {row: Part(file, own.get(row, []), own_branches.get(row, [])) for row in functions}
        return self._functions[file]


def functions_in(snapshot: Snapshot, file: int) -> list[int]:
    scores = snapshot.sections[SymbolMetrics].columns.get("symbol_cognitive")
    return [row for row in snapshot.tree.symbol_range(Node(FILE, file)) if scores and scores[row] is not None]


@memoized
def line_coverage(snapshot: Snapshot) -> LineCoverage | None:
    """Return None if the snapshot was given no coverage."""
    table = snapshot.sections.get(Coverage)
    return None if table is None else LineCoverage(snapshot, table)


def lines_of(snapshot: Snapshot, node: Node, selection: Selection = EVERYTHING) -> Tally:
    """Count a node's lines. There are none where nothing was measured."""
    coverage = line_coverage(snapshot)
    return coverage.lines(*coverage.parts(node, selection)) if coverage else Tally()


def is_measured(snapshot: Snapshot, node: Node) -> bool:
    coverage = line_coverage(snapshot)
    return coverage is not None and bool(coverage.parts(node))


def why_no_share(snapshot: Snapshot, node: Node) -> str:
    """Return the reason why a node has no value of the metric."""
    coverage = line_coverage(snapshot)
    states = {coverage.state(file) for file in snapshot.tree.file_range(node)} if coverage else set()
    return "stale-coverage" if "stale" in states else "not-measured" if "measured" in states else "no-coverage"
