"""Finds the source roots, which are the folders where a repository's absolute Python imports start."""

from collections import defaultdict
from collections.abc import Iterator
from posixpath import basename, dirname, join
from typing import Any

from msgspec import Struct

from coresample.extract.languages.resolution import Project, folders_above, is_foreign, within
from coresample.support.toml import parse_toml

_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")


class _Pyproject(Struct):
    tool: dict[str, Any] = {}


class Layout:
    def __init__(self, project: Project, sources: list[str]) -> None:
        self._project = project
        self._folders = {folder for path in sources for folder in folders_above(path)}
        self._regular_packages = {dirname(path) for path in sources if basename(path).startswith("__init__.")}
        self._roots_by_project = {folder: self._roots_of(folder) for folder in self._project_folders()}
        self._shared_roots = [
            root for folder, roots in self._roots_by_project.items() if not is_foreign(folder) for root in roots
        ]
        self._packages = self._regular_packages | set(self._namespace_packages(sources))
        self._package_homes: dict[str, list[str]] = defaultdict(list)
        for package in sorted(self._regular_packages):
            if package and not is_foreign(package) and self._packages.isdisjoint(folders_above(package)):
                self._package_homes[basename(package)].append(dirname(package))

    def own_roots(self, importer: str) -> list[str]:
        """Return the source roots of the projects that contain the file, nearest first."""
        return [root for folder in folders_above(importer) for root in self._roots_by_project.get(folder, ())]

    def roots(self, importer: str, top_name: str) -> list[str]:
        """Return the folders to search for an import, best first.

        Those around the file come first, then the roots of other projects, and last the only folder that has a package
        of that name.
        """
        nearby = []
        for folder in folders_above(importer):
            if folder not in self._packages:
                nearby.append(folder)
            nearby += self._roots_by_project.get(folder, ())
        homes = self._package_homes.get(top_name, [])
        return [*nearby, *self._shared_roots, *(homes if len(homes) == 1 else ())]

    def _project_folders(self) -> list[str]:
        marked = {dirname(path) for path in self._project.paths if basename(path) in _PROJECT_FILES}
        inside_packages = {folder for folder in self._regular_packages if dirname(folder) in self._regular_packages}
        with_src = {dirname(folder) for folder in self._folders - self._regular_packages if basename(folder) == "src"}
        return sorted({""} | ((marked | with_src) & self._folders) - inside_packages)

    def _roots_of(self, folder: str) -> list[str]:
        tool = self._project.read_manifest(join(folder, "pyproject.toml"), parse_toml, _Pyproject).tool
        declared = [
            *_strings_at(tool, "setuptools", "packages", "find", "where"),
            *_strings_at(tool, "setuptools", "package-dir", ""),
            *_strings_at(tool, "poetry", "packages", "from"),
            *map(dirname, _strings_at(tool, "hatch", "build", "targets", "wheel", "packages")),
            *_strings_at(tool, "maturin", "python-source"),
            *_strings_at(tool, "pytest", "ini_options", "pythonpath"),
            *_strings_at(tool, "pytest", "pythonpath"),
        ]
        roots = dict.fromkeys(within(folder, root) for root in (*declared, "src", "."))
        return [root for root in roots if root in self._folders]

    def _namespace_packages(self, sources: list[str]) -> Iterator[str]:
        """Yield the folders that some import names, even without `__init__.py`.

        Their files are modules and not scripts.
        """
        specifiers = {written.specifier for path in sources for written in self._project.facts[path].imports}
        for specifier in specifiers:
            for folder in self._shared_roots:
                for name in specifier.split("."):
                    folder = join(folder, name)
                    if not name or folder not in self._folders:
                        break
                    yield folder


def _strings_at(value: object, *keys: str) -> list[str]:
    """Return the strings under a path of keys, descending into any lists on the way."""
    if isinstance(value, list):
        return [string for item in value for string in _strings_at(item, *keys)]
    if isinstance(value, dict) and keys:
        return _strings_at(value.get(keys[0]), *keys[1:])
    return [value] if isinstance(value, str) and not keys else []
