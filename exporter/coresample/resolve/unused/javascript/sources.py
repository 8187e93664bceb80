"""Gives access to a snapshot's modules, their packages and the configs beside them."""

import json
import re
from functools import cache, cached_property
from posixpath import basename, dirname, join
from typing import Any, Self

from coresample.extract.languages.facts import CodeFacts
from coresample.extract.languages.facts.module_uses import ModuleUses
from coresample.extract.languages.javascript.files import DECLARATION_SUFFIXES
from coresample.extract.languages.javascript.globs import PathIndex
from coresample.extract.languages.javascript.resolver import JavaScriptResolver
from coresample.extract.languages.resolution import folders_above
from coresample.extract.script_names import ScriptNames
from coresample.resolve.analysis import AnalysedFile, Analysis
from coresample.resolve.unused.javascript.conventions import FOR_TESTS
from query_core.support.grouping import grouped

MANIFEST = "package.json"
PRODUCT_ROLES = ("source", "barrel", "types")
MODULE_NAME = re.compile(r"\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|astro)$")

_TEST_ROLES = ("test", "fixture", "story", "benchmark")
_FOR_TESTS = re.compile(FOR_TESTS)
# A plugin writes these from all that it finds, whether or not that is used.
_AUTO_IMPORT_TYPES = re.compile(r"(?:^|/)(?:components|auto-imports?)\.d\.ts$")
_CONFIG = re.compile(
    r"(?:^|/)(?:\.[^/]+|[^/]*(?:[._-](?:conf|config|workspace)|rc)(?:\.[\w-]+)*\.(?:[cm]?[jt]s|json[c5]?)"
    r"|[^/]+\.(?:ya?ml|toml|sh|bash|ps1|cmd|bat|mk|nix|tf|opts|service)|[jt]sconfig[^/]*\.json"
    r"|(?:[^/]+\.)?(?:Docker|Container|Make|Proc|[jJ]ust|Jenkins|Earth|Rake)file(?:\.\w+)?"
    r"|(?i:gulpfile|gruntfile|plopfile|knexfile|webpack)\b[^/]*\.[cm]?[jt]s|(?:project|manifest|function)\.json)$"
    r"|(?:^|/)\.(?:husky|storybook|githooks|config|devcontainer)/|(?:^|/)\.vitepress/config"
)
_NO_CONFIG = re.compile(
    r"(?:^|/)(?:node_modules|locales?|i18n|translations|\.yarn|\.changeset)/|[.-]lock\.\w+$|ignore$|shrinkwrap"
    r"|\.git(?:attributes|keep)$|\.DS_Store$|(?:dependabot|renovate|labeler|knip|coresample)[^/]*$"
)
_ONLY_LISTS = re.compile(
    r"ignore$|CODEOWNERS$|coresample\.toml$|\.(?:tsbuildinfo|patch|diff|log|snap|po)$|suppressions"
)
_INSTALLED_OR_BUILT = re.compile(r"(?:^|/)(?:node_modules|bower_components|dist|\.yarn)/|[.-]min\.")
_DECLARATIONS_ON = re.compile(r'(?m)^[^/\n]*"(?:declaration|composite)"\s*:\s*true')
_LARGEST_CONFIG = 200_000


