"""Finds the changed file beside which a changed test is best read."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from query_core.dataset.sections import Imports
from query_core.metrics.linked_tests import path_links
from query_core.model.snapshot import Snapshot
from query_core.support.grouping import grouped

_TEST_AFFIX = re.compile(r"^test_|_(test|spec)$")
_TEST_FOLDER = re.compile(r"(?<![^/])(tests?|__tests__|specs?)/")
_DATA_FOLDER = re.compile(r"(?<![^/])(fixtures|testdata)/")
_PLAIN_STEMS = ("__init__", "index", "main", "mod")


def subjects(head: Snapshot, tests: Iterable[int], changed: Collection[int]) -> dict[int, int]:
    """Map each test that has a subject among the changed files to that subject. Files are given by row.

    The subject is the file that the test is named after. Failing that, it is a file that the test imports, and of
    several the one that the fewest files import, since a widely used helper says little about what is tested.
    """
    files, imports = head.tree.files, head.sections[Imports]
    imported, importers = grouped(imports.sources, imports.targets), Counter(imports.targets)
    by_stem, is_changed = grouped((_stem(files.ids[file]) for file in changed), changed), set(changed).__contains__
    found = {}
    for test in tests:
        test_id = files.ids[test]
        if not files.languages[test] or _DATA_FOLDER.search(test_id):
            continue
        namesakes = [file for file in by_stem.get(_stem(test_id), ()) if files.ids[file].startswith(_home(test_id))]
        named = path_links(head).get(test) or namesakes
        if candidates := list(filter(is_changed, named)) or list(filter(is_changed, imported.get(test, ()))):
            found[test] = min(candidates, key=lambda file: (file not in imported.get(test, ()), importers[file], file))
    return found


def _stem(file_id: str) -> str:
    """Return what the names of `src/retry.ts` and `test/retry.test.ts` share. An index file has a stem of its own."""
    stem = _TEST_AFFIX.sub("", file_id.rpartition("/")[2].partition(".")[0])
    return file_id if stem in _PLAIN_STEMS else stem


def _home(test_id: str) -> str:
    """Return the folder that holds a test's folder of tests, or else the test's own folder."""
    folder = _TEST_FOLDER.search(test_id)
    return test_id[: folder.start() if folder else test_id.rfind("/") + 1]
