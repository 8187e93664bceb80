"""Finds where a specifier leads from one kind of importer, by the rules of tsc, Node and the bundlers.

A relative specifier is a path. Any other is tried as an alias, as a path from the site's root, as a key of `imports`
and as a package of the repository. One that matches an alias of the repository and leads to no file is unresolved,
unless a build writes that file or a plugin supplies it.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import chain
from posixpath import dirname, join, splitext

from coresample.extract.languages.javascript.configs.aliases import AliasTable
from coresample.extract.languages.javascript.configs.values import ROOT, absolute, repository_path
from coresample.extract.languages.javascript.files import (
    DECLARATION_SUFFIXES,
    JAVASCRIPT_SUFFIXES,
    file_candidates,
    index_candidates,
    without_extension,
)
from coresample.extract.languages.javascript.packages import mapped_targets, split_package_name
from coresample.extract.languages.javascript.resolving.specifiers import NODE_MODULES, external, is_relative, is_url
from coresample.extract.languages.javascript.resolving.workspace import Importer, Workspace
from coresample.extract.languages.resolution import Target, any_file_in, closest, folders_above, within

_CONDITIONS = ("default", "types", "module", "development", "source", "svelte")
_NATIVE_PACKAGES = ("react-native", "react-native-web", "expo")
_NATIVE_FILE = re.compile(r"\.(native|ios|android)\.\w+$")
_CODE = ("", ".ts", ".tsx", ".mts", ".cts", *JAVASCRIPT_SUFFIXES)


class Lookup:
    def __init__(self, workspace: Workspace, importer: Importer) -> None:
        self._workspace = workspace
        self._packages = workspace.packages
        self._importer = importer
        self._tsconfig = importer.tsconfig
        self._path = any_file_in(importer.folder)
        self._folders = list(folders_above(self._path))
        self._package = next(self._packages.around(self._path), "")
        self._app = workspace.apps.holding(self._path)
        self.find = cache(self._find)

    def aliased_paths(self, specifier: str) -> list[str]:
        """Return the paths that aliases turn a specifier into, whether or not they exist."""
        return _paths_among(self._aliased(specifier) or [])

    def _find(self, specifier: str) -> Target | None:
        if is_url(specifier):
            return external(specifier)
        found = self._relative(specifier) if is_relative(specifier) else self._bare(specifier)
        return found and self._with_browser_file(found, specifier)

    # Paths

    def _relative(self, specifier: str) -> Target | None:
        location = within(self._importer.folder, specifier)
        names_folder = specifier.rpartition("/")[2] in ("", ".", "..")
        found = (self._file(each, names_folder=names_folder) for each in self._in_root_dirs(location))
        return next(filter(None, found), None) or self._supplied(specifier) or self._not_in_repository([location])

    def _in_root_dirs(self, location: str) -> Iterator[str]:
        """Yield a path, and the same path in each other folder of `rootDirs`."""
        yield location
        roots = self._tsconfig.root_dirs if self._tsconfig else []
        if around := [root for root in roots if not root or location.startswith(f"{root}/")]:
            yield from (within(root, location[len(max(around, key=len)) :].lstrip("/")) for root in roots)

    def _file(self, location: str, *, names_folder: bool = False) -> Target | None:
        javascript = self._importer.is_javascript
        if not names_folder and (
            found := self._or_variants(location, file_candidates(location, from_javascript=javascript))
        ):
            return found
        entry_points = self._packages.manifest(location).entry_points(self._conditions)
        candidates = self._workspace.package_files.candidates(location, entry_points)
        return self._or_variants(
            join(location, "index"), chain(candidates, index_candidates(location, from_javascript=javascript))
        )

    def _first_file(self, locations: Iterable[str]) -> Target | None:
        return next(filter(None, map(self._file, locations)), None)

    def _or_variants(self, location: str, candidates: Iterable[str]) -> Target | None:
        """Return the first candidate that exists, with the module's files for particular platforms."""
        plain = next((path for path in candidates if path in self._workspace.paths), None)
        suffixes = tuple(filter(None, self._tsconfig.module_suffixes)) if self._tsconfig else ()
        configured = self._workspace.variants(suffixes).get(without_extension(location), []) if suffixes else []
        usual = self._workspace.variants(()).get(location, [])
        # Outside React Native, `a.web.ts` beside `a.ts` is a module of its own.
        if plain and not self._is_native and not any(map(_NATIVE_FILE.search, usual)):
            usual = []
        only_declares = plain is not None and plain.endswith(DECLARATION_SUFFIXES)
        paths = [*configured, *usual, plain] if only_declares else [*configured, plain, *usual]
        found = list(dict.fromkeys(filter(None, paths)))
        return Target(found[0], "", variants=tuple(found[1:])) if found else None

    def _with_browser_file(self, found: Target, specifier: str) -> Target:
        """Add the file that a package's `browser` field puts in the target's place."""
        package = self._package if found.external else next(self._packages.around(found.id), "")
        replacements = self._packages.manifest(package).browser
        if not isinstance(replacements, dict) or (package != self._package and "browser" not in self._conditions):
            return found
        for name, replacement in replacements.items():
            replaced = self._file(within(package, name)) if "." in name else None
            if isinstance(replacement, str) and (replaced.id == found.id if replaced else name == specifier):
                other = self._file(within(package, replacement))
                return found._replace(variants=(*found.variants, other.id)) if other and other.id != found.id else found
        return found

    def _not_in_repository(self, locations: Iterable[str]) -> Target | None:
        """Return the installed package or the generated file that one of the missing paths names."""
        for location in locations:
            if "/node_modules/" in f"/{location}":
                return external(location.rpartition("node_modules/")[2].removeprefix("@types/"))
            if generated := self._workspace.generated.holding(location):
                return Target(f"generated:{generated}", "", external=True)
        return None

    def _supplied(self, specifier: str) -> Target | None:
        supplier = self._workspace.generated.supplier(self._path, specifier, self._app)
        return Target(supplier, "", external=True) if supplier else None

    def _from_root(self, specifier: str) -> Target | None:
        locations = [within(root, specifier.lstrip("/")) for root in self._site_roots()]
        return self._first_file(locations) or self._supplied(specifier) or self._not_in_repository(locations[:1])

    def _site_roots(self) -> Iterator[str]:
        """Yield the folders that may be served as `/`: those of the framework or of Vite, or else those with a page."""
        folders = self._folders[: self._folders.index(self._package) + 1]
        served = next(filter(None, (self._workspace.tools.of_folder(folder).served for folder in folders)), [])
        if self._app:
            served = [(self._app.root, self._app.folders["public"]), (self._app.source, self._app.source)]
        if any(root in self._folders for root, _ in served):
            yield from chain.from_iterable(pair for pair in served if pair[0] in self._folders)
            return
        for folder in folders:
            if self._importer.is_page or folder == self._package or join(folder, "index.html") in self._workspace.paths:
                yield from (folder, join(folder, "public"))

    # Aliases

    def _bare(self, specifier: str) -> Target | None:
        if self._importer.is_page and (beside := within(self._importer.folder, specifier)) in self._workspace.paths:
            return Target(beside, "")
        aliased = self._aliased(specifier)
        if found := next(filter(None, map(self._replacement, aliased or ())), None):
            return found
        if specifier.startswith("/"):
            return self._from_root(specifier)
        if aliased is None and (
            found := self._first_file(within(each, specifier) for each in self._base_folders(specifier))
        ):
            return found
        name, subpath = split_package_name(specifier)
        if name not in NODE_MODULES and (package := self._packages.find(self._path, name)) is not None:
            return self._in_package(package, subpath)
        if self._is_installed(specifier):
            return self._supplied(specifier) or self._external(specifier)
        if found := self._private_import(specifier) or self._supplied(specifier):
            return found
        return self._undeclared(specifier, aliased)

    def _undeclared(self, specifier: str, aliased: list[str] | None) -> Target | None:
        """Resolve a name that no manifest lists. The aliases of test runners and outer packages are tried only now."""
        if aliased is None:
            matches = (self._by_tables(self._other_tables(folder), specifier) for folder in self._folders)
            aliased = next((match for match in matches if match is not None), None)
            if found := next(filter(None, map(self._replacement, aliased or ())), None):
                return found
        if aliased is not None:
            return self._not_in_repository(_paths_among(aliased))
        if found := external(specifier):
            return found
        is_ambient = self._workspace.generated.is_declared(self._path, specifier)
        return Target(f"virtual:{specifier.lstrip('#').partition('#')[0]}", "", external=True) if is_ambient else None

    def _aliased(self, specifier: str) -> list[str] | None:
        """Return what the nearest config that has an alias for the specifier replaces it with."""
        own = True
        for folder in self._folders:
            if (found := self._by_tsconfig(specifier, folder)) is not None:
                return found
            if own and (self._importer.is_bundled or not self._is_installed(specifier)):
                tables = [table for table in self._workspace.tools.of_folder(folder).tables if not table.for_tests]
                if (found := self._by_tables(tables, specifier)) is not None:
                    return found
            if self._app and self._app.root == folder and (paths := self._workspace.apps.aliased(self._app, specifier)):
                return list(map(absolute, paths))
            own = own and not self._packages.manifest(folder).name
        return None

    def _by_tsconfig(self, specifier: str, folder: str) -> list[str] | None:
        """A config that is not above the file counts as the nearest. `*` counts only where it finds a file."""
        settings = self._tsconfig
        if settings is None or (settings.folder != folder and settings.folder in self._folders):
            return None
        pattern, locations = settings.alias(specifier) or ("*", [])
        if pattern == "*":
            return [absolute(each) for each in locations if self._file(each)] or None
        return list(map(absolute, locations))

    def _by_tables(self, tables: Iterable[AliasTable], specifier: str) -> list[str] | None:
        """Several configs of a folder may define one alias. The one that leads nearest to the importer comes first."""
        matches = [found for table in tables if (found := table.apply(specifier)) is not None]
        if not matches:
            return None
        nearest = closest(absolute(self._path), matches, lambda found: dirname(found[0]) if found else "")
        return list(dict.fromkeys(chain(*nearest, *matches)))

    def _other_tables(self, folder: str) -> Iterator[AliasTable]:
        yield from self._workspace.tools.of_folder(folder).tables
        if self._app and self._app.root == folder:
            apps = self._workspace.apps
            for app in [*apps.layers(self._app)[1:], *apps.hosts(self._app)]:
                yield from self._workspace.tools.of_folder(app.root).tables

    def _replacement(self, replacement: str) -> Target | None:
        """Resolve what an alias gives, which is an absolute path, a path from the site's root or another specifier."""
        if replacement.startswith(ROOT):
            location = repository_path(replacement, "")
            if location is None:
                return None
            is_installed = "/node_modules/" in replacement
            return self._file(location) or (self._not_in_repository([location]) if is_installed else None)
        if replacement.startswith("/") and not is_url(replacement):
            return self._from_root(replacement)
        if self._app and (paths := self._workspace.apps.aliased(self._app, replacement)):
            return self._first_file(paths)
        if self._is_installed(replacement):
            return self._as_package(replacement)
        is_own = within(self._package, replacement.partition("/")[0]) in self._workspace.generated.code_folders
        return self._file(within(self._package, replacement)) or (None if is_own else self._as_package(replacement))

    def _base_folders(self, specifier: str) -> Iterator[str]:
        if self._tsconfig and self._tsconfig.base_url is not None:
            yield self._tsconfig.base_url
        if not self._is_installed(specifier):
            yield from self._workspace.tools.of_folder(self._package).search_folders

    # Packages

    def _is_installed(self, specifier: str) -> bool:
        name = split_package_name(specifier)[0]
        return name in NODE_MODULES or name.startswith("node:") or self._packages.declares(self._path, name)

    def _external(self, specifier: str) -> Target | None:
        name = split_package_name(specifier)[0]
        installed = self._packages.installed_name(self._path, name)
        return external(specifier if installed == name or name in NODE_MODULES else f"npm:{installed}")

    def _as_package(self, specifier: str) -> Target | None:
        name, subpath = split_package_name(specifier)
        package = None if name in NODE_MODULES else self._packages.find(self._path, name)
        return self._external(specifier) if package is None else self._in_package(package, subpath)

    def _private_import(self, specifier: str) -> Target | None:
        targets = mapped_targets(self._packages.manifest(self._package).imports, specifier, self._conditions)
        found = (self._source(self._package, each) if each[:1] == "." else self._as_package(each) for each in targets)
        locations = (within(self._package, each) for each in targets if each[:1] == ".")
        return next(filter(None, found), None) or self._not_in_repository(locations)

    def _in_package(self, package: str, subpath: str) -> Target | None:
        is_lenient = self._is_native or bool(self._tsconfig and self._tsconfig.ignores_exports)
        targets = self._packages.manifest(package).targets(subpath, self._conditions, strict=not is_lenient)
        if found := next(filter(None, (self._source(package, target) for target in targets)), None):
            return found
        # Code in the package's output folder has a source that was not found, so it stays unresolved.
        generated = self._not_in_repository(within(package, target) for target in targets[:1])
        is_output = generated and dirname(generated.id.partition(":")[2]) == package
        return None if is_output and splitext(targets[0])[1] in _CODE else generated

    def _source(self, package: str, target: str) -> Target | None:
        files, javascript = self._workspace.package_files, self._importer.is_javascript
        return self._or_variants(
            within(package, target), files.candidates(package, [target], from_javascript=javascript)
        )

    @cached_property
    def _is_native(self) -> bool:
        return any(self._packages.declares(self._path, name) for name in _NATIVE_PACKAGES)

    @cached_property
    def _conditions(self) -> frozenset[str]:
        """The conditions of `exports` and `imports` that hold for the importer."""
        importer, manifest = self._importer, self._packages.manifest(self._package)
        in_browser = importer.is_page or self._workspace.tools.of_folder(self._package).bundles_for_browser
        platform = "browser" if in_browser and importer.is_bundled and not importer.is_test else "node"
        if importer.is_bundled and (manifest.version_of("react-native") or manifest.version_of("expo")):
            platform = "react-native"
        custom = self._tsconfig.custom_conditions if self._tsconfig else []
        return frozenset((*_CONDITIONS, *custom, platform, "require" if importer.requires else "import"))


def _paths_among(replacements: list[str]) -> list[str]:
    return list(filter(None, (repository_path(each, "") for each in replacements if each.startswith(ROOT))))
