"""Finds JavaScript's test files, the runner of each, and the configs and setup files that this loads.

A runner's config is code, which is never run here. So a test file is known by its name or by what it declares, and any
file that a config mentions counts as a setup file.
"""

import json
import re
from functools import cache, cached_property
from posixpath import basename, join
from typing import Any, NamedTuple

from pathspec import GitIgnoreSpec

from coresample.extract.languages.resolution import folders_above
from coresample.resolve.suites.suite import Member, Suite
from coresample.resolve.suites.tree import SourceTree

_RUNNERS_BY_IMPORT = {
    "npm:vitest": "vitest",
    "npm:@jest/globals": "jest",
    "npm:ava": "ava",
    "npm:@playwright/test": "playwright",
    "node:test": "node",
    "npm:mocha": "mocha",
}
_RUNNERS_BY_WORD = {"vitest": "vitest", "jest": "jest", "react-scripts": "jest", "ava": "ava", "mocha": "mocha"}
_TEST_NAME = re.compile(r"[./](test|spec)(-d)?\.[cm]?[jt]sx?$")
_DEFAULT_PLACES = {
    "jest": re.compile(r"/__tests__/"),
    "mocha": re.compile(r"^/test/[^/]+$"),
    "ava": re.compile(r"^(?!.*/(helpers?|fixtures?|_(?!_tests__/)[^/]*)(/|$)).*/(tests?/|__tests__/|test-[^/]*$)"),
}
_CONFIG = re.compile(
    r"(vitest|vite|jest|ava|playwright|babel)[.-].*(config|workspace|setup)|\.(mocha|babel)rc|setupTests"
)
_DEPENDENCIES = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_WORD = re.compile(r"[\w@<>./-]+")


class _Package(NamedTuple):
    runner: str
    """The runner that the folder's manifest or configs name, if they name one."""
    setup: list[str]
    dependencies: set[str]
    ava_files: GitIgnoreSpec | None
    has_manifest: bool


class JavaScriptSuites:
    def __init__(self, tree: SourceTree) -> None:
        self._tree = tree
        self._package = cache(self._read_package)

    def member(self, path: str) -> Member | None:
        if re.search(r"\.(d|bench)\.[cm]?[jt]sx?$|(^|/)node_modules/", path):
            return None
        packages = {folder: self._package(folder) for folder in folders_above(path)}
        runner = self._imported_runner(path) or next((each.runner for each in packages.values() if each.runner), "")
        root = next((folder for folder, each in packages.items() if each.runner == runner), None) if runner else None
        if root is None:
            root = next((folder for folder, each in packages.items() if each.has_manifest), "")
        if not self._is_test(path, runner, root):
            return None
        setup = [file for package in packages.values() for file in package.setup if file != path]
        return Member(
            Suite(runner or "javascript", root),
            setup + self._mocks if runner in ("jest", "vitest") else setup,
            runs_anything=runner == "playwright",
            obstacle="" if runner else "their runner is not known",
        )

    def is_declared(self, path: str, package: str) -> bool:
        """Return whether a manifest above a file lists a package. If none does, the name may be a bundler's alias."""
        names = {package, f"@types/{package}"}
        return any(not names.isdisjoint(self._package(folder).dependencies) for folder in folders_above(path))

    def _imported_runner(self, path: str) -> str:
        imported = self._tree.imported.get(path, ())
        return next((runner for name, runner in _RUNNERS_BY_IMPORT.items() if name in imported), "")

    def _is_test(self, path: str, runner: str, root: str) -> bool:
        relative = "/" + path.removeprefix(root).lstrip("/")
        if runner == "ava":  # It refuses a file that its own patterns do not match.
            listed = self._package(root).ava_files
            if listed is not None:
                return listed.match_file(relative[1:]) and not basename(path).startswith("_")
        elif self._declares_tests(path):
            return True
        if _TEST_NAME.search(relative) or (runner in _DEFAULT_PLACES and _DEFAULT_PLACES[runner].search(relative)):
            return True
        if runner == "ava":
            return self._declares_tests(path)
        is_test_code = path in self._tree.files and self._tree.files[path].role == "test"
        return is_test_code and any(map(self._declares_tests, self._tree.imported.get(path, ())))

    def _declares_tests(self, path: str) -> bool:
        loading = self._tree.loading(path)
        return loading is not None and loading.declares_tests

    @cached_property
    def _mocks(self) -> list[str]:
        return [path for path in self._tree.files if "/__mocks__/" in f"/{path}"]

    def _read_package(self, folder: str) -> _Package:
        manifest = _parsed(self._tree.text(join(folder, "package.json")))
        configs = [path for path in self._tree.by_folder.get(folder, ()) if _CONFIG.match(basename(path))]
        scripts = _table(manifest, "scripts")
        dependencies = {name for key in _DEPENDENCIES for name in _table(manifest, key)}
        words = _WORD.findall(str(scripts.get("test", "")))
        words += [re.split(r"[.-]|rc", basename(path).lstrip("."))[0] for path in configs]
        words += [word for word in _RUNNERS_BY_WORD if word in manifest or word in dependencies]
        commands = [str(each) for each in scripts.values() if re.search(r"vitest|jest|\bava\b|mocha|--test", str(each))]
        texts = [*commands, *(json.dumps(manifest.get(key, "")) for key in ("jest", "ava", "mocha"))]
        texts += [self._tree.text(path) or "" for path in configs if not self._tree.loading(path)]
        origin = join(folder, "package.json")
        named = [path for text in texts for word in _WORD.findall(text) for path in self._tree.mentioned(origin, word)]
        return _Package(
            runner=next((_RUNNERS_BY_WORD[word] for word in words if word in _RUNNERS_BY_WORD), ""),
            setup=[*configs, *(path for path in named if not _TEST_NAME.search(path))],
            dependencies=dependencies,
            ava_files=_globs(_table(manifest, "ava").get("files")),
            has_manifest=origin in self._tree.files,
        )


def _parsed(text: str | None) -> dict[str, Any]:
    try:
        found = json.loads((text or "{}").removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) else {}


def _table(manifest: dict[str, Any], key: str) -> dict[str, Any]:
    found = manifest.get(key)
    return found if isinstance(found, dict) else {}


def _globs(listed: object) -> GitIgnoreSpec | None:
    """Return None if there is no list, or if it has syntax that gitignore's lacks."""
    if not isinstance(listed, list) or any(not isinstance(each, str) or re.search(r"[{(\\]", each) for each in listed):
        return None
    try:
        return GitIgnoreSpec.from_lines(re.sub(r"^(!?)(\./)?", r"\1/", each) for each in listed)
    except ValueError:
        return None