class Sources:
    def __init__(self, analysis: Analysis, resolver: JavaScriptResolver) -> None:
        self.analysis, self.resolver, self.workspace = analysis, resolver, resolver.workspace
        self.files = {file.path: file for file in analysis.files}
        self.code: dict[str, CodeFacts] = {}
        self.modules: dict[str, ModuleUses] = {}
        for file in analysis.files:
            if (code := file.facts.code) and code.module_uses and not _AUTO_IMPORT_TYPES.search(file.path):
                self.code[file.path], self.modules[file.path] = code, code.module_uses
        self.index = PathIndex(self.modules)
        self.text = cache(lambda path: (analysis.consult(path) or "").removeprefix("\ufeff"))
        self.manifest = cache(self._read_manifest)
        self.package_of = cache(lambda path: next(self.workspace.packages.around(path), None))

    @classmethod
    def of(cls, analysis: Analysis) -> Self | None:
        found = (each for each in analysis.links.resolvers.values() if isinstance(each, JavaScriptResolver))
        return cls(analysis, resolver) if (resolver := next(found, None)) else None

    @cached_property
    def by_package(self) -> dict[str | None, list[str]]:
        """The modules of each package's folder. Those outside every package are under None."""
        return grouped(map(self.package_of, self.modules), self.modules)

    @cached_property
    def imported(self) -> set[str]:
        return {edge.target for edge in self.analysis.links.edges}

    @cached_property
    def packages(self) -> list[str]:
        return [path.removesuffix(MANIFEST).rstrip("/") for path in self.files if basename(path) == MANIFEST]

    @cached_property
    def listed(self) -> list[str]:
        """All paths, with the committed ones that the config excludes."""
        listing = self.analysis.listing
        return sorted(path for path in listing.files if path in self.files or path not in listing.added)

    @cached_property
    def configs(self) -> list[str]:
        """The files through which tools are told what to run and load. They are read as text."""
        if not self.packages:
            return []
        beside = {*self.packages, ""}
        found = [
            path
            for path in self.listed
            if _CONFIG.search(path) or (path.endswith((".json", ".jsonc")) and path.rpartition("/")[0] in beside)
        ]
        wanted = (path for path in found if not _NO_CONFIG.search(path) and not self._is_test_data(path))
        return [path for path in wanted if len(self.text(path)) <= _LARGEST_CONFIG]

    @cached_property
    def configs_set(self) -> frozenset[str]:
        return frozenset(self.configs)

    @cached_property
    def script_names(self) -> dict[str, ScriptNames]:
        """What the files other than configs name. A list of files, such as a build's cache, uses none of them."""
        return {
            path: names
            for path, file in self.files.items()
            if (names := file.facts.script_names) and path not in self.configs_set and not _ONLY_LISTS.search(path)
        }

    @cached_property
    def unread(self) -> list[str]:
        """The modules of which we may not know every import: excluded and skipped ones, and those that do not parse."""
        return [
            path
            for path in (self.listed if self.packages else ())
            if MODULE_NAME.search(path)
            and not (_INSTALLED_OR_BUILT.search(path) or _AUTO_IMPORT_TYPES.search(path))
            and (path not in self.code or self.is_broken(path))
        ]

    def is_broken(self, path: str) -> bool:
        code = self.code[path]
        return bool(code.unread_parts) or (code.syntax_error_line is not None and not code.errors_are_harmless)

    def is_product(self, path: str) -> bool:
        is_source = self.files[path].role in PRODUCT_ROLES and not path.endswith(DECLARATION_SUFFIXES)
        return is_source and not self.is_test(path)

    def is_test(self, path: str) -> bool:
        return self.files[path].role in _TEST_ROLES or _FOR_TESTS.search(path) is not None

    def is_embedded(self, path: str) -> bool:
        """Return whether a file is a component or a page."""
        language = self.files[path].language
        return language is not None and bool(language.host_name)

    def declared(self, package: str) -> set[str]:
        """Return the packages that a folder's manifest lists, or one above it."""
        packages = self.workspace.packages
        around = packages.around(join(package, MANIFEST))
        return {name for folder in around for name in packages.manifest(folder).dependency_names()}

    def is_published(self, package: str) -> bool:
        manifest = self.workspace.packages.manifest(package)
        has_api = bool(manifest.entry_points() or manifest.exports)
        return has_api and manifest.private is not True and self.workspace.apps.at(package) is None

    @cached_property
    def all_declared(self) -> set[str]:
        return {name for each in self.packages for name in self.workspace.packages.manifest(each).dependency_names()}

    def emits_declarations(self, path: str) -> bool:
        package = self.package_of(path)
        is_published = package is not None and self.is_published(package)
        return is_published or not self._declaring_folders.isdisjoint(folders_above(path))

    @cached_property
    def _declaring_folders(self) -> set[str]:
        configs = (path for path in self.configs if re.search(r"tsconfig(?!\.(?:node|vite|test|spec))[^/]*$", path))
        return {dirname(path) for path in configs if _DECLARATIONS_ON.search(self.text(path))}

    def _is_test_data(self, path: str) -> bool:
        file: AnalysedFile | None = self.files.get(path)
        return file is not None and file.role == "fixture"

    def _read_manifest(self, package: str) -> dict[str, Any]:
        try:
            found = json.loads(self.text(join(package, MANIFEST)) or "{}")
        except (ValueError, RecursionError):
            return {}
        return found if isinstance(found, dict) else {}


def strings_in(value: object) -> list[str]:
    """Return the keys and the strings of a JSON value."""
    found, pending = [], [value]
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            found.append(value)
        elif isinstance(value, dict | list):
            pending += [*value, *value.values()] if isinstance(value, dict) else value
    return found
