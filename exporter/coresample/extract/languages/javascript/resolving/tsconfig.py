"""Reads the settings in `tsconfig.json` and `jsconfig.json` that affect how imports are resolved."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from posixpath import basename, dirname, join

from msgspec import Struct
from pathspec import GitIgnoreSpec

from coresample.extract.languages.javascript.emit import EmitOptions
from coresample.extract.languages.javascript.files import JAVASCRIPT_SUFFIXES, match_pattern
from coresample.extract.languages.javascript.packages import Packages, split_package_name
from coresample.extract.languages.javascript.resolving.generated import Generated
from coresample.extract.languages.resolution import Project, any_file_in, folders_above, within
from coresample.support.patterns import PatternTooComplexError, compile_patterns

_FILE_NAMES = ("tsconfig.json", "jsconfig.json")
_OTHER_NAME = re.compile(r"tsconfig[.-].+\.json")
_CONFIG_DIR = "${configDir}"


class _CompilerOptions(EmitOptions, rename="camel", frozen=True):
    base_url: str | None = None
    paths: dict[str, list[str]] | None = None
    root_dir: str | None = None
    out_dir: str | None = None
    root_dirs: list[str] | None = None
    module_suffixes: list[str] | None = None
    custom_conditions: list[str] | None = None
    module: str | None = None
    module_resolution: str | None = None


class _ProjectReference(Struct):
    path: str


class _ConfigFile(Struct, rename="camel"):
    extends: str | list[str] = []
    compiler_options: _CompilerOptions = _CompilerOptions()
    references: list[_ProjectReference] = []
    files: list[str] | None = None
    include: list[str] | None = None
    exclude: list[str] | None = None


@dataclass(eq=False)
class Settings:
    """The settings of a config merged with those that it extends. Folders are paths in the repository."""

    folder: str
    base_url: str | None = None
    root_dir: str | None = None
    out_dir: str | None = None
    paths: dict[str, list[str]] = field(default_factory=dict)
    paths_folder: str = ""
    emit: dict[str, object] = field(default_factory=dict)
    missing_bases: list[str] = field(default_factory=list)
    root_dirs: list[str] = field(default_factory=list)
    module_suffixes: list[str] = field(default_factory=list)
    custom_conditions: list[str] = field(default_factory=list)
    module: str = ""
    module_resolution: str = ""
    files: list[str] | None = None
    include: list[str] | None = None
    exclude: list[str] | None = None

    @property
    def ignores_exports(self) -> bool:
        """Whether packages are resolved in Node's old way, which knows no `exports`."""
        return (self.module_resolution or self.module).lower() in ("node", "node10", "commonjs")

    def holds(self, path: str) -> bool:
        if path in self._listed:
            return True
        is_included = any(
            self._included[depth].match_file(path) for depth in (None, path.count("/")) if depth in self._included
        )
        return is_included and not self._excluded.match_file(path)

    def nearness(self, path: str) -> int:
        """Return the length of the longest folder around a file from which this config takes files, or -1."""
        starts = [*map(dirname, self.files or ()), *(re.sub(r"/?[^/]*[*?].*", "", each) for each in self.include or ())]
        return max((len(start) for start in starts if not start or path.startswith(f"{start}/")), default=-1)

    @cached_property
    def _listed(self) -> frozenset[str]:
        return frozenset(self.files or ())

    @cached_property
    def _included(self) -> dict[int | None, GitIgnoreSpec]:
        """The globs by the depth of the files that they match. That is None for a folder, and for a glob with `**`."""
        by_depth = defaultdict(list)
        for glob in [self.folder] if self.include is None and self.files is None else self.include or []:
            by_depth[glob.count("/") if "*" in basename(glob) and "**" not in glob else None].append(glob)
        return {depth: _globs(globs) for depth, globs in by_depth.items()}

    @cached_property
    def _excluded(self) -> GitIgnoreSpec:
        return _globs(self.exclude or [])

    def alias(self, specifier: str) -> tuple[str, list[str]] | None:
        """Return the pattern in `paths` that matches the specifier, and the paths that it maps to."""
        match = match_pattern(specifier, self.paths)
        if match is None:
            return None
        base = self.paths_folder if self.base_url is None else self.base_url
        return match[0], [self.locate(base, target.replace("*", match[1])) for target in self.paths[match[0]]]

    def locate(self, base: str, relative: str) -> str:
        if relative.startswith(_CONFIG_DIR):
            return within(self.folder, f".{relative.removeprefix(_CONFIG_DIR)}")
        return within(base, relative.replace("\\", "/"))

    def override(self, file: _ConfigFile, folder: str) -> None:
        options = file.compiler_options
        for owner, name in ((file, "files"), (file, "include"), (file, "exclude"), (options, "root_dirs")):
            if (listed := getattr(owner, name)) is not None:
                setattr(self, name, [self.locate(folder, each) for each in listed])
        for name in ("module_suffixes", "custom_conditions", "module", "module_resolution"):
            if (value := getattr(options, name)) is not None:
                setattr(self, name, value)
        for name in ("base_url", "root_dir", "out_dir"):
            if (value := getattr(options, name)) is not None:
                setattr(self, name, self.locate(folder, value))
        self.emit |= options.given()
        if options.paths is not None:
            self.paths, self.paths_folder = options.paths, folder


def _globs(globs: list[str]) -> GitIgnoreSpec:
    """Compile tsc's globs, in which only `*` and `?` are special. A folder stands for all that is in it."""
    lines = ["/" + re.sub(r"([\[\]\\])", r"\\\1", glob or "**") for glob in globs]
    try:
        return compile_patterns(lines)
    except (ValueError, PatternTooComplexError):
        return compile_patterns([])


