"""Tells which tests ran which lines, where the imported coverage was recorded test by test.

A test's id is the one that the tool recorded, without pytest-cov's `|run`, `|setup` or `|teardown`. That is a node id
under `pytest --cov-context=test`, a dotted name under coverage.py's `dynamic_context`, and the `TN:` name in LCOV.
Where its parameters are private or hold a credential, the id lacks them, and so stands for all of the test's cases.
"""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from query_core.dataset.coverage import IN_FIXTURE, OUTSIDE_TESTS, CoverageByTest
from query_core.model.runs import starts
from query_core.model.snapshot import Snapshot
from query_core.support.memoization import memoized


class Ran(NamedTuple):
    """What ran some lines of a file."""

    tests: dict[str, int]
    """How many of the lines each test ran, in the order of the tests' ids."""
    outside_tests: list[int]
    """The lines that also or only ran outside any test, as at import. Any test may depend on those."""
    in_fixtures: list[int]
    """The lines that ran in a test's setup or teardown. A shared fixture is recorded only under its first test."""
    not_run: list[int]
    """The lines of which there is no record. They did not run, or cannot, as a comment or a continued line."""


class _Index(NamedTuple):
    table: CoverageByTest
    rows: dict[int, range]
    first_steps: list[int]


def has_per_test_coverage(snapshot: Snapshot, file: int | None = None) -> bool:
    """Return whether a file, or else any file, was measured test by test. A file whose data is stale was not."""
    index = _index(snapshot)
    return index is not None and (bool(index.rows) if file is None else file in index.rows)


def recorded_tests(snapshot: Snapshot) -> list[str]:
    """Return the sorted ids of all tests that ran any measured line. A test that ran none was not recorded."""
    index = _index(snapshot)
    return sorted(set(index.table.tests)) if index else []


def who_ran(snapshot: Snapshot, file: int, lines: Iterable[int]) -> Ran | None:
    """Return what ran these lines of a file, or None if the file was not measured test by test."""
    index = _index(snapshot)
    if index is None or file not in index.rows:
        return None
    table, rows = index.table, index.rows[file]
    ran, lines_by_group = Ran({}, [], [], []), dict[int, int]()
    for line in sorted(set(lines)):
        row = bisect_left(table.lines, line, rows.start, rows.stop)
        if row == rows.stop or table.lines[row] != line:
            ran.not_run.append(line)
            continue
        group = table.groups[row]
        lines_by_group[group] = lines_by_group.get(group, 0) + 1
        if table.group_flags[group] & OUTSIDE_TESTS:
            ran.outside_tests.append(line)
        if table.group_flags[group] & IN_FIXTURE:
            ran.in_fixtures.append(line)
    for group, count in lines_by_group.items():
        steps = table.group_steps[index.first_steps[group] : index.first_steps[group + 1]]
        for test in {table.tests[member] for member in accumulate(steps)}:
            ran.tests[test] = ran.tests.get(test, 0) + count
    return ran._replace(tests=dict(sorted(ran.tests.items())))


@memoized
def _index(snapshot: Snapshot) -> _Index | None:
    if (table := snapshot.sections.get(CoverageByTest)) is None:
        return None
    first = starts(table.counts)
    rows = dict(zip(table.files, map(range, first, first[1:]), strict=True))
    return _Index(table, rows, starts(table.group_sizes))
