"""Sets aside the packages and folders in which we cannot tell what is used, and says why."""

import re
from collections import defaultdict
from collections.abc import Iterator
from posixpath import dirname, join

from coresample.resolve.unused.graph import UseGraph, file_unit
from coresample.resolve.unused.javascript.conventions import FOLDER_LOADERS, UNKNOWN_FRAMEWORKS
from coresample.resolve.unused.javascript.manifests import offered_files
from coresample.resolve.unused.javascript.naming import Naming
from coresample.resolve.unused.javascript.sources import MANIFEST, Sources
from coresample.support.reachable import reachable
from query_core.support.ids import file_id, shown_path

_ADVICE = "`entry_points` in the config can name the entry points."
_FEWEST_TO_DOUBT = 10
_OWN_FOLDER = re.compile(r"""\(\s*__dirname\s*[,)]\s*(?!["'`])|__dirname,\s*\w|["'`]\./["'`$]""")


def add_gaps(graph: UseGraph, sources: Sources, naming: Naming) -> set[str]:
    """Return the packages of which nothing is judged."""
    skipped: dict[str | None, str] = {}
    for path, line in _computed_loads(sources):
        why = (
            f"{_shown(path)}{f':{line}' if line else ''} loads modules by a computed name, so any of these may be used."
        )
        if loaded := _loadable(sources, naming, path):
            graph.skip(loaded, why)
        elif sources.is_product(path) or sources.files[path].role == "entry":
            if _is_bundled(sources, path):
                graph.skip(sources.index.starting_with(f"{dirname(path)}/"), why)
            else:
                skipped.setdefault(sources.package_of(path), why)
    reached = _reached_files(graph)
    for package, paths in sources.by_package.items():
        unknown = _why_unknown(graph, sources, package, reached)
        if why := skipped.get(package) or (unknown and f"{unknown} {_ADVICE}"):
            skipped[package] = why
            graph.skip(paths, why)
    return {package for package in skipped if package is not None}


def _is_bundled(sources: Sources, path: str) -> bool:
    """A bundle holds only what is imported, and at most the folder of a computed import."""
    package, workspace = sources.package_of(path), sources.workspace
    if package is None or dirname(path) == package or not workspace.importer(path).is_bundled:
        return False
    return bool(workspace.apps.holding(path) or workspace.tools.of_folder(package).bundles_for_browser)


def _shown(path: str) -> str:
    return shown_path(file_id(path))


def _computed_loads(sources: Sources) -> Iterator[tuple[str, int]]:
    for path, module in sources.modules.items():
        if sources.files[path].role in ("generated", "example", "template", "fixture"):
            continue
        code = sources.code[path]
        loaders = (each.start_line for each in code.imports if each.specifier in FOLDER_LOADERS)
        is_unknown = path in sources.analysis.links.with_unknown_globs
        globs = (
            each.start_line for each in code.named_files if is_unknown and _may_load_code(each.naming, each.written)
        )
        if line := module.computed_line or next(loaders, 0) or next(globs, 0):
            yield path, line
        elif "commandDir" in module.strings or ("yargs" in str(code.imports) and "commandDir(" in sources.text(path)):
            yield path, 0


def _may_load_code(naming: str, patterns: list[str]) -> bool:
    """A relative glob that matches nothing loads nothing."""
    is_placed = all(each.lstrip("!").startswith(".") for each in patterns)
    is_data = all(re.search(r"\.(?:json|css|svg|png|jpe?g|mdx?|ya?ml|wasm)$", each) for each in patterns)
    return naming == "glob" and not (patterns and (is_placed or is_data))


def _loadable(sources: Sources, naming: Naming, path: str) -> list[str]:
    """Return the modules of the folders that a loader names. It is empty if it names none."""
    found = list(naming.in_folders(path, sources.modules[path].located.split()))
    folder = dirname(path)
    if not found and folder != sources.package_of(path) and _OWN_FOLDER.search(sources.text(path)):
        found = list(sources.index.starting_with(f"{folder}/"))
    return found or list(
        naming.in_folders(path, (each for each in sources.modules[path].strings.split() if "/" in each))
    )


def _reached_files(graph: UseGraph) -> set[str]:
    leads_to: dict[str, set[str]] = defaultdict(set)
    for user, used in graph.uses.items():
        leads_to[user.path].update(unit.path for unit in used)
    starts = {unit.path for unit in (*graph.entry_points, *graph.kept, *graph.tests)} | graph.gaps.keys()
    return reachable(starts, leads_to.__getitem__)


def _why_unknown(graph: UseGraph, sources: Sources, package: str | None, reached: set[str]) -> str:
    """Whoever names entry points in the config is taken to have named all that we lack."""
    paths = [path for path in sources.by_package[package] if sources.is_product(path)]
    if not paths or not graph.configured_files.isdisjoint(paths):
        return ""
    if package is None:
        return "No package.json lies above them, so their entry points are not known."
    manifest, written = _shown(join(package, MANIFEST)), sources.workspace.packages.manifest(package)
    if framework := next(filter(None, map(UNKNOWN_FRAMEWORKS.get, written.dependency_names())), ""):
        return f"{manifest} uses {framework}, whose entry points we do not know."
    if _publishes_untraced(sources, package):
        return f"We cannot find the sources of all that {manifest} publishes."
    has_start = any(file_unit(path) in graph.entry_points for path in _possible_starts(sources, package))
    unreached = sum(path not in reached for path in paths)
    if not has_start and (written.private is not True or unreached == len(paths)):
        return f"We know no entry point of {manifest}."
    if unreached >= _FEWEST_TO_DOUBT and 2 * unreached > len(paths):
        return f"The entry points that we know reach under half of the files of {manifest}, so some are missing."
    return ""


def _possible_starts(sources: Sources, package: str) -> Iterator[str]:
    """A config or a script is an entry point, but does not show that we know the product's."""
    for path in sources.by_package[package]:
        if path not in sources.configs_set and sources.files[path].role not in ("script", "config"):
            yield path


def _publishes_untraced(sources: Sources, package: str) -> bool:
    """An application often keeps the `main` that `npm init` wrote, and has no such file."""
    offered, manifest = offered_files(sources, package), sources.manifest(package)
    untraced = any(each.startswith(".") or each == "bin" or not offered.files for each in offered.untraced)
    scripts = manifest.get("scripts")
    is_run = isinstance(scripts, dict) and "start" in scripts and manifest.keys().isdisjoint(("exports", "files"))
    return untraced and sources.is_published(package) and not is_run
