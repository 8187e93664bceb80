"""Matches the paths of a coverage file to the snapshot's files.

Absolute paths are matched as a tool report's are. Relative ones vote in the same way for the folder that the tool ran
in. For example, `src/index.ts` votes for `packages/a/` if the snapshot has `packages/a/src/index.ts`. A tie goes to the
folder that holds the coverage file.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from coresample.enrich.coverage.model import Report
from coresample.enrich.tool_findings.model import Location
from coresample.enrich.tool_findings.paths import Files, PathMatcher, is_absolute, normal_path
from coresample.inputs.files.coverage_formats import GO, JACOCO
from coresample.support.paths import path_below

_MODULE = re.compile(r'^\s*module\s+"?([^\s"]+)', re.MULTILINE)


def go_modules(manifests: Mapping[str, str]) -> dict[str, str]:
    """Map each module's path to its folder, given the text of each `go.mod` by path. Both end with a slash."""
    by_depth = sorted(manifests, key=lambda path: -path.count("/"))
    found = ((_MODULE.search(manifests[path]), path.removesuffix("go.mod")) for path in by_depth)
    return {f"{module[1]}/": folder for module, folder in found if module}


class CoveragePaths:
    def __init__(self, report: Report, files: Files, root: Path | None, modules: Mapping[str, str]) -> None:
        self._report, self._files, self._modules = report, files, modules
        self._home = (path_below(root, report.location.resolve()) if root else None) or ""
        spellings = [path for file in report.files.values() for path in self._spellings(file.path)]
        self._matcher = PathMatcher(files, map(Location, filter(is_absolute, spellings)))
        self._folders = self._elect({normal_path(file.path) for file in report.files.values()})

    def candidates(self, written: str) -> list[int]:
        """Return the rows of the files that a path may refer to. There are several only if it is ambiguous."""
        rows, path = self._files.rows, normal_path(written)
        if self._report.format == GO and self._modules and not is_absolute(path.removeprefix("_")):
            module = max(filter(path.startswith, self._modules), key=len, default="")
            path = self._modules.get(module, "") + path.removeprefix(module)
            return [rows[path]] if path in rows else []
        if self._report.format == JACOCO:
            return self._by_package(path)
        if found := {row for each in self._spellings(written) if (row := self._under_source(each)) is not None}:
            return sorted(found)
        inside = (posixpath.normpath(folder + path) for folder in self._folders)
        return [] if is_absolute(path) else [rows[each] for each in inside if each in rows]

    def shown(self, written: str) -> str:
        """Return the path to show for one that matches no file. Outside the repository, it is only the name."""
        return self._matcher.unmatched(Location(written))

    def _spellings(self, written: str) -> list[str]:
        path = normal_path(written.removeprefix("file://"))
        if self._report.format == GO and not is_absolute(path):
            # Without modules, a package's path is its folder below GOPATH, or else `_` and its absolute path.
            return [path[1:] if path.startswith("_/") else f"/{path}"]
        sources = (normal_path(source) for source in self._report.sources if source not in ("", "."))
        return [path] if is_absolute(path) else [normal_path(posixpath.join(source, path)) for source in sources]

    def _under_source(self, path: str) -> int | None:
        return self._matcher.file(Location(path)) if is_absolute(path) else self._files.rows.get(path)

    def _ending_with(self, path: str) -> list[str]:
        alike = self._files.by_name.get(posixpath.basename(path), ())
        return [known for known in alike if f"/{known}".endswith(f"/{path}")]

    def _elect(self, paths: Iterable[str]) -> list[str]:
        """Return the folder to which relative paths are relative, or several if nothing tells them apart."""
        relative = [path for path in paths if not is_absolute(path)]
        votes = Counter(known.removesuffix(path) for path in relative for known in self._ending_with(path))
        around = [self._home[: slash.end()] for slash in re.finditer("/", self._home)]
        for folder in around:
            climbing = (posixpath.normpath(folder + path) for path in relative if path.startswith("../"))
            votes.update(folder for path in climbing if path in self._files.rows)
        # A path that exists at the root but is ignored or excluded must match no other file.
        if root := self._files.root:
            absent = (path for path in relative if path not in self._files.rows and not path.startswith("../"))
            votes.update("" for path in absent if posixpath.lexists(root + path))
        most = max(votes.values(), default=0)
        best = sorted(folder for folder in votes if votes[folder] == most)
        return [folder for folder in ("", *around) if folder in best][-1:] or best

    def _by_package(self, path: str) -> list[int]:
        """A package's path may lie under any source folder. Kotlin's files need not lie in their package's folder."""
        found = self._ending_with(path)
        if not found and path.endswith(".kt"):
            found = self._ending_with(posixpath.basename(path))

        def nearness(known: str) -> int:
            return posixpath.commonprefix([known, self._home]).count("/")

        nearest = max(map(nearness, found), default=0)
        return [self._files.rows[known] for known in found if nearness(known) == nearest]
