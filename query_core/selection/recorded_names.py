"""Matches the names under which coverage recorded tests to test files, and finds the tests that it did not record."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from query_core.coverage.by_test import recorded_tests
from query_core.dataset.sections import INNER
from query_core.dataset.suites import FIXTURE, SHARED_FIXTURE, TEST_FUNCTION, Suites
from query_core.model.nodes import FILE, Node
from query_core.model.snapshot import Snapshot
from query_core.selection.edits import bodies_of
from query_core.support.ids import real_path
from query_core.support.memoization import memoized
from query_core.support.names import without_number


class Test(NamedTuple):
    file: str
    name: str = ""
    """The rest of a pytest node id, without parameters. It is empty for the whole file."""


class RecordedNames:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._by_ending: dict[str, list[str]] = defaultdict(list)
        for file in snapshot.sections[Suites].files:
            file_id = snapshot.tree.files.ids[file]
            parts = real_path(file_id).split("/")
            for start in range(len(parts)):
                self._by_ending[_plain("/".join(parts[start:]))].append(file_id)
        self.tests = {recorded: self._match(recorded) for recorded in recorded_tests(snapshot)}
        """The tests that each recorded name stands for. There are none if it matches no test file."""
        self._known: dict[str, set[str]] = defaultdict(set)
        for tests in self.tests.values():
            for test in tests:
                self._known[test.file].add(test.name)

    def unrecorded(self, file_id: str) -> Iterator[Test]:
        """Yield the tests of a file that were skipped, are newer than the data, or ran no measured line."""
        known, tree = self._known.get(file_id), self._snapshot.tree
        if not known:
            yield Test(file_id)
        if not known or "" in known:
            return
        file = tree.file_rows[file_id]
        kinds = {body.lines.stop - 1: body.kind for body in bodies_of(self._snapshot, file) if body.kind}
        holders = {name.rpartition("::")[0] for name in known} | {""}
        for row in tree.symbol_range(Node(FILE, file)):
            name = without_number(tree.symbols.names[row]).replace(".", "::")
            holder, _, own = name.rpartition("::")
            kind = kinds.get(tree.span(row).end_line)
            is_test = own.startswith("test") and tree.symbols.kinds[row] in ("function", "method")
            if is_test and name not in known and kind not in (FIXTURE, SHARED_FIXTURE) and not self._is_inner(row):
                # pytest stops at a node id that it cannot find, so any doubt selects the file.
                yield Test(file_id, name if kind == TEST_FUNCTION and holder in holders else "")

    def _is_inner(self, symbol: int) -> bool:
        return bool(self._snapshot.tree.symbols.flags[symbol] & INNER)

    def _match(self, recorded: str) -> list[Test]:
        path, _, name = recorded.partition("::")
        if files := self._files(path):
            name = name.partition("[")[0]
            return [Test(file, name if file.endswith(".py") else "") for file in files]
        parts = recorded.split(".")
        modules = ("/".join(parts[:end]) + ".py" for end in range(len(parts) - 1, 0, -1))
        return [Test(file) for file in next(filter(None, map(self._files, modules)), [])]

    def _files(self, path: str) -> list[str]:
        """Return the test files that end with a path, or that an absolute path ends with."""
        path = path.replace("\\", "/").removeprefix("./")
        if path in self._snapshot.tree.file_rows and path in self._by_ending.get(_plain(path), ()):
            return [path]
        parts = path.split("/")
        is_absolute = not parts[0] or parts[0].endswith(":")
        endings = ("/".join(parts[start:]) for start in range(len(parts) if is_absolute else 1))
        return next(filter(None, (self._by_ending.get(_plain(ending)) for ending in endings)), [])


def _plain(path: str) -> str:
    """LCOV's own tools put an underscore for each other sign in a test's name."""
    return re.sub(r"\W", "_", path)


@memoized
def recorded_names(snapshot: Snapshot) -> RecordedNames:
    return RecordedNames(snapshot)
