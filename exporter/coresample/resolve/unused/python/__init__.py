"""Describes Python code to the graph of uses.

An import or a bare name leads to one declaration. A name after a dot, in a string or in a template may mean any
declaration of that name, so it keeps all of them alive (`by_name.py`). Resolved calls are not needed: they could only
narrow that, and value flow misses too many for their absence to prove anything.
"""

from coresample.resolve.analysis import Analysis
from coresample.resolve.unused.finder import Finder
from coresample.resolve.unused.graph import NOT_PARSED, Unit, UseGraph
from coresample.resolve.unused.python.candidates import Candidates
from coresample.resolve.unused.python.classes import Classes
from coresample.resolve.unused.python.dependencies import add_dependencies
from coresample.resolve.unused.python.entry_points import EntryPoints
from coresample.resolve.unused.python.manifests import MANIFEST, Manifest, read_manifest
from coresample.resolve.unused.python.modules import Module, Modules
from coresample.resolve.unused.python.other_files import Mentions, read_other_files
from coresample.resolve.unused.python.projects import Projects, may_have_a_server
from coresample.resolve.unused.python.uses import Uses
from query_core.support.roles import DEV_ROLES

_NO_START = (
    "We found no entry point that reaches most of this Python code. Name one under `entry_points` in the config."
)
_NOTEBOOK = "A notebook's cells are run by hand."
_SMALL_PROJECT = 20


def _describe(graph: UseGraph, analysis: Analysis) -> None:
    modules, others = Modules(analysis), list(read_other_files(analysis))
    manifests = _manifests(analysis)
    projects = Projects(manifests, modules, {file.path for file in analysis.files}, _documented(modules, others))
    judged = {
        module.path for members in projects.members.values() for module in members if _can_be_judged(graph, module)
    }
    uses, classes = Uses(graph, modules), Classes(modules)
    entry_points = EntryPoints(graph, modules, uses, classes)
    for mentions in others:
        entry_points.add_other_file(mentions)
    for module in modules:
        uses.add(module, in_parts=module.path in judged)
        entry_points.add_module(module)
        if module.path not in judged and not module.is_test:
            graph.keep(module.unit)
    entry_points.add_plugin_folders()
    candidates = Candidates(graph, modules, uses, classes)
    for path in entry_points.read_from_outside:
        candidates.add_whole(modules.by_path[path])
    for path in sorted(judged - entry_points.read_from_outside):
        candidates.add(modules.by_path[path], is_library=projects.folder_of(path) in projects.libraries)
    add_dependencies(graph, manifests, modules, others)
    reached = uses.by_name.reached()
    for folder, members in projects.members.items():
        if not _is_mostly_reached(members, reached, 0.8 if projects.can_be_installed(folder) else 0.5):
            graph.skip((module.path for module in members), _NO_START)
    uses.by_name.link(reached)


def server_modules(analysis: Analysis) -> set[str]:
    """Return the paths of the modules that belong to a deployed web server."""
    paths = {file.path for file in analysis.files}
    if not may_have_a_server(paths):
        return set()
    return Projects(_manifests(analysis), Modules(analysis), paths, set()).served_paths()


def _manifests(analysis: Analysis) -> list[Manifest]:
    found = (file for file in analysis.files if file.role not in DEV_ROLES and MANIFEST.search(file.path))
    return [read_manifest(file.path, analysis.consult(file.path) or "") for file in found]


def _documented(modules: Modules, others: list[Mentions]) -> set[str]:
    """Return the modules that a document or an example imports."""
    named = (modules.named(name)[0] for name in {name for each in others for name in each.documented})
    examples = (module for module in modules if module.file.role == "example")
    found = {each.path for module in examples for each in module.takings}
    return found | {module.path for each in named for module in each}


def _can_be_judged(graph: UseGraph, module: Module) -> bool:
    path = module.path.lower()
    if path.endswith(".ipynb"):
        graph.skip([module.path], _NOTEBOOK)
    elif module.code.syntax_error_line is not None:
        graph.skip([module.path], NOT_PARSED)
    return module.path not in graph.gaps and not path.endswith(".pyi")


def _is_mostly_reached(members: list[Module], reached: set[Unit], share: float) -> bool:
    """Where much is not reached, we missed an entry point, or took a library for an application."""
    count = sum(module.unit in reached for module in members)
    return count > 0 if len(members) < _SMALL_PROJECT else count >= share * len(members)


PYTHON = Finder(("python",), _describe)
