"""Finds each file's crate and module, from `Cargo.toml` and the `mod` declarations."""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from posixpath import basename, dirname
from typing import Any

from msgspec import Struct

from coresample.extract.languages.facts import scoped as op
from coresample.extract.languages.facts.scoped import Import, Names
from coresample.extract.languages.resolution import Project, folders_above, within
from coresample.extract.languages.scoped.layout import Destination, Home, Layout
from coresample.support.reachable import reachable
from coresample.support.toml import parse_toml

_STANDARD = ("std", "core", "alloc", "proc_macro", "test")
_ROOT = re.compile(r"(^|/)(lib|main|build)\.rs$|(^|/)(bin|tests|examples|benches)/[^/]+\.rs$", re.IGNORECASE)


class _Target(Struct):
    name: str = ""
    path: str = ""


class _Needs(Struct, rename="kebab"):
    dependencies: dict[str, Any] = {}
    dev_dependencies: dict[str, Any] = {}
    build_dependencies: dict[str, Any] = {}


class _Manifest(_Needs):
    package: _Target | None = None
    lib: _Target | None = None
    bin: list[_Target] = []
    test: list[_Target] = []
    example: list[_Target] = []
    bench: list[_Target] = []
    target: dict[str, _Needs] = {}
    workspace: _Needs | None = None
    patch: dict[str, dict[str, Any]] = {}


