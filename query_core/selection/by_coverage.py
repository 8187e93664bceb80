"""Chooses the tests that ran some code, and adds those that may depend on it although coverage cannot show that.

Those are the tests that start a program, and the tests that share a result with one that ran the code.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, cached_property

from query_core.coverage.by_test import Ran, has_per_test_coverage, who_ran
from query_core.dataset.coverage import Coverage
from query_core.dataset.suites import RUNS_ANYTHING
from query_core.model.runs import starts
from query_core.model.snapshot import Snapshot
from query_core.selection.edits import Site
from query_core.selection.load_graph import FAR, load_graph
from query_core.selection.recorded_names import Test, recorded_names
from query_core.selection.shared_results import SharedResults
from query_core.support.memoization import memoized
from query_core.support.roles import TEST_CODE

RAN_THE_LINES, RAN_THE_FUNCTION = 1, 2
"""The ranks of the tests that ran the code. Lower ranks come first."""


class CannotNarrow(Exception):
    """Raised with the reason why coverage cannot tell which tests depend on some code."""


class CoverageChooser:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._graph, self._names = load_graph(snapshot), recorded_names(snapshot)
        self._shared = SharedResults(snapshot)
        self._loading = cache(lambda file: self._graph.tests_loading([file]))

    def choose(self, file: int, sites: list[Site]) -> dict[Test, int]:
        """Return each test with its rank, or raise `CannotNarrow`."""
        chosen: dict[Test, int] = {}
        for site in sites:
            entered, reached = self._ran(file, site.body), self._ran(file, site.lines)
            if not entered.tests and not self._can_run(file, site.body):
                raise CannotNarrow("the coverage leaves out a changed function")
            ran = reached if site.in_place and not reached.not_run else entered
            if ran.outside_tests:
                raise CannotNarrow("the changed code also runs outside the tests, as at import")
            if not all(self._names.tests[name] for name in ran.tests):
                raise CannotNarrow("the coverage names a test that matches no test file")
            for name in ran.tests:
                rank = RAN_THE_LINES if name in reached.tests else RAN_THE_FUNCTION
                chosen |= {test: min(rank, chosen.get(test, rank)) for test in self._tests_named(name)}
            chosen = dict.fromkeys(self._shared.users(file, ran), FAR) | chosen
        return dict.fromkeys(self._starting_programs, FAR) | chosen

    def _ran(self, file: int, lines: range) -> Ran:
        return who_ran(self._snapshot, file, lines) or Ran({}, [], [], list(lines))

    def _can_run(self, file: int, lines: range) -> bool:
        table, first = self._snapshot.sections[Coverage], self._first_lines
        row = bisect_left(table.lines, lines.start, first[file], first[file + 1])
        return row < first[file + 1] and table.lines[row] < lines.stop

    @cached_property
    def _first_lines(self) -> list[int]:
        return starts(self._snapshot.sections[Coverage].counts)

    def _tests_named(self, recorded: str) -> Iterator[Test]:
        for test in self._names.tests[recorded]:
            yield test
            if test.file.endswith(".py") and not test.name:
                # A dotted name is that of the class which defines the test, and other files may inherit from it.
                yield from map(Test, self._loading(self._graph.rows[test.file]))

    @cached_property
    def _starting_programs(self) -> list[Test]:
        """List the tests that may start a process, as what runs in there is not measured."""
        tests: list[Test] = []
        for file in self._graph.flagged(RUNS_ANYTHING):
            is_product = self._snapshot.tree.files.roles[file] not in TEST_CODE
            if is_product and file not in self._graph.tests and has_per_test_coverage(self._snapshot, file):
                names = self._ran(file, range(1, self._last_line(file) + 1)).tests
                tests += [test for name in names for test in self._names.tests[name]]
            else:
                tests += map(Test, self._loading(file))
        return tests

    def _last_line(self, file: int) -> int:
        first = self._first_lines
        return self._snapshot.sections[Coverage].lines[first[file + 1] - 1] if first[file] < first[file + 1] else 0


@memoized
def coverage_chooser(snapshot: Snapshot) -> CoverageChooser:
    return CoverageChooser(snapshot)
