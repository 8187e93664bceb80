"""Spells the chosen tests as arguments for their runner, which stay intact when a shell splits and expands them.

A selector that cannot be spelled so is widened to its file or folder. So are all of them, if the list is too long.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from posixpath import dirname

from query_core.selection.recorded_names import Test
from query_core.support.ids import real_path

_UNSAFE = re.compile(r"[^\w@+=,./-]")
_NOT_LITERAL_IN_PATTERN = re.compile(r"[^\w@=,./-]")
_TAKING_PATTERNS = ("jest", "playwright")
_NODE_NAME = re.compile(r"\w+(::\w+)*")
_BYTES_AROUND = 3


def spelled(tests: Sequence[tuple[str, Test]], folder: str, max_bytes: int) -> tuple[list[str], bool]:
    """Return the selectors of some pairs of a runner and a test, and whether their length made them wider.

    They keep the order of the tests, and are relative to the folder with the given id.
    """
    deepest = max((test.file.count("/") for _, test in tests), default=0)
    for depth in (None, *range(deepest + 1, -1, -1)):
        selectors = list(dict.fromkeys(_selectors(tests, real_path(folder), depth)))
        if sum(len(selector.encode()) + _BYTES_AROUND for selector in selectors) <= max_bytes:
            break
    return selectors, depth is not None


def _selectors(tests: Sequence[tuple[str, Test]], folder: str, depth: int | None) -> Iterator[str]:
    """With a depth, a path keeps only that many of its parts."""
    places = [(runner, *_place(runner, test, folder, depth)) for runner, test in tests]
    wholes = {(runner, path) for runner, path, name, is_tree in places if is_tree or (not name and runner != "go")}
    for runner, path, name, is_tree in places:
        if any(
            (runner, outer) in wholes for outer in _around(path, itself=bool(name) or (runner == "go" and not is_tree))
        ):
            continue
        relative = _relative(path, folder)
        if runner in _TAKING_PATTERNS:
            relative = _NOT_LITERAL_IN_PATTERN.sub(".", relative)
        if relative[0] in "-@" or (runner == "go" and relative.partition("/")[0] not in (".", "..")):
            relative = f"./{relative}"
        yield relative + (f"::{name}" if name else "/..." if is_tree and runner == "go" else "")


def _place(runner: str, test: Test, folder: str, depth: int | None) -> tuple[str, str, bool]:
    """Return a path, the name of a test in it, and whether the path stands for all that is below it."""
    exact = dirname(real_path(test.file)) if runner == "go" else real_path(test.file)
    path = "/".join(exact.split("/")[:depth])
    while runner not in _TAKING_PATTERNS and path and _UNSAFE.search(_relative(path, folder)):
        path = dirname(path)
    is_named = path == exact and depth is None and _NODE_NAME.fullmatch(test.name)
    return path, test.name if is_named else "", path != exact


def _around(path: str, *, itself: bool) -> Iterable[str]:
    if itself:
        yield path
    while path:
        path = dirname(path)
        yield path


def _relative(path: str, folder: str) -> str:
    own, other = (list(filter(None, each.split("/"))) for each in (path, folder))
    while own and other and own[0] == other[0]:
        del own[0], other[0]
    return "/".join([".."] * len(other) + own) or "."