class Crates(Layout):
    def __init__(self, project: Project, files: Mapping[str, Names]) -> None:
        super().__init__(project, files)
        self._packages = {
            dirname(path): project.read_manifest(path, parse_toml, _Manifest) for path in self.manifests("/Cargo.toml")
        }
        self._libraries = {
            folder: path
            for folder, manifest in self._packages.items()
            if (path := within(folder, (manifest.lib and manifest.lib.path) or "src/lib.rs")) in files
        }
        self._crates = {folder: dict(self._crates_of(folder)) for folder in self._packages}
        named = [
            within(folder, each.path)
            for folder, manifest in self._packages.items()
            for each in (*manifest.bin, *manifest.test, *manifest.example, *manifest.bench)
        ]
        self._package_of = {
            path: next(filter(self._packages.__contains__, folders_above(path)), None) for path in files
        }
        self._homes: dict[str, Home] = {}
        self._modules: dict[tuple[str, int], tuple[str, ...]] = {}
        self._roots = [*self._libraries.values(), *filter(files.__contains__, named), *filter(_ROOT.search, files)]
        self._by_folder: dict[str, list[str]] = {}
        for path in files:
            self._by_folder.setdefault(dirname(path), []).append(path)
        for root in [*self._roots, *files]:
            if root not in self._homes:
                self._walk(root)
        self._all_homes = set(self._homes.values())

    def home(self, path: str) -> Home:
        return self._homes[path]

    def package_of(self, path: str) -> str | None:
        return self._package_of[path]

    def only_for_tests(self) -> set[str]:
        """Return the files that are compiled only through a `mod` which is compiled only for tests."""

        def modules(path: str) -> Iterator[str]:
            for written in self.files[path].imports:
                if not written.for_tests:
                    yield from self._modules.get((path, id(written)), ())

        declared = {child for children in self._modules.values() for child in children}
        roots = [*self._roots, *(path for path in self.files if path not in declared)]
        return declared - reachable([""], lambda path: modules(path) if path else roots)

    def library_name(self, root: str) -> str:
        """Return the name of the library crate that starts in a file, or the empty string if it is no library."""
        for folder, path in self._libraries.items():
            if path == root and (package := (manifest := self._packages[folder]).package):
                return ((manifest.lib and manifest.lib.name) or package.name).replace("-", "_")
        has_manifest = any(folder in self._packages for folder in folders_above(root))
        is_program = _ROOT.search(root) and not root.endswith("lib.rs")
        return (
            ""
            if has_manifest or is_program
            else root.removesuffix(".rs").removesuffix("src/lib").rstrip("/") or "crate"
        )

    def root_name(self, path: str, name: str) -> Destination:
        if name == "crate":
            return Destination(namespace=self._homes[path][:1])
        package = self._package_of[path]
        found = None if package is None else self._crates[package].get(name)
        return found or Destination(external=f"rust:{name}" if name in _STANDARD else "")

    def locate(self, path: str, written: Import) -> Destination:
        if written.implied:
            files = self._modules.get((path, id(written)), ())
            return Destination(namespace=self._homes[files[0]] if files else None, variants=files)
        first, _, rest = written.specifier.partition("::")
        found = self.root_name(path, first)
        if found.external or (found.namespace and not rest):
            return found
        has_manifest = any(folder in self._crates for folder in folders_above(path))
        is_ours = has_manifest or found.namespace or first in ("self", "super")
        return Destination(external="" if is_ours or self._has_module(path, first) else f"crates:{first}")

    def _has_module(self, path: str, name: str) -> bool:
        return (*self._homes[path], name) in self._all_homes

    def _crates_of(self, folder: str) -> Iterator[tuple[str, Destination]]:
        manifest = self._packages[folder]
        for needs in (manifest, *manifest.target.values()):
            for name, how in (needs.dependencies | needs.dev_dependencies | needs.build_dependencies).items():
                yield name.replace("-", "_"), self._dependency(folder, name, how)
        if folder in self._libraries and manifest.package:
            own = (manifest.lib and manifest.lib.name) or manifest.package.name
            yield own.replace("-", "_"), Destination(namespace=(f"/{self._libraries[folder]}",))

    def _dependency(self, folder: str, name: str, how: Any) -> Destination:
        around = (each for each in (folder, *folders_above(folder)) if each in self._packages)
        root = next((each for each in around if self._packages[each].workspace), folder)
        if isinstance(how, dict) and how.get("workspace") and (workspace := self._packages[root].workspace):
            folder, how = root, workspace.dependencies.get(name)
        details = how if isinstance(how, dict) else {}
        name = str(details.get("package", name))
        if "path" not in details:
            source = str(details.get("git") or details.get("registry") or "crates-io")
            patch = self._packages[root].patch.get(source, {}).get(name)
            folder, details = root, patch if isinstance(patch, dict) else {}
        if "path" in details and (library := self._libraries.get(within(folder, str(details["path"])))):
            return Destination(namespace=(f"/{library}",))
        return Destination(external=f"crates:{name}")

    def _walk(self, root: str) -> None:
        self._homes[root] = (f"/{root}",)
        pending = deque([(root, dirname(root))])
        while pending:
            path, folder = pending.popleft()
            for written in (each for each in self.files[path].imports if each.implied):
                inline = _inline_modules(self.files[path], written.scope)
                below = within(folder, "/".join([*inline, written.specifier.removeprefix("r#")]))
                children = dict(self._module_files(written, dirname(below if inline else path), below))
                self._modules[path, id(written)] = tuple(children)
                # A module that several test programs declare belongs to the first of them.
                for child in (each for each in children if each not in self._homes):
                    self._homes[child] = (*self._homes[path], *inline, written.specifier)
                    pending.append((child, children[child]))
            if self._calls_automod(path):
                for child in (each for each in self._by_folder.get(folder, ()) if each not in self._homes):
                    self._homes[child] = (*self._homes[path], basename(child).removesuffix(".rs"))
                    pending.append((child, child.removesuffix(".rs")))

    def _calls_automod(self, path: str) -> bool:
        """Return whether the file has `automod::dir!`, which declares a module for each file of its folder."""
        names = self.files[path]
        return any(call.name == "dir" for call in names.calls) and (op.NAME, 0, "automod") in names.expressions

    def _module_files(self, written: Import, beside: str, below: str) -> Iterator[tuple[str, str]]:
        """Yield each file that a `mod` may load, with the folder of that file's own modules."""
        for chosen in written.paths:
            candidates = [within(beside, chosen)] if chosen else [f"{below}.rs", f"{below}/mod.rs"]
            if child := next(filter(self.files.__contains__, candidates), None):
                yield child, dirname(child) if chosen else below


def _inline_modules(names: Names, scope: int) -> list[str]:
    found = []
    while scope:
        declaration = names.declarations[scope - 1]
        found += [declaration.name] * (declaration.kind == op.NAMESPACE)
        scope = declaration.scope
    return found[::-1]