class TsConfigs:
    def __init__(self, project: Project, packages: Packages, generated: Generated) -> None:
        self._generated = generated
        self._project = project
        self._packages = packages
        self._file = cache(self._read)
        self._bases = cache(self._find_bases)
        self._settings = cache(self._merged)
        self._projects = cache(self._with_references)
        self.governing = cache(self._find_governing)
        self.near = cache(self._find_near)

    def _find_governing(self, path: str) -> Settings | None:
        """Return the settings of the config that holds a file, as tsserver finds it.

        A file that no config lists is compiled if a listed one imports it. It gets the config that lists files nearest
        to it, or else the nearest config.
        """
        configs = self._configs_above(dirname(path), is_javascript=path.endswith(JAVASCRIPT_SUFFIXES))
        if not configs:
            return None
        home = [config for config in configs if dirname(config) == dirname(configs[0])]
        if holder := next((each for config in home for each in self._projects(config) if each.holds(path)), None):
            return holder
        around = [each for each in self.near(dirname(path)) if each.nearness(path) >= 0]
        if around:
            return max(around, key=lambda each: (each.holds(path), each.nearness(path)))
        if self._refers_to_generated(configs[0]):
            return self._settings(configs[0])
        outer = (each for config in configs[1:] for each in self._projects(config))
        holder = next((each for each in outer if each.holds(path)), None)
        return holder if holder and (holder.paths or holder.base_url is not None) else self._settings(configs[0])

    def _configs_above(self, folder: str, *, is_javascript: bool = False) -> list[str]:
        names = _FILE_NAMES[::-1] if is_javascript else _FILE_NAMES
        candidates = (join(above, name) for above in folders_above(any_file_in(folder)) for name in names)
        return [path for path in candidates if path in self._project.paths]

    def _find_near(self, folder: str) -> list[Settings]:
        """Return the settings of the nearest config, of those that it refers to, and of the others beside it."""
        configs = self._configs_above(folder)
        if not configs:
            return []
        beside = self._other_configs.get(dirname(configs[0]), ())
        return list(
            dict.fromkeys([self._settings(configs[0]), *self._projects(configs[0]), *map(self._settings, beside)])
        )

    @cached_property
    def _other_configs(self) -> dict[str, list[str]]:
        by_folder = defaultdict(list)
        for path in sorted(path for path in self._project.paths if _OTHER_NAME.fullmatch(basename(path))):
            by_folder[dirname(path)].append(path)
        return by_folder

    def _references(self, config: str) -> list[str]:
        referred = (within(dirname(config), reference.path) for reference in self._file(config).references)
        return [path if path.endswith(".json") else join(path, _FILE_NAMES[0]) for path in referred]

    def _refers_to_generated(self, config: str) -> bool:
        return any(
            path not in self._project.paths and self._generated.holding(path) for path in self._references(config)
        )

    def _with_references(self, config: str) -> list[Settings]:
        """Return the projects that a config refers to, and then its own. A file in both belongs to the former."""
        found, pending = {config: None}, self._references(config)[::-1]
        while pending:
            path = pending.pop()
            if path in self._project.paths and path not in found:
                found[path] = None
                pending += self._references(path)[::-1]
        return list(map(self._settings, [*list(found)[1:], config]))

    def _merged(self, config: str) -> Settings:
        settings = Settings(dirname(config))
        for path in reversed(list(self._with_bases(config))):
            settings.missing_bases += [base for base, found in self._bases(path) if found is None]
            settings.override(self._file(path), dirname(path))
        return settings

    def _with_bases(self, config: str) -> Iterator[str]:
        """Yield a config and all those that it extends, highest precedence first."""
        pending, seen = [config], set()
        while pending:
            path = pending.pop()
            if path not in seen:
                seen.add(path)
                yield path
                pending += (found for _, found in self._bases(path) if found)

    def _find_bases(self, config: str) -> list[tuple[str, str | None]]:
        """Return what a config extends, each with its file if that is in the repository."""
        extends = self._file(config).extends
        return [(base, self._find_base(config, base)) for base in ([extends] if isinstance(extends, str) else extends)]

    def _find_base(self, config: str, base: str) -> str | None:
        if base.startswith("."):
            locations = [within(dirname(config), base)]
        else:
            name, subpath = split_package_name(base)
            locations = [join(folder, "node_modules", base) for folder in folders_above(config)]
            if (package := self._packages.find(config, name)) is not None:
                exported = self._packages.manifest(package).exported_targets(join(".", subpath).rstrip("/"))
                locations = [within(package, target) for target in (*exported, subpath)]
        for location in locations:
            for path in (location, f"{location}.json", join(location, _FILE_NAMES[0])):
                if path in self._project.paths and path.endswith(".json"):
                    return path
        if base.startswith(".") and "node_modules" not in base and self._generated.holding(locations[0]):
            return None
        self._project.warnings.add(
            f"{config} extends {base}, which is not in the repository, so any aliases that it defines are unknown."
        )
        return None

    def _read(self, path: str) -> _ConfigFile:
        return self._project.read_manifest(path, _load_json, _ConfigFile)


def _load_json(text: str) -> object:
    """Parse JSON that may have comments and trailing commas."""
    try:
        return json.loads(text)
    except ValueError:
        import json5  # It is slow to load and to run, and most runs and all extraction workers do not need it.

        return json5.loads(text)
