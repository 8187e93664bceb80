"""Chooses the tests for each changed file, on the narrowest basis that is safe, and notes the reason.

The files whose loaders are wanted are gathered first, so that one walk serves a change of any size.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from query_core.coverage.by_test import has_per_test_coverage
from query_core.dataset.suites import Suites
from query_core.diffs.change import Change
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.selection.by_coverage import CannotNarrow, coverage_chooser
from query_core.selection.kinds import Kind, family_of, is_asset, kind_of, snapshot_owners
from query_core.selection.load_graph import FAR, load_graph
from query_core.selection.recorded_names import Test, recorded_names
from query_core.selection.results import Basis, SelectionReason
from query_core.selection.sites import Sites, Version, sites_of_change, sites_of_node
from query_core.support.roles import TEST_CODE

# Ranks order the tests: an edited test has 0, those that ran the code follow, and then the others by their distance.
_NAMESAKE, _LOADS = 5, 10


class _Wanted:
    """The files of one snapshot whose loaders are wanted, and the families of languages among them."""

    def __init__(self) -> None:
        self.files: set[int] = set()
        self.families: set[str | None] = set()

    def tests(self, snapshot: Snapshot) -> Iterator[tuple[str, int]]:
        graph = load_graph(snapshot)
        stems = {_stem(graph.ids[file]) for file in self.files}
        for test, distance in graph.tests_loading(self.files).items():
            yield test, distance and (_NAMESAKE if _stem(test) in stems else _LOADS + distance)
        for family in self.families:
            yield from graph.tests_that_may_load(family).items()


class Choice:
    def __init__(self, head: Snapshot, *, use_coverage: bool) -> None:
        self.head = head
        self.reasons: list[SelectionReason] = []
        self.languages: set[str] = set()
        """The languages of the changed files, other than tests and documents. Data has the empty string."""
        self._use_coverage = use_coverage
        self._named: list[tuple[Test, int]] = []
        self._loading: dict[Snapshot, _Wanted] = defaultdict(_Wanted)
        self._unrecorded: dict[Snapshot, _Wanted] = defaultdict(_Wanted)

    def add_change(self, change: Change) -> None:
        has_coverage = any(map(has_per_test_coverage, (change.head, change.base)))
        for index, file in enumerate(change.diff.files):
            sides = ((change.head, file.new_id), (change.base, file.old_id))
            versions = [(side, side.tree.file_rows[own]) for side, own in sides if own in side.tree.file_rows]
            if Suites not in change.base.sections:
                self._add_everything(file.id, [], "is compared with a snapshot that does not record its tests")
            elif kind_of(file.id) == "output" and not file.old_id:
                self._note(file.id, "none", "It is the output of a test run.")
            else:
                self._add(
                    file.id, versions, partial(sites_of_change, change, index, versions) if has_coverage else None
                )

    def add_node(self, node: Node) -> None:
        tree = self.head.tree
        sites = partial(sites_of_node, self.head, node) if has_per_test_coverage(self.head) else None
        for file in tree.file_range(node):
            self._add(tree.id(node) if node.table == SYMBOL else tree.files.ids[file], [(self.head, file)], sites)

    def ranks(self) -> dict[Test, int]:
        """Return the chosen tests with their ranks. Some may be of the baseline only."""
        found = list(self._named)
        for snapshot, wanted in self._loading.items():
            found += [(Test(file), rank) for file, rank in wanted.tests(snapshot)]
        for snapshot, wanted in self._unrecorded.items():
            names = recorded_names(snapshot)
            found += [(test, FAR) for file in dict(wanted.tests(snapshot)) for test in names.unrecorded(file)]
        return dict(sorted(found, key=lambda entry: -entry[1]))

    def _add(self, node_id: str, versions: list[Version], sites: Callable[[], Sites] | None) -> None:
        graph, kinds = load_graph(self.head), {_kind_of(*version) for version in versions}
        if versions and all(_is_test_or_conftest(*version) for version in versions):
            self._add_loading(node_id, versions, "It is test code, so it and the test files that load it are selected.")
        elif kinds == {"document"}:
            message = "It is a document, so only the test files that may read documents are selected."
            self._add_loading(node_id, versions, message, uncertain=True)
        elif kinds == {"snapshot"} and (
            own := [o for o in snapshot_owners(node_id) if graph.rows.get(o) in graph.tests]
        ):
            self._named.append((Test(own[0]), 0))
            self._note(node_id, "imports", "It is a snapshot, so the test file that wrote it is selected.")
        elif kinds == {"code"}:
            self._add_code(node_id, versions, sites if self._use_coverage else None)
        elif "config" in kinds:
            self._add_everything(node_id, versions, "is a manifest or a config")
        else:
            self._add_everything(node_id, versions, "cannot be traced to its tests" if versions else "is not analysed")

    def _add_everything(self, node_id: str, versions: list[Version], why: str) -> None:
        self.languages |= {snapshot.tree.files.languages[file] for snapshot, file in versions} or {""}
        for snapshot, file in versions:
            self._loading[snapshot].files.add(file)
        self._note(node_id, "everything", f"It {why}, so everything is selected.")

    def _add_code(self, node_id: str, versions: list[Version], sites: Callable[[], Sites] | None) -> None:
        self.languages |= {snapshot.tree.files.languages[file] for snapshot, file in versions}
        message = "Every test file that can load it is selected"
        try:
            if sites:
                self._add_by_coverage(node_id, sites())
                return
        except CannotNarrow as why:
            message += f", because {why}"
        self._add_loading(node_id, versions, f"{message}.", uncertain=True)

    def _add_loading(self, node_id: str, versions: list[Version], message: str, *, uncertain: bool = False) -> None:
        """With `uncertain`, also choose the tests that only may load the file."""
        is_loaded = False
        for snapshot, file in versions:
            graph, wanted = load_graph(snapshot), self._loading[snapshot]
            families = {family_of(graph.ids[file])} if uncertain else set()
            wanted.files.add(file)
            wanted.families |= families
            is_loaded = is_loaded or file in graph.loaded_by_tests or any(map(graph.tests_that_may_load, families))
        self._note(node_id, "imports" if is_loaded else "none", message if is_loaded else "No test can load it.")

    def _add_by_coverage(self, node_id: str, sites: Sites) -> None:
        chosen = [
            entry for (side, file), own in sites.items() for entry in coverage_chooser(side).choose(file, own).items()
        ]
        self._named += chosen
        for snapshot, file in sites:
            self._unrecorded[snapshot].files.add(file)
            self._unrecorded[snapshot].families.add(family_of(snapshot.tree.files.ids[file]))
        where = " or the ".join("head" if snapshot is self.head else "baseline" for snapshot, _ in sites)
        if any(rank < FAR for _, rank in chosen):
            self._note(node_id, "coverage", f"The tests that ran the changed code in the {where} are selected.")
        else:
            self._note(node_id, "coverage", f"No recorded test ran the changed code in the {where}.")

    def _note(self, node_id: str, basis: Basis, message: str) -> None:
        self.reasons.append(SelectionReason(id=node_id, basis=basis, message=message))


def _kind_of(snapshot: Snapshot, file: int) -> Kind:
    """Code counts as data if tests are likelier to read it than to load it, as with a sample or a served script."""
    graph = load_graph(snapshot)
    file_id, kind = graph.ids[file], kind_of(graph.ids[file])
    if kind not in ("code", "imported"):
        return kind
    if family_of(file_id) not in graph.tested_families:
        return "data"
    is_among_tests = snapshot.tree.files.roles[file] in TEST_CODE
    needs_importer = kind == "imported" or is_among_tests or is_asset(file_id)
    return "data" if needs_importer and file not in graph.imported and file not in graph.tests else "code"


def _is_test_or_conftest(snapshot: Snapshot, file: int) -> bool:
    """A module that is collected only for its doctests, or that has its tests in it, is ordinary code."""
    graph = load_graph(snapshot)
    is_test = file in graph.tests and snapshot.tree.files.roles[file] == "test"
    return is_test or (f"/{graph.ids[file]}".endswith("/conftest.py") and file in graph.loaded_by_tests)


def _stem(file_id: str) -> str:
    return file_id.rpartition("/")[2].partition(".")[0].removeprefix("test_").removesuffix("_test")
