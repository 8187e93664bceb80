"""Finds the repository's own npm packages from their `package.json` files."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase
from functools import cache, cached_property
from posixpath import basename, dirname, join
from typing import Any

from msgspec import Struct, field

from coresample.extract.languages.javascript.files import match_pattern
from coresample.extract.languages.resolution import Project, folders_above, is_foreign, within

_MANIFEST = "package.json"
_PNPM_WORKSPACE = "pnpm-workspace.yaml"
_MONOREPO_FILES = (_PNPM_WORKSPACE, "lerna.json", "rush.json")
_LOCAL_VERSIONS = ("workspace:", "file:", "link:", "portal:")
_ALIASED_VERSION = re.compile(r"(?:npm|workspace):((?:@[\w.-]+/)?[a-z][\w.-]*)(?:@.*)?")
_LINKED_VERSION = re.compile(r"(?:file:|link:|portal:|(?:workspace:)?(?=\.))(.+)")


class _Workspaces(Struct):
    packages: list[str] = []


class Manifest(Struct, rename="camel"):
    name: str = ""
    private: Any = None
    source: Any = None
    module: Any = None
    main: Any = None
    types: Any = None
    browser: Any = None
    svelte: Any = None
    react_native: Any = field(default=None, name="react-native")
    exports: Any = None
    imports: dict[str, Any] = {}
    workspaces: list[str] | _Workspaces = []
    dependencies: dict[str, str] = {}
    dev_dependencies: dict[str, str] = {}
    peer_dependencies: dict[str, str] = {}
    optional_dependencies: dict[str, str] = {}

    def version_of(self, name: str) -> str:
        return next((listed[name] or "*" for listed in self._dependency_lists() if name in listed), "")

    def dependency_names(self) -> list[str]:
        return [name for listed in self._dependency_lists() for name in listed]

    def _dependency_lists(self) -> tuple[dict[str, str], ...]:
        return self.dependencies, self.dev_dependencies, self.optional_dependencies, self.peer_dependencies

    def entry_points(self, conditions: Collection[str] = ()) -> list[str]:
        by_platform = {"react-native": self.react_native, "svelte": self.svelte, "browser": self.browser}
        first = [path for name, path in by_platform.items() if name in conditions and isinstance(path, str)]
        usual = [self.main, self.module] if "require" in conditions else [self.module, self.main]
        return _targets([self.source, *first, *usual, self.svelte, self.types])

    def targets(self, subpath: str, conditions: Collection[str] = (), *, strict: bool = False) -> list[str]:
        """Return the paths for the package or a part of it. If `strict` is set, `exports` hides all that it omits."""
        exported = self.exported_targets(f"./{subpath}" if subpath else ".", conditions)
        if strict and self.exports is not None and (subpath or not exported):
            return exported
        return exported + ([subpath] if subpath else [*self.entry_points(conditions), "index"])

    def subpaths(self) -> list[str]:
        """Return the keys of `exports` that name a part of the package, such as `./part`."""
        return (
            [key for key, to in self.exports.items() if key[:2] == "./" and to]
            if isinstance(self.exports, dict)
            else []
        )

    def exported_targets(self, subpath: str, conditions: Collection[str] = ()) -> list[str]:
        """Return the paths that `exports` gives for `.` or `./part`, best first."""
        has_subpaths = isinstance(self.exports, dict) and any(key.startswith(".") for key in self.exports)
        return mapped_targets(self.exports if has_subpaths else {".": self.exports}, subpath, conditions)


class Packages:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._folders = {dirname(path) for path in project.paths if basename(path) == _MANIFEST}
        self.manifest = cache(self._read)
        self._pnpm_globs = cache(self._read_pnpm_globs)

    def is_package(self, folder: str) -> bool:
        return folder in self._folders

    def around(self, path: str) -> Iterator[str]:
        """Yield the folders of the packages that contain the file, nearest first."""
        return (folder for folder in folders_above(path) if folder in self._folders)

    def declares(self, importer: str, name: str) -> bool:
        return any(self.manifest(folder).version_of(name) for folder in self.around(importer))

    def installed_name(self, importer: str, name: str) -> str:
        """Return the package that is installed under a name, which differs for a version such as `npm:other@1`."""
        versions = (self.manifest(folder).version_of(name) for folder in self.around(importer))
        aliased = _ALIASED_VERSION.fullmatch(next(filter(None, versions), ""))
        return aliased[1] if aliased else name

    def find(self, importer: str, name: str) -> str | None:
        """Return the folder of the package that the importer means by the name, if it is in the repository."""
        installed = self.installed_name(importer, name)
        candidates = self._by_name.get(installed, []) if name else []
        for folder in folders_above(importer):
            version = self.manifest(folder).version_of(name)
            if (linked := _LINKED_VERSION.fullmatch(version)) and within(folder, linked[1]) in self._folders:
                return within(folder, linked[1])
            is_own_release = folder in candidates and version[:1] in tuple("^~0123456789")
            if is_own_release or (version.startswith("npm:") and installed != name):
                return None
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
        if globs := self._pnpm_globs(folder):
            return _is_member(folder, globs, candidate)
        if any(join(folder, file) in self._project.paths for file in _MONOREPO_FILES):
            return folder in folders_above(candidate) and not is_foreign(candidate.removeprefix(folder))
        globs = manifest.workspaces if isinstance(manifest.workspaces, list) else manifest.workspaces.packages
        return _is_member(folder, globs, candidate)

    def _read_pnpm_globs(self, folder: str) -> list[str]:
        path = join(folder, _PNPM_WORKSPACE)
        return (
            self._project.read_manifest(path, _load_yaml, _Workspaces).packages if path in self._project.paths else []
        )


def split_package_name(specifier: str) -> tuple[str, str]:
    """Split a specifier such as `@scope/name/a/b` into the package `@scope/name` and the subpath `a/b`."""
    segments = specifier.split("/")
    count = 2 if specifier.startswith("@") else 1
    return "/".join(segments[:count]), "/".join(segments[count:])


def mapped_targets(mapping: dict[str, Any], key: str, conditions: Collection[str] = ()) -> list[str]:
    """Look a key up in `exports` or `imports`, and return the paths that it maps to."""
    match = match_pattern(key, mapping)
    return [] if match is None else [each.replace("*", match[1]) for each in _targets(mapping[match[0]], conditions)]


def _targets(value: object, conditions: Collection[str] = ()) -> list[str]:
    """Return the paths in the order written, but with those of other conditions and then type declarations last.

    The other conditions are kept because they may name the source of a built file. Without `conditions`, all hold.
    """
    found: list[tuple[bool, bool, str]] = []
    pending = [(value, True)]
    while pending:
        value, holds = pending.pop()
        if isinstance(value, str):
            found.append((".d." in value, not holds, value))
        elif isinstance(value, list):
            pending += [(each, holds) for each in reversed(value) if each is not None]
        elif isinstance(value, dict):
            pending += [(value[key], holds and (not conditions or key in conditions)) for key in reversed(value)]
        elif holds and conditions and all(is_other for _, is_other, _ in found):
            return []  # A target of `null` hides the path.
    return [target for *_, target in sorted(found, key=lambda each: each[:2])]


def _load_yaml(text: str) -> object:
    import yaml  # It is slow to load, and extraction workers do not need it.

    try:
        return yaml.load(text, yaml.BaseLoader) or {}
    except yaml.YAMLError as error:
        raise ValueError("it is not valid YAML") from error


def _is_member(folder: str, globs: list[str], candidate: str) -> bool:
    matching = [glob for glob in globs if _glob_matches(within(folder, glob.removeprefix("!")), candidate)]
    return bool(matching) and not any(glob.startswith("!") for glob in matching)


def _glob_matches(glob: str, folder: str) -> bool:
    if "**" in glob:
        return fnmatchcase(folder, glob) or fnmatchcase(folder, glob.replace("**/", ""))
    return fnmatchcase(folder, glob) and glob.count("/") == folder.count("/")
