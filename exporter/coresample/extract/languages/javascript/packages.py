"""Finds the repository's own npm packages from their `package.json` files."""

import json
from collections import defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache, cached_property
from posixpath import basename, dirname, join
from typing import Any

from msgspec import Struct

from coresample.extract.languages.javascript.files import match_pattern
from coresample.extract.languages.resolution import Project, folders_above, is_foreign, within

_MANIFEST = "package.json"
_MONOREPO_FILES = ("pnpm-workspace.yaml", "lerna.json", "rush.json")
_LOCAL_VERSIONS = ("workspace:", "file:", "link:", "portal:")


class _Workspaces(Struct):
    packages: list[str] = []


class Manifest(Struct, rename="camel"):
    name: str = ""
    private: Any = None
    source: Any = None
    module: Any = None
    main: Any = None
    types: Any = None
    exports: Any = None
    imports: dict[str, Any] = {}
    workspaces: list[str] | _Workspaces = []
    dependencies: dict[str, str] = {}
    dev_dependencies: dict[str, str] = {}
    peer_dependencies: dict[str, str] = {}

    def version_of(self, name: str) -> str:
        return self.dependencies.get(name) or self.dev_dependencies.get(name) or self.peer_dependencies.get(name, "")

    def entry_points(self) -> list[str]:
        return _targets([self.source, self.module, self.main, self.types])

    def subpaths(self) -> list[str]:
        """Return the keys of `exports` that name a part of the package, such as `./part`."""
        return (
            [key for key, to in self.exports.items() if key[:2] == "./" and to]
            if isinstance(self.exports, dict)
            else []
        )

    def exported_targets(self, subpath: str) -> list[str]:
        """Return the paths that `exports` gives for `.` or `./part`, under every condition."""
        has_subpaths = isinstance(self.exports, dict) and any(key.startswith(".") for key in self.exports)
        return mapped_targets(self.exports if has_subpaths else {".": self.exports}, subpath)


class Packages:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._folders = {dirname(path) for path in project.paths if basename(path) == _MANIFEST}
        self.manifest = cache(self._read)

    def is_package(self, folder: str) -> bool:
        return folder in self._folders

    def around(self, path: str) -> Iterator[str]:
        """Yield the folders of the packages that contain the file, nearest first."""
        return (folder for folder in folders_above(path) if folder in self._folders)

    def find(self, importer: str, name: str) -> str | None:
        """Return the folder of the package that the importer means by the name, if it is in the repository."""
        candidates = self._by_name.get(name, [])
        for folder in folders_above(importer):
            if folder in candidates:
                return folder
            members = [candidate for candidate in candidates if self._links_to(folder, name, candidate)]
            if members:
                return min(members, key=lambda member: (is_foreign(member), member.count("/")))
        return None

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        folders = defaultdict(list)
        for folder in sorted(self._folders):
            folders[self.manifest(folder).name].append(folder)
        return folders

    def _read(self, folder: str) -> Manifest:
        if folder not in self._folders:
            return Manifest()
        return self._project.read_manifest(join(folder, _MANIFEST), json.loads, Manifest)

    def _links_to(self, folder: str, name: str, candidate: str) -> bool:
        """Return whether the folder installs the candidate, as a local dependency or as a member of its workspace."""
        manifest = self.manifest(folder)
        if manifest.version_of(name).startswith(_LOCAL_VERSIONS):
            return True
        if any(join(folder, file) in self._project.paths for file in _MONOREPO_FILES):
            return folder in folders_above(candidate) and not is_foreign(candidate.removeprefix(folder))
        globs = manifest.workspaces if isinstance(manifest.workspaces, list) else manifest.workspaces.packages
        return any(_glob_matches(within(folder, glob), candidate) for glob in globs)


def split_package_name(specifier: str) -> tuple[str, str]:
    """Split a specifier such as `@scope/name/a/b` into the package `@scope/name` and the subpath `a/b`."""
    segments = specifier.split("/")
    count = 2 if specifier.startswith("@") else 1
    return "/".join(segments[:count]), "/".join(segments[count:])


def mapped_targets(mapping: dict[str, Any], key: str) -> list[str]:
    """Look a key up in `exports` or `imports`, and return the paths that it maps to."""
    match = match_pattern(key, mapping)
    return [] if match is None else [target.replace("*", match[1]) for target in _targets(mapping[match[0]])]


def _targets(value: object) -> list[str]:
    """Return the paths under all conditions in the order written, but with type declarations last."""
    found = []
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            found.append(value)
        elif isinstance(value, list | dict):
            pending += reversed(list(value.values()) if isinstance(value, dict) else value)
    return sorted(found, key=lambda target: ".d." in target)


def _glob_matches(glob: str, folder: str) -> bool:
    return fnmatchcase(folder, glob) and ("**" in glob or glob.count("/") == folder.count("/"))
