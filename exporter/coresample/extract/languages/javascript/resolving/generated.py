"""Recognises the imports of what a build writes or a plugin supplies. They are not broken, though no file is there."""

import re
from collections import defaultdict
from functools import cache, cached_property
from posixpath import dirname, join, splitext

from pathspec import GitIgnoreSpec

from coresample.extract.languages.javascript.configs.frameworks import FRAMEWORKS, App
from coresample.extract.languages.javascript.files import DECLARATION_SUFFIXES, file_candidates, match_pattern
from coresample.extract.languages.javascript.packages import Packages
from coresample.extract.languages.resolution import Project, folders_above
from coresample.support.patterns import PatternTooComplexError, ignore_file_patterns

_GENERATED_FOLDERS = frozenset(folder for framework in FRAMEWORKS for folder in framework.generated)
# Each plugin, with the specifiers that it supplies.
_PLUGINS = {
    "unplugin-icons": r"~icons/.+",
    "unplugin-info": r"~build/.+",
    "vite-plugin-pages": r"~(react-|solid-)?pages",
    "react-native-dotenv": r"@env",
    "unocss": r"uno\.css",
    "vite": r"/@(vite/.+|id/.+|react-refresh)",
}
_REGISTERED = re.compile(r"""(?:(?:virtual|alias)!?\[|filename:\s*|virtual:\s*\{\s*)["'](#[\w./-]+)["']""")
_DECLARED_MODULE = re.compile(r"""^[ \t]*declare\s+module\s+["']([^"'*\n][^"'\n]*)["']""", re.MULTILINE)


class Generated:
    def __init__(self, project: Project, packages: Packages) -> None:
        self._project = project
        self._packages = packages
        self._patterns = cache(self._read_patterns)
        self._registered = cache(self._registered_in_nuxt)
        self._ambient = cache(self._declared_modules)

    def holding(self, location: str) -> str | None:
        """Return the generated or git-ignored folder or file that an import of a missing file names."""
        if location.partition("/")[0] in ("", ".."):
            return None
        folders = [*([] if splitext(location)[1] else [location]), *folders_above(location)][:-1]
        for folder in reversed(folders):
            if folder.rpartition("/")[2] in _GENERATED_FOLDERS or self._is_ignored(f"{folder}/"):
                return None if folder in self.code_folders else folder
        return next(filter(self._is_generated_file, file_candidates(location)), None)

    def _is_generated_file(self, path: str) -> bool:
        """A pattern such as `*.js` ignores the compiler's output, and says nothing about a module that is missing."""
        if not self._is_ignored(path):
            return False
        folder = dirname(path)
        extension = next((each for each in DECLARATION_SUFFIXES if path.endswith(each)), splitext(path)[1])
        is_code = re.search(r"\.([cm]?[jt]s|[jt]sx|json|vue)$", path) is not None
        if self._is_ignored(join(folder, "any")):
            return folder not in self.code_folders
        return not (is_code and self._is_ignored(join(folder, f"any{extension}")))

    def _is_ignored(self, path: str) -> bool:
        for folder in folders_above(path.rstrip("/")):
            patterns = self._patterns(folder)
            verdict = patterns.check_file(path.removeprefix(folder).lstrip("/")).include if patterns else None
            if verdict is not None:
                return verdict
        return False

    def _read_patterns(self, folder: str) -> GitIgnoreSpec | None:
        path = join(folder, ".gitignore")
        try:
            text = self._project.read_text(path) if path in self._project.paths else None
            return ignore_file_patterns(text.removeprefix("\ufeff")) if text else None
        except PatternTooComplexError:
            return None

    @cached_property
    def code_folders(self) -> set[str]:
        """The folders with code in the repository. They are not generated, whatever a pattern says."""
        return {folder for path in self._project.facts for folder in folders_above(path)}

    def supplier(self, importer: str, specifier: str, app: App | None) -> str | None:
        """Return the id of the framework or plugin that supplies a module."""
        if app and re.fullmatch(app.framework.provided, specifier):
            return app.framework.supplier or f"virtual:{app.framework.name}"
        for package, pattern in _PLUGINS.items():
            if re.fullmatch(pattern, specifier) and self._packages.declares(importer, package):
                return f"virtual:{package}"
        is_nuxt_alias = app and app.framework.name == "nuxt" and specifier.startswith("#")
        return self._nuxt_module(importer, specifier, app.root) if app and is_nuxt_alias else None

    def _nuxt_module(self, importer: str, specifier: str, root: str) -> str | None:
        """An installed module names its alias after itself, as `@nuxtjs/i18n` does with `#i18n`."""
        word = specifier[1:].partition("/")[0]
        manifests = map(self._packages.manifest, self._packages.around(importer))
        names = (name for manifest in manifests for name in manifest.dependency_names() if "nuxt" in name)
        if name := next((name for name in names if name.endswith((f"/{word}", f"nuxt-{word}"))), None):
            return f"npm:{name}"
        return "virtual:nuxt" if specifier in self._registered(root) else None

    def _registered_in_nuxt(self, root: str) -> set[str]:
        """Return the names that an application's config and its own modules register."""
        starts = (join(root, "nuxt.config."), join(root, "modules/"))
        texts = (self._project.read_text(path) or "" for path in sorted(self._project.facts) if path.startswith(starts))
        return {name for text in texts for name in _REGISTERED.findall(text)}

    def is_declared(self, importer: str, specifier: str) -> bool:
        """Return whether the package has a `declare module` for the name. One such as `*.svg` does not count."""
        return match_pattern(specifier, self._ambient(next(self._packages.around(importer), ""))) is not None

    def _declared_modules(self, package: str) -> list[str]:
        texts = (self._project.read_text(path) or "" for path in self._declaration_files.get(package, ()))
        return [name for text in texts for name in _DECLARED_MODULE.findall(text.removeprefix("\ufeff"))]

    @cached_property
    def _declaration_files(self) -> dict[str, list[str]]:
        by_package = defaultdict(list)
        for path in sorted(path for path in self._project.paths if path.endswith(DECLARATION_SUFFIXES)):
            by_package[next(self._packages.around(path), "")].append(path)
        return by_package
