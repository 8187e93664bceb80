"""Finds the test files that can load a file, by walking imports and the other recorded loads backwards.

A file that loads by a computed name may load any code of its language, and a test that starts a program may run any
file. Such files join the walk as if they were far from its start, which puts their tests last.

For example, if `conftest.py` imports `app.py`, which imports `tax.py`, then each test below that `conftest.py` loads
`tax.py` at a distance of 3.
"""

from collections.abc import Iterable, Mapping
from functools import cache

from query_core.dataset.sections import Imports, References
from query_core.dataset.suites import LOADS_ANY_CODE, READS_DOCUMENTS, RUNS_ANYTHING, Loads, Suites
from query_core.model.snapshot import Snapshot
from query_core.selection.kinds import family_of
from query_core.support.grouping import grouped
from query_core.support.memoization import memoized

FAR = 1_000_000
"""The distance of a test that only may load the file."""


class LoadGraph:
    def __init__(self, snapshot: Snapshot) -> None:
        sections = snapshot.sections
        imports, references, loads = sections[Imports], sections[References], sections[Loads]
        self.ids, self.rows, self.flags = snapshot.tree.files.ids, snapshot.tree.file_rows, loads.flags
        self.tests = set(sections[Suites].files)
        # A reference is a short cut through re-exports. It adds no file to a walk, but brings a name's users nearer.
        sources = [*imports.sources, *loads.sources, *references.sources]
        targets = [*imports.targets, *loads.targets, *references.target_files]
        self._loaders = grouped(targets, sources)
        self.tested_families = {family_of(self.ids[file]) for file in self.tests}
        self.imported = set(imports.targets)
        self.loaded_by_tests = distances(self.tests, grouped(sources, targets)).keys()
        self.tests_that_may_load = cache(self._tests_that_may_load)

    def tests_loading(self, files: Iterable[int]) -> dict[str, int]:
        """Return the id of each test file that is known to load one of the files, with its distance."""
        return {self.ids[file]: steps for file, steps in distances(files, self._loaders).items() if file in self.tests}

    def flagged(self, flag: int) -> list[int]:
        return [file for file, flags in enumerate(self.flags) if flags & flag]

    def _tests_that_may_load(self, family: str | None) -> dict[str, int]:
        """Return the test files that may load any code of a family of languages or, with None, any document."""
        if family is None:
            files = self.flagged(READS_DOCUMENTS)
        else:
            files = [file for file in self.flagged(LOADS_ANY_CODE) if family_of(self.ids[file]) == family]
        found = self.tests_loading([*files, *self.flagged(RUNS_ANYTHING)])
        return {test: FAR + distance for test, distance in found.items()}


def distances(starts: Iterable[int], neighbours: Mapping[int, list[int]]) -> dict[int, int]:
    steps = dict.fromkeys(starts, 0)
    pending = list(steps)
    for file in pending:
        for other in neighbours.get(file, ()):
            if other not in steps:
                steps[other] = steps[file] + 1
                pending.append(other)
    return steps


@memoized
def load_graph(snapshot: Snapshot) -> LoadGraph:
    return LoadGraph(snapshot)
