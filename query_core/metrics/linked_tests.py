"""Links test files to the files that they test."""

import re

from query_core.metrics.coupling import partners
from query_core.model.history import LIFETIME
from query_core.model.snapshot import Snapshot
from query_core.support.grouping import grouped
from query_core.support.memoization import memoized

_TEST_INFIX = re.compile(r"\.(test|spec)(?=\.[^/]+$)")
_TEST_FOLDER = re.compile(r"(?<![^/])(tests?|__tests__)/")
_PYTHON_TEST = re.compile(r"test_(.+)\.py|(.+)_test\.py")
_TEST_STEM = re.compile(r"(?:test|spec)[_-](.+)|(.+?)(?:[_-](?:unit)?tests?|_spec|Tests?|Spec|IT)|Test([A-Z].*)")
# Each group lists the extensions of files that can test one another.
_FAMILIES = ("c h cc cpp cxx hh hpp hxx", "java kt", "adb ads", "cs", "go", "php", "rb", "rs", "swift")
_TESTED_EXTENSIONS = {extension: family.split() for family in _FAMILIES for extension in family.split()}


@memoized
def path_links(snapshot: Snapshot) -> dict[int, list[int]]:
    """Map each test file to the files that it is named after."""
    files, finder = snapshot.tree.files, _TestedFileFinder(snapshot)
    return {file: finder.tested_by(files.ids[file]) for file, role in enumerate(files.roles) if role == "test"}


class _TestedFileFinder:
    """Finds the files that a test is named after, by each language's naming conventions."""

    def __init__(self, snapshot: Snapshot) -> None:
        files = snapshot.tree.files
        self._ids = files.ids
        self._rows = {file_id: file for file, file_id in enumerate(files.ids) if files.roles[file] != "test"}
        self._by_name = grouped((file_id.rpartition("/")[2] for file_id in self._rows), self._rows.values())

    def tested_by(self, test_id: str) -> list[int]:
        if mirrored := self._at_mirrored_path(test_id):
            return mirrored
        name = test_id.rpartition("/")[2]
        if match := _PYTHON_TEST.fullmatch(name):
            candidates = self._by_name.get(f"{match[1] or match[2]}.py", [])
            return candidates if len(candidates) == 1 else []
        return sorted(file for tested in _tested_names(name) for file in self._nearest(test_id, tested))

    def _at_mirrored_path(self, test_id: str) -> list[int]:
        """Find the files at the test's path without its `.test` or `.spec`, and also without its test folder."""
        plain = _TEST_INFIX.sub("", test_id, count=1)
        # Outside `__tests__`, a plain name such as `__init__.py` or `README.md` matches another file only by chance.
        if plain == test_id and "/__tests__/" not in f"/{test_id}":
            return []
        candidates = {plain, _TEST_FOLDER.sub("", plain, count=1)}
        return sorted(self._rows[path] for path in candidates if path in self._rows)

    def _nearest(self, test_id: str, name: str) -> list[int]:
        """Find the file of this name in the test's own folder, or else in the most similar folder."""
        beside = self._rows.get(test_id[: test_id.rfind("/") + 1] + name)
        if beside is not None:
            return [beside]
        candidates = [] if test_id.endswith(".go") else self._by_name.get(name, [])
        return _in_most_similar_folder(test_id, {file: self._ids[file] for file in candidates})


def _tested_names(test_name: str) -> list[str]:
    stem, _, extension = test_name.rpartition(".")
    named = _TEST_STEM.fullmatch(stem)
    tested = named and (named[1] or named[2] or named[3])
    return [f"{tested}.{other}" for other in _TESTED_EXTENSIONS.get(extension, [])] if tested else []


def _in_most_similar_folder(test_id: str, candidates: dict[int, str]) -> list[int]:
    """Pick the candidate whose folder names are most like the test's. A tie picks none."""
    folders = set(test_id.split("/")[:-1])
    paths = {file: set(file_id.split("/")[:-1]) for file, file_id in candidates.items()}
    similarity = {file: (len(path & folders), -len(path - folders)) for file, path in paths.items()}
    best = max(similarity.values(), default=None)
    nearest = [file for file in similarity if similarity[file] == best]
    return nearest if len(nearest) == 1 else []


def linked_test_counts(snapshot: Snapshot) -> list[int]:
    """Count each file's tests. A test that is named after no file counts for the one it most often changes with."""
    roles = snapshot.tree.files.roles
    counts = [0] * len(roles)
    for test, subjects in path_links(snapshot).items():
        linked = subjects or [file for file, _ in partners(snapshot, test, LIFETIME) if roles[file] != "test"][:1]
        for file in linked:
            counts[file] += 1
    return counts
