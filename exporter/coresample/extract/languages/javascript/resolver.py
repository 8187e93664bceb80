"""Finds the file or the package that a JavaScript or TypeScript import names."""

import re
from functools import cache

from coresample.extract.languages.facts import ImportedName
from coresample.extract.languages.javascript.auto_imports import AutoImports
from coresample.extract.languages.javascript.emit import Emit, emit_of
from coresample.extract.languages.javascript.exports import DEFAULT
from coresample.extract.languages.javascript.files import for_platform_of
from coresample.extract.languages.javascript.named_targets import NamedTargets
from coresample.extract.languages.javascript.resolving.lookup import Lookup
from coresample.extract.languages.javascript.resolving.specifiers import external, is_relative, without_bundler_syntax
from coresample.extract.languages.javascript.resolving.workspace import Workspace
from coresample.extract.languages.resolution import Project, Target


class JavaScriptResolver:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.workspace = workspace = Workspace(project)
        self._packages = workspace.packages
        self._lookup = cache(lambda importer: Lookup(workspace, importer))
        self._module = cache(self._find_module)
        self.auto_imports = AutoImports(project, self._packages, workspace.apps, workspace.config_files, self.resolve)
        self.named = NamedTargets(project, self._packages, workspace.apps, self.resolve, self._aliased)

    def resolve(self, importer: str, specifier: str, name: str) -> Target | None:
        if supplied := self.auto_imports.imported(importer, specifier, name):
            return supplied
        module = self._module(importer, specifier)
        if module and module.variants:
            first, *others = for_platform_of(importer, [module.id, *module.variants])
            module = module._replace(id=first, variants=tuple(others), external=module.external and first == module.id)
        return module and module._replace(name=name)

    def submodule(self, path: str, name: str) -> str | None:
        return None

    def re_exports(self, path: str, imported: ImportedName) -> bool:
        return imported.re_exported

    def wildcard_takes(self, path: str, name: str) -> bool:
        return name != DEFAULT

    def emit_options(self, path: str) -> Emit:
        settings = self.workspace.tsconfigs.governing(path)
        # A framework may write its config into a folder of its own, which the repository's config only refers to.
        app = self.workspace.apps.holding(path)
        generated = [f"{folder}/" for folder in app.framework.generated] if app else []
        return emit_of(settings.emit, settings.missing_bases + generated) if settings else emit_of({}, generated)

    def _aliased(self, path: str, specifier: str) -> list[str]:
        return self._lookup(self.workspace.importer(path)).aliased_paths(specifier)

    def publisher(self, path: str) -> str | None:
        """Return the folder of the package that publishes a file. A manifest without a name only sets options."""
        around = list(self._packages.around(path))
        return next((folder for folder in around if self._packages.manifest(folder).name), next(iter(around), None))

    def is_private(self, package: str) -> bool:
        return self._packages.manifest(package).private is True

    def entry_points(self, package: str) -> dict[str, str]:
        return self.workspace.package_files.entry_points(package)

    def _find_module(self, path: str, written: str) -> Target | None:
        specifier, importer = without_bundler_syntax(written), self.workspace.importer(path)
        module = self._lookup(importer).find(specifier)
        if module is None or module.external or is_relative(specifier):
            return module
        if module.id == path:
            # Under a `baseUrl`, `import "uuid"` in uuid.ts still means the installed package.
            return external(specifier) or module
        # The facts do not say how a module is loaded, so the text is read in the few cases where that matters.
        required = self._lookup(importer._replace(requires=True)).find(specifier)
        return required if required != module and self._is_required(path, written) else module

    def _is_required(self, path: str, specifier: str) -> bool:
        call = rf"""\brequire\(\s*["'`]{re.escape(specifier)}["'`]"""
        return path.endswith(".cts") or re.search(call, self._project.read_text(path) or "") is not None
