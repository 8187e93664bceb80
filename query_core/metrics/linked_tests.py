"""Which test files belong to which files."""

import re
from collections import defaultdict

from query_core.memory import remembered
from query_core.metrics.coupling import partners
from query_core.model.history import LIFETIME
from query_core.model.snapshot import Snapshot

_TEST_INFIX = re.compile(r"\.(test|spec)(?=\.[^/]+$)")
_TEST_FOLDER = re.compile(r"(?<![^/])(tests?|__tests__)/")
_PYTHON_TEST = re.compile(r"test_(.+)\.py|(.+)_test\.py")
_TEST_STEM = re.compile(r"(?:test|spec)[_-](.+)|(.+?)(?:[_-](?:unit)?tests?|_spec|Tests?|Spec|IT)|Test([A-Z].*)")
# The extensions of files that test one another.
_FAMILIES = ("c h cc cpp cxx hh hpp hxx", "java kt", "adb ads", "cs", "go", "php", "rb", "rs", "swift")
_TESTED_EXTENSIONS = {extension: family.split() for family in _FAMILIES for extension in family.split()}


@remembered
def path_links(snapshot: Snapshot) -> dict[int, list[int]]:
    """For each test file, the files that its path names."""
    files, rows = snapshot.tree.files, snapshot.tree.file_rows
    by_name = defaultdict(list)
    for file, file_id in enumerate(files.ids):
        if files.roles[file] != "test":
            by_name[file_id.rpartition("/")[2]].append(file)

    def subjects(test_id: str) -> list[int]:
        plain = _TEST_INFIX.sub("", test_id, count=1)
        # In other test folders, a plain name such as `__init__.py` or `README.md` has a namesake only by chance.
        named_for_a_file = plain != test_id or "/__tests__/" in f"/{test_id}"
        candidates = {plain, _TEST_FOLDER.sub("", plain, count=1)} if named_for_a_file else set()
        if found := sorted(rows[path] for path in candidates if path in rows and files.roles[rows[path]] != "test"):
            return found
        name = test_id.rpartition("/")[2]
        if named := _PYTHON_TEST.fullmatch(name):
            namesakes = by_name.get(f"{named[1] or named[2]}.py", [])
            return namesakes if len(namesakes) == 1 else []
        return sorted(file for tested in _tested_names(name) for file in nearest(test_id, tested))

    def nearest(test_id: str, name: str) -> list[int]:
        """The file of that name beside the test, else the one in the likest folder."""
        beside = rows.get(test_id[: test_id.rfind("/") + 1] + name)
        if beside is not None and files.roles[beside] != "test":
            return [beside]
        namesakes = [] if test_id.endswith(".go") else by_name.get(name, [])
        return _in_the_likest_folder(test_id, {file: files.ids[file] for file in namesakes})

    return {file: subjects(files.ids[file]) for file, role in enumerate(files.roles) if role == "test"}


def _tested_names(test_name: str) -> list[str]:
    stem, _, extension = test_name.rpartition(".")
    named = _TEST_STEM.fullmatch(stem)
    tested = named and (named[1] or named[2] or named[3])
    return [f"{tested}.{other}" for other in _TESTED_EXTENSIONS.get(extension, [])] if tested else []


def _in_the_likest_folder(test_id: str, namesakes: dict[int, str]) -> list[int]:
    """The one whose folders are named most like the test's. A tie gives none."""
    folders = set(test_id.split("/")[:-1])
    paths = {file: set(file_id.split("/")[:-1]) for file, file_id in namesakes.items()}
    likeness = {file: (len(path & folders), -len(path - folders)) for file, path in paths.items()}
    best = max(likeness.values(), default=None)
    nearest = [file for file in likeness if likeness[file] == best]
    return nearest if len(nearest) == 1 else []


def linked_test_counts(snapshot: Snapshot) -> list[int]:
    """A test whose path names no file counts for the file that it most often changes with."""
    roles = snapshot.tree.files.roles
    counts = [0] * len(roles)
    for test, subjects in path_links(snapshot).items():
        linked = subjects or [file for file, _ in partners(snapshot, test, LIFETIME) if roles[file] != "test"][:1]
        for file in linked:
            counts[file] += 1
    return counts
