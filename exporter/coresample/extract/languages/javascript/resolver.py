"""Finds the file or the package that a JavaScript or TypeScript import names."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from posixpath import dirname, join

from coresample.extract.languages.facts import ImportedName
from coresample.extract.languages.javascript.exports import DEFAULT
from coresample.extract.languages.javascript.files import (
    DECLARATION_SUFFIXES,
    file_candidates,
    index_candidates,
    without_extension,
)
from coresample.extract.languages.javascript.packages import Packages, mapped_targets, split_package_name
from coresample.extract.languages.javascript.tsconfig import TsConfigs
from coresample.extract.languages.resolution import Project, Target, any_file_in, within

_NODE_MODULE_NAMES = """
assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain events fs
http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream
string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib
"""
_NODE_MODULES = frozenset(_NODE_MODULE_NAMES.split())

_SOURCE_FOLDERS = ("src", "source", "lib", "")
_PACKAGE_NAME = re.compile(r"(@[\w.-]+/)?\w[\w.-]*")
_SCHEME = re.compile(r"([a-z][a-z\d+-]*):/*(?:[^/]*@(?=[^/]*\.[a-z]))?(.+)")
_BUNDLER_SUFFIX = re.compile(r"(?<=.)\?.*")


class JavaScriptResolver:
    def __init__(self, project: Project) -> None:
        self._paths = project.paths
        self._packages = Packages(project)
        self._configs = TsConfigs(project, self._packages)
        self._module = cache(self._find_module)

    def resolve(self, importer: str, specifier: str, name: str) -> Target | None:
        module = self._module(dirname(importer), specifier)
        if module is not None and module.id == importer and not specifier.startswith("."):
            # Under a `baseUrl`, `import "uuid"` in uuid.ts still means the installed package.
            module = _external(specifier) or module
        return module and Target(module.id, name, module.external)

    def submodule(self, path: str, name: str) -> str | None:
        return None

    def re_exports(self, path: str, imported: ImportedName) -> bool:
        return imported.re_exported

    def wildcard_takes(self, path: str, name: str) -> bool:
        return name != DEFAULT

    def publisher(self, path: str) -> str | None:
        """Return the folder of the package that publishes a file. A manifest without a name only sets options."""
        around = list(self._packages.around(path))
        return next((folder for folder in around if self._packages.manifest(folder).name), next(iter(around), None))

    def is_private(self, package: str) -> bool:
        return self._packages.manifest(package).private is True

    def entry_points(self, package: str) -> dict[str, str]:
        """Return the source file behind each name that a package's users import, as far as it can be found."""
        manifest = self._packages.manifest(package)
        name = manifest.name or package
        found: dict[str, str] = {}
        for subpath in dict.fromkeys(["", *(key[2:] for key in manifest.subpaths())]):
            candidates = self._package_candidates(package, subpath)
            if "*" in subpath:
                matches = next(filter(None, map(self._matching, candidates)), {})
                found |= {f"{name}/{subpath.replace('*', part)}": path for part, path in matches.items()}
            elif path := self._first(candidates):
                found[f"{name}/{subpath}".rstrip("/")] = path
        targets = [*manifest.exported_targets("."), *manifest.entry_points(), "index.d.ts"]
        types = self._first(within(package, target) for target in targets if target.endswith(DECLARATION_SUFFIXES))
        return found | ({f"{name} (types)": types} if types and types != found.get(name) else {})

    def _matching(self, pattern: str) -> dict[str, str]:
        """Return the files that match a pattern, by the text that its `*` stands for."""
        start, star, end = pattern.partition("*")
        paths = (path for path in self._paths if star and path.startswith(start) and path.endswith(end))
        return {path[len(start) :].removesuffix(end): path for path in paths}

    def _find_module(self, folder: str, specifier: str) -> Target | None:
        specifier = _BUNDLER_SUFFIX.sub("", specifier)
        if specifier.partition("/")[0] in (".", ".."):
            location = within(folder, specifier)
            names_folder = specifier.rpartition("/")[2] in ("", ".", "..")
            path = self._first(self._folder_candidates(location) if names_folder else self._candidates(location))
            return None if path is None else Target(path, "")
        if path := self._first(self._aliased_candidates(folder, specifier)):
            return Target(path, "")
        importer = any_file_in(folder)
        if specifier.startswith("#"):
            return self._private_import(importer, specifier)
        name, subpath = split_package_name(specifier)
        package = None if name in _NODE_MODULES else self._packages.find(importer, name)
        if package is not None:
            path = self._first(self._package_candidates(package, subpath))
            return None if path is None else Target(path, "")
        return None if self._is_own_alias(folder, specifier) else _external(specifier)

    def _first(self, candidates: Iterable[str]) -> str | None:
        return next((path for path in candidates if path in self._paths), None)

    def _candidates(self, location: str) -> Iterator[str]:
        yield from file_candidates(location)
        yield from self._folder_candidates(location)

    def _folder_candidates(self, folder: str) -> Iterator[str]:
        if self._packages.is_package(folder):
            yield from self._target_candidates(folder, self._packages.manifest(folder).entry_points())
        yield from index_candidates(folder)

    def _aliased_candidates(self, folder: str, specifier: str) -> Iterator[str]:
        for settings in self._configs.for_folder(folder):
            if alias := settings.alias(specifier):
                for location in alias[1]:
                    yield from self._candidates(location)
            if settings.base_url is not None:
                yield from self._candidates(within(settings.base_url, specifier))

    def _is_own_alias(self, folder: str, specifier: str) -> bool:
        """Return whether `paths` maps the specifier into the repository.

        A bare `*` and aliases of installed packages do not count.
        """
        aliases = filter(None, (settings.alias(specifier) for settings in self._configs.for_folder(folder)))
        return any(
            pattern != "*" and not any("node_modules" in location for location in locations)
            for pattern, locations in aliases
        )

    def _private_import(self, importer: str, specifier: str) -> Target | None:
        package = next(self._packages.around(importer), "")
        targets = mapped_targets(self._packages.manifest(package).imports, specifier)
        if path := self._first(self._target_candidates(package, [target for target in targets if target[:1] == "."])):
            return Target(path, "")
        return next(filter(None, map(_external, targets)), None)

    def _package_candidates(self, package: str, subpath: str) -> Iterator[str]:
        manifest = self._packages.manifest(package)
        targets = manifest.exported_targets(f"./{subpath}" if subpath else ".")
        targets += [subpath] if subpath else [*manifest.entry_points(), "index"]
        return self._target_candidates(package, targets)

    def _target_candidates(self, package: str, targets: list[str]) -> Iterator[str]:
        """Yield the files that a manifest's targets may refer to.

        Targets are mostly built files that are not in the repository, so their sources are tried too.
        """
        locations = [within(package, target) for target in targets]
        for location in locations:
            for candidate in (location, *self._sources_of(package, without_extension(location))):
                yield from file_candidates(candidate)
                yield from index_candidates(candidate)

    def _sources_of(self, package: str, built: str) -> Iterator[str]:
        for settings in self._configs.for_folder(package):
            if settings.out_dir and settings.root_dir is not None and built.startswith(f"{settings.out_dir}/"):
                yield within(settings.root_dir, built[len(settings.out_dir) + 1 :])
        segments = built.removeprefix(package).strip("/").split("/")
        for source_folder in _SOURCE_FOLDERS:
            # `dist/a`, `a` and `dist/esm/a` may each be built from `src/a`.
            for dropped in (1, 0, 2):
                if segments[dropped:]:
                    yield join(package, source_folder, *segments[dropped:])


def _external(specifier: str) -> Target | None:
    """Return the external package, or None for a name that no package can have, such as `@/a` or `/a`."""
    if scheme := _SCHEME.fullmatch(specifier):
        registry, name = scheme[1], split_package_name(scheme[2])[0]
    else:
        name = split_package_name(specifier)[0]
        registry = "node" if name in _NODE_MODULES else "npm"
        if not _PACKAGE_NAME.fullmatch(name):
            return None
    return Target(f"{registry}:{name}", "", external=True)
