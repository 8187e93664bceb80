"""Matches a tool's paths to the snapshot's files. The tool may have run in another folder or on another machine.

Each absolute path votes for every prefix whose removal leaves the path of a known file, and the winning prefix is taken
as the tool's root. For example, `/ci/job/src/a.py` votes for `/ci/job/` if the snapshot has `src/a.py`.
"""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from coresample.enrich.tool_findings.model import Location
from query_core.support.ids import real_path

_LONGEST_PATH = 4096
_ABSOLUTE = re.compile(r"/|[A-Za-z][\w+.-]*:/")
_INSTALLED = re.compile(
    r"/(site-packages|dist-packages|node_modules|\.cargo|\.rustup)/|^/(usr/(local/)?(include|lib)|rustc)/"
)


class Files:
    def __init__(self, file_ids: list[str], root: Path | None) -> None:
        self.rows = {real_path(file_id): row for row, file_id in enumerate(file_ids)}
        self.root = normal_path(str(root)).removesuffix("/") + "/" if root else None

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path in self.rows:
            paths[posixpath.basename(path)].append(path)
        return paths


class PathMatcher:
    """Matches the paths of one run, assuming that all of its absolute paths share one root."""

    def __init__(self, files: Files, locations: Iterable[Location]) -> None:
        self._files = files
        paths = {normal_path(path) for location in locations for path in {location.path, location.literal} if path}
        votes = Counter(root for path in paths if _ABSOLUTE.match(path) for root in self._possible_roots(path))
        elected = min(votes, key=lambda root: (root != files.root, -votes[root], len(root), root), default=None)
        self.roots = list(dict.fromkeys(filter(None, [elected, files.root])))
        self._ran_at_the_root = not paths.isdisjoint(files.rows)
        self._known: dict[str, int | None] = {}

    def file(self, location: Location) -> int | None:
        for path in filter(None, (location.path, location.literal)):
            if path not in self._known:
                self._known[path] = self._match(self._relative(path))
            if self._known[path] is not None:
                return self._known[path]
        return None

    def unmatched(self, location: Location) -> str:
        """Return the path to show for a location that matches no file. Outside the repository, it is only the name."""
        path = self._relative(location.path) if location.path else ""
        return f"…/{posixpath.basename(path)}" if _ABSOLUTE.match(path) or path.startswith(("../", "~")) else path

    def _relative(self, written: str) -> str:
        path = normal_path(written)
        return next((path[len(root) :] for root in self.roots if path.startswith(root)), path)

    def _match(self, path: str) -> int | None:
        """Return the row of the file that a path refers to, or None.

        If none of the run's paths is relative to the root, the tool ran in a subfolder. A path then matches the only
        file whose path ends with it.
        """
        files = self._files
        if path in files.rows or _ABSOLUTE.match(path) or self._ran_at_the_root or self._is_on_disk(path):
            return files.rows.get(path)
        end = "/" + re.sub(r"^(\.\./)+", "", path)
        alike = [known for known in files.by_name.get(posixpath.basename(path), ()) if f"/{known}".endswith(end)]
        return files.rows[alike[0]] if len(alike) == 1 else None

    def _is_on_disk(self, path: str) -> bool:
        """Return whether the path exists on disk. It is then an ignored or excluded file, and must match no other."""
        return bool(self._files.root) and not path.startswith("../") and posixpath.lexists(f"{self._files.root}{path}")

    def _possible_roots(self, path: str) -> Iterator[str]:
        own = self._files.root
        for slash in re.finditer("/", path) if len(path) <= _LONGEST_PATH else ():
            root = path[: slash.end()]
            if path[slash.end() :] in self._files.rows:
                # A folder inside the repository is a root only if it is itself a checkout, such as one of the baseline.
                is_inside = (
                    own and root.startswith(own) and posixpath.lexists(root) and not posixpath.lexists(root + ".git")
                )
                if root == own or not (is_inside or _INSTALLED.search(root)):
                    yield root


def is_absolute(path: str) -> bool:
    return bool(_ABSOLUTE.match(path))


def normal_path(path: str) -> str:
    slashed = posixpath.normpath(path.replace("\\", "/"))
    return re.sub(r"^/?([A-Za-z]):/", lambda drive: f"{drive[1].upper()}:/", slashed)
