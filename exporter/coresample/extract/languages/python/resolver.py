"""Finds the file or the package that a Python import names."""

from functools import cache
from posixpath import dirname, splitext

from coresample.extract.languages.facts import WHOLE_MODULE, WILDCARD, ImportedName
from coresample.extract.languages.python.layout import Layout
from coresample.extract.languages.python.standard_library import STANDARD_LIBRARY
from coresample.extract.languages.resolution import Project, Target, any_file_in, folders_above, within

EXTENSIONS = (".py", ".pyw", ".pyi")
"""The extensions in order of precedence, for a module that has several files."""
RUN = "%run "
"""The start of a specifier that is the path of a file which a notebook runs."""


class PythonResolver:
    """Resolves Python imports. Here a module's *location* is its path without `.py` or `/__init__.py`."""

    def __init__(self, project: Project) -> None:
        self._facts = project.facts
        sources = [path for path in project.facts if splitext(path)[1].lower() in EXTENSIONS]
        self._script_roots = {
            path: tuple(within(dirname(path), folder) for folder in facts.search_paths or ["."])
            for path, facts in project.facts.items()
            if facts.script == "python" or facts.search_paths
        }
        """The folders that Python searches first, for each file that is only ever run."""
        self._layout = Layout(project, [*sources, *self._script_roots])
        self._files = {_location(path): path for path in sorted(sources, key=_precedence, reverse=True)}
        self._holding = {*self._files, *(location.rpartition("/")[0] for location in self._files)}
        self._resolved = cache(self._resolve)
        self._locations_from = cache(self._possible_locations)
        self._taken_names = cache(self._names_that_hide_submodules)

    def resolve(self, importer: str, specifier: str, name: str) -> Target | None:
        return self._resolved(importer, specifier, name)

    def _resolve(self, importer: str, specifier: str, name: str) -> Target | None:
        if specifier.startswith(RUN):
            return self._run_target(importer, specifier.removeprefix(RUN).replace("\\", "/"), name)
        for location in self._locations(importer, specifier):
            target = self._target(importer, location, name)
            # `import yaml` in a file called yaml.py means the installed package.
            if target is not None and (target.id != importer or "." in specifier or _is_package(importer)):
                return target
        if specifier.startswith("."):
            return None
        top_name = specifier.partition(".")[0]
        return Target(f"{'python' if top_name in STANDARD_LIBRARY else 'pypi'}:{top_name}", name, external=True)

    def submodule(self, path: str, name: str) -> str | None:
        return self._files.get(_below(dirname(path), name)) if _is_package(path) else None

    def re_exports(self, path: str, imported: ImportedName) -> bool:
        """Return whether the file re-exports the name.

        Besides explicit re-exports, an `__init__.py` re-exports wildcards and, if it has no `__all__`, the names that
        it does not use.
        """
        if imported.re_exported or not imported.offered_as or not _is_package(path):
            return imported.re_exported
        if imported.name in (WILDCARD, WHOLE_MODULE):
            return imported.name == WILDCARD
        return not imported.uses and self.wildcard_takes(path, imported.offered_as[0])

    def module_name(self, path: str) -> tuple[str, str]:
        """Return the folder where a file's absolute imports start, and the file's dotted name from there."""
        packages = [folder for folder in folders_above(path) if folder and f"{folder}/__init__.py" in self._facts]
        roots = [root for root in self._layout.own_roots(path) if root and path.startswith(f"{root}/")]
        root = next((each for each in roots if each not in packages), dirname(packages[-1]) if packages else "")
        return root, _location(path).removeprefix(root).strip("/").replace("/", ".")

    def wildcard_takes(self, path: str, name: str) -> bool:
        listed = self._facts[path].wildcard_names
        return not name.startswith("_") if listed is None else name in listed

    def _run_target(self, importer: str, written: str, name: str) -> Target | None:
        paths = (within(root, written + end) for root in self._script_roots[importer] for end in ("", ".py", ".ipynb"))
        return next((Target(path, name) for path in paths if path in self._facts), None)

    def _locations(self, importer: str, specifier: str) -> list[str]:
        """Return the locations that a specifier may refer to.

        They are cached per folder, since all its files share them.
        """
        return self._locations_from(importer.rpartition("/")[0], specifier, self._script_roots.get(importer, ()))

    def _possible_locations(self, folder: str, specifier: str, first_roots: tuple[str, ...]) -> list[str]:
        importer = any_file_in(folder)
        module = specifier.lstrip(".")
        top_name = module.partition(".")[0]
        if levels := len(specifier) - len(module):
            roots = list(folders_above(importer))[levels - 1 : levels]
        elif top_name in STANDARD_LIBRARY:
            roots = [root for root in self._layout.own_roots(importer) if _below(root, top_name) in self._files]
        else:
            roots = [*first_roots, *self._layout.roots(importer, top_name)]
        relative = module.replace(".", "/")
        return [location for root in roots if (location := _below(root, relative)) in self._holding]

    def _target(self, importer: str, location: str, name: str) -> Target | None:
        module = self._files.get(location)
        submodule = self._files.get(_below(location, name)) if name else None
        if submodule is not None and (module is None or name not in self._taken_names(module)):
            return Target(submodule, WHOLE_MODULE)
        # `from . import _speedups` in `__init__.py` means a submodule that is built, not the package itself.
        if module is None or (module == importer and name and name not in self._facts[module].exports):
            return None
        return Target(module, name)

    def _names_that_hide_submodules(self, path: str) -> set[str]:
        """Return the names in a package that shadow its submodules.

        After `from .solve import solve` in a package, `from package import solve` takes the function.
        """
        facts = self._facts[path]
        taken = {name for name, symbol in facts.exports.items() if symbol}
        for written in facts.imports:
            if _location(path) not in self._locations(path, written.specifier):
                taken.update(offered for name in written.names if name.name for offered in name.offered_as)
        return taken


def _is_package(path: str) -> bool:
    return path.rpartition("/")[2].startswith("__init__.")


def _location(path: str) -> str:
    return dirname(path) if _is_package(path) else splitext(path)[0]


def _precedence(path: str) -> tuple[bool, int, str]:
    return not _is_package(path), EXTENSIONS.index(splitext(path)[1].lower()), path


def _below(folder: str, relative: str) -> str:
    return f"{folder}/{relative}" if folder and relative else folder or relative
