"""Finds where JavaScript starts: at what a manifest offers, at pages, at tests, and wherever a convention says."""

import re
from collections.abc import Iterator
from functools import cache
from posixpath import dirname, join, splitext

from coresample.extract.languages.components.pages import is_page
from coresample.extract.languages.javascript.files import DECLARATION_SUFFIXES
from coresample.extract.languages.resolution import folders_above
from coresample.resolve.unused.graph import UseGraph, export_unit, file_unit
from coresample.resolve.unused.javascript.conventions import CONVENTIONS, Convention
from coresample.resolve.unused.javascript.manifests import offered_files
from coresample.resolve.unused.javascript.modules import whole
from coresample.resolve.unused.javascript.sources import MANIFEST, Sources
from query_core.support.ids import file_id, shown_path

_REASONS_BY_ROLE = {"entry": "it starts with `#!`", "script": "it is a script", "config": "it is a tool's config"}


def add_entry_points(graph: UseGraph, sources: Sources) -> None:
    for package in sources.packages:
        _add_offered(graph, sources, package)
    conventions = _Conventions(sources)
    for path, module in sources.modules.items():
        unit, role = file_unit(path), sources.files[path].role
        # A route may well be called `test` or `benchmarks`.
        if sources.is_test(path) and (role in ("fixture", "story") or not conventions.is_route(path)):
            graph.add_test(unit)
            if path not in sources.imported or role != "test":
                graph.add_test(whole(path))
        elif reason := _REASONS_BY_ROLE.get(role) or conventions.reason(path) or _own_reason(sources, path):
            graph.add_entry_point(unit, reason, with_exports=True)
        elif not sources.is_product(path):
            graph.keep(whole(path))
        elif module.is_ambient or _is_unknowable(sources, path):
            graph.keep(unit)
        else:
            graph.add_candidate(unit)


def _own_reason(sources: Sources, path: str) -> str:
    module = sources.modules[path]
    if is_page(path):
        return "it is a page"
    if path in sources.imported or sources.is_embedded(path) or not sources.is_product(path):
        return ""
    exports = module.exports or any(taking.offered_as for taking in module.takings)
    runs = module.has_effects or any(each.has_effects for each in module.definitions)
    is_program = module.is_program or (runs and not exports)
    return "nothing imports it, and it looks like a program that is started by hand" if is_program else ""


def _is_unknowable(sources: Sources, path: str) -> bool:
    """A script that is no module declares globals, and a decorator may register a class with whatever scans for it."""
    module = sources.modules[path]
    is_classic = not module.is_module and bool(module.definitions) and not sources.is_embedded(path)
    return is_classic or any(each.is_decorated for each in module.definitions)


def _add_offered(graph: UseGraph, sources: Sources, package: str) -> None:
    offered, manifest = offered_files(sources, package), shown_path(file_id(join(package, MANIFEST)))
    for path, key in offered.files.items():
        graph.add_entry_point(file_unit(path), f"`{key}` in {manifest} names it", with_exports=True)
    for path in sources.by_package.get(package, ()):
        if offered.allows_deep_imports and dirname(path) == package:
            graph.keep(whole(path))
        if offered.all_types and not path.endswith(DECLARATION_SUFFIXES):
            _keep_types(graph, sources, path)


def _keep_types(graph: UseGraph, sources: Sources, path: str) -> None:
    """The types of a module's unused code go with it."""
    module = sources.modules[path]
    types = {each.name for each in module.definitions if each.is_type}
    exported = [export_unit(path, each.name) for each in module.exports if each.definition in types]
    graph.uses[file_unit(path)].update(exported)
    if exported and len(exported) == len(module.exports):
        graph.keep(file_unit(path))


class _Conventions:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._holding = cache(self._conventions_of)
        self._configured = {dirname(path) for path in sources.configs if re.search(r"config\.|project\.json$", path)}

    def reason(self, path: str) -> str:
        found = self._matching(path)
        return f"{found.name} loads it by its path" if found else ""

    def is_route(self, path: str) -> bool:
        found = None if re.search(r"\.(?:test|spec|stories)\.|__tests__/", path) else self._matching(path)
        return found is not None and bool(found.packages)

    def _matching(self, path: str) -> Convention | None:
        stem = splitext(path)[0]
        for base, is_source_folder in self._bases(path):
            if not base or stem.startswith(f"{base}/"):
                relative = stem.removeprefix(base).lstrip("/")
                for convention in self._holding(self._sources.package_of(path)):
                    if (convention.holds_in_src or not is_source_folder) and re.fullmatch(convention.paths, relative):
                        return convention
        return None

    def _conventions_of(self, package: str | None) -> list[Convention]:
        declared = set() if package is None else self._sources.declared(package)
        if package is not None:
            apps = map(self._sources.workspace.apps.holding, self._sources.by_package[package])
            declared |= {app.framework.package for app in apps if app}
        return [
            each for each in CONVENTIONS if not each.packages or any(map(re.compile(each.packages).fullmatch, declared))
        ]

    def _bases(self, path: str) -> Iterator[tuple[str, bool]]:
        """Yield the folders from which a convention's pattern may count, and whether each is one for sources."""
        package = self._sources.package_of(path) or ""
        if app := self._sources.workspace.apps.holding(path):
            yield from ((app.root, False), (app.source, app.source != app.root))
        for folder in folders_above(path):
            if folder == package or (folder in self._configured and not folder.endswith("src")):
                yield from ((folder, False), (join(folder, "src"), True))
            if folder == package:
                return
