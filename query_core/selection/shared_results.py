"""Finds the tests that may use a result which some code helped to make, without running that code themselves.

A fixture of wide scope or a cached function runs under the first test that needs it, and later tests only get what it
returned. Coverage does not say who called whom, so code counts as a part of such a function if the same test ran both,
and either the function's file imports its file, or no test ran the function without it.
"""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from query_core.coverage.by_test import Ran, who_ran
from query_core.dataset.suites import CACHED, SETS_GLOBAL, SHARED_FIXTURE, Bodies
from query_core.model.runs import owners
from query_core.model.snapshot import Snapshot
from query_core.selection.load_graph import distances, load_graph
from query_core.selection.recorded_names import Test, recorded_names
from query_core.support.grouping import grouped


class _Shared(NamedTuple):
    file: int
    kind: int
    makers: set[str] | None
    """The recorded tests that made the result. None if the file was not measured."""
    users: list[Test]


class SharedResults:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._names = snapshot, recorded_names(snapshot)
        self._loading = cache(lambda file: list(map(Test, load_graph(snapshot).tests_loading([file]))))
        self._imported_by = cache(lambda file: distances([file], self._imports))

    def users(self, file: int, ran: Ran) -> Iterator[Test]:
        test_files = {Test(test.file) for name in ran.tests for test in self._names.tests[name]}
        for shared in self._shared:
            if shared.kind == SHARED_FIXTURE and not ran.in_fixtures:
                continue
            if shared.makers is None:
                is_part = not test_files.isdisjoint(shared.users)
            else:
                both = shared.makers & ran.tests.keys()
                is_part = bool(both) and (
                    shared.kind == SHARED_FIXTURE or both == shared.makers or file in self._imported_by(shared.file)
                )
            yield from shared.users if is_part else ()

    @cached_property
    def _imports(self) -> dict[int, list[int]]:
        edges = [edge for edge in self._snapshot.edges.file_imports if not edge.type_only]
        return grouped((edge.source.row for edge in edges), (edge.target.row for edge in edges))

    @cached_property
    def _shared(self) -> list[_Shared]:
        table = self._snapshot.sections[Bodies]
        rows = zip(owners(table.counts), table.start_lines, table.line_counts, table.kinds, strict=True)
        return [
            self._describe(file, range(start, start + count), kind)
            for file, start, count, kind in rows
            if kind in (SHARED_FIXTURE, CACHED, SETS_GLOBAL)
        ]

    def _describe(self, file: int, lines: range, kind: int) -> _Shared:
        """A function that keeps its result in a global is entered by every user, and makes it in its rarest line."""
        ran = who_ran(self._snapshot, file, lines)
        if ran is None or kind != SETS_GLOBAL:
            return _Shared(file, kind, set(ran.tests) if ran else None, self._loading(file))
        by_line = (set(own.tests) for line in lines if (own := who_ran(self._snapshot, file, [line])) and own.tests)
        users = [test for name in ran.tests for test in self._names.tests[name]]
        rarest: set[str] = min(by_line, key=len, default=set())
        return _Shared(file, kind, rarest, users)
