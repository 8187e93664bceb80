"""Finds the files that a tool's paths mean. The tool may have run in another folder, or on another machine."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from exporter.importers.reported import Place
from query_core.ids import real_path

_LONGEST_PATH = 4096
_ABSOLUTE = re.compile(r"/|[A-Za-z][\w+.-]*:/")
_INSTALLED = re.compile(
    r"/(site-packages|dist-packages|node_modules|\.cargo|\.rustup)/|^/(usr/(local/)?(include|lib)|rustc)/"
)


class Files:
    def __init__(self, file_ids: list[str], root: Path | None) -> None:
        self.rows = {real_path(file_id): row for row, file_id in enumerate(file_ids)}
        self.root = _normal(str(root)).removesuffix("/") + "/" if root else None

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path in self.rows:
            paths[posixpath.basename(path)].append(path)
        return paths


class PathMatcher:
    """For one run, all of whose absolute paths have one root."""

    def __init__(self, files: Files, places: Iterable[Place]) -> None:
        self._files = files
        paths = {_normal(path) for place in places for path in {place.path, place.literal} if path}
        votes = Counter(root for path in paths if _ABSOLUTE.match(path) for root in self._possible_roots(path))
        elected = min(votes, key=lambda root: (root != files.root, -votes[root], len(root), root), default=None)
        self.roots = list(dict.fromkeys(filter(None, [elected, files.root])))
        self._ran_at_the_root = not paths.isdisjoint(files.rows)
        self._known: dict[str, int | None] = {}

    def file(self, place: Place) -> int | None:
        for path in filter(None, (place.path, place.literal)):
            if path not in self._known:
                self._known[path] = self._match(self._relative(path))
            if self._known[path] is not None:
                return self._known[path]
        return None

    def unmatched(self, place: Place) -> str:
        """Of a path outside the repository, only the name."""
        path = self._relative(place.path) if place.path else ""
        return f"…/{posixpath.basename(path)}" if _ABSOLUTE.match(path) or path.startswith(("../", "~")) else path

    def _relative(self, written: str) -> str:
        path = _normal(written)
        return next((path[len(root) :] for root in self.roots if path.startswith(root)), path)

    def _match(self, path: str) -> int | None:
        """A run none of whose paths start at the root was made in a folder: a path is then the one that ends in it."""
        files = self._files
        if path in files.rows or _ABSOLUTE.match(path) or self._ran_at_the_root or self._is_on_disk(path):
            return files.rows.get(path)
        end = "/" + re.sub(r"^(\.\./)+", "", path)
        alike = [known for known in files.by_name.get(posixpath.basename(path), ()) if f"/{known}".endswith(end)]
        return files.rows[alike[0]] if len(alike) == 1 else None

    def _is_on_disk(self, path: str) -> bool:
        """Then it is an ignored or excluded file, and stands for no other."""
        return bool(self._files.root) and not path.startswith("../") and posixpath.lexists(f"{self._files.root}{path}")

    def _possible_roots(self, path: str) -> Iterator[str]:
        own = self._files.root
        for slash in re.finditer("/", path) if len(path) <= _LONGEST_PATH else ():
            root = path[: slash.end()]
            if path[slash.end() :] in self._files.rows:
                # A folder of ours is a root only if it is a checkout itself, as one of the baseline may be.
                is_inside = (
                    own and root.startswith(own) and posixpath.lexists(root) and not posixpath.lexists(root + ".git")
                )
                if root == own or not (is_inside or _INSTALLED.search(root)):
                    yield root


def _normal(path: str) -> str:
    slashed = posixpath.normpath(path.replace("\\", "/"))
    return re.sub(r"^/?([A-Za-z]):/", lambda drive: f"{drive[1].upper()}:/", slashed)
