"""Reads the settings in `tsconfig.json` and `jsconfig.json` that affect how imports are resolved."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from posixpath import dirname, join

from msgspec import Struct

from coresample.extract.languages.javascript.files import match_pattern
from coresample.extract.languages.javascript.packages import Packages, split_package_name
from coresample.extract.languages.resolution import Project, any_file_in, folders_above, within

_FILE_NAMES = ("tsconfig.json", "jsconfig.json")
_CONFIG_DIR = "${configDir}"


class _CompilerOptions(Struct, rename="camel", frozen=True):
    base_url: str | None = None
    paths: dict[str, list[str]] | None = None
    root_dir: str | None = None
    out_dir: str | None = None


class _ProjectReference(Struct):
    path: str


class _ConfigFile(Struct, rename="camel"):
    extends: str | list[str] = []
    compiler_options: _CompilerOptions = _CompilerOptions()
    references: list[_ProjectReference] = []


@dataclass
class Settings:
    """The settings of a config merged with those that it extends. Folders are paths in the repository."""

    folder: str
    base_url: str | None = None
    root_dir: str | None = None
    out_dir: str | None = None
    paths: dict[str, list[str]] = field(default_factory=dict)
    paths_folder: str = ""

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
        return within(base, relative)

    def override(self, options: _CompilerOptions, folder: str) -> None:
        for name in ("base_url", "root_dir", "out_dir"):
            if (value := getattr(options, name)) is not None:
                setattr(self, name, self.locate(folder, value))
        if options.paths is not None:
            self.paths, self.paths_folder = options.paths, folder


class TsConfigs:
    def __init__(self, project: Project, packages: Packages) -> None:
        self._project = project
        self._packages = packages
        self._file = cache(self._read)
        self.for_folder = cache(self._nearest_settings)

    def _nearest_settings(self, folder: str) -> list[Settings]:
        """Return the settings of the nearest config, then of the configs beside it that it references, such as
        `tsconfig.app.json`.
        """
        paths = self._project.paths
        candidates = (join(above, name) for above in folders_above(any_file_in(folder)) for name in _FILE_NAMES)
        config = next((path for path in candidates if path in paths), None)
        if config is None:
            return []
        home = dirname(config)
        referred = (within(home, reference.path) for reference in self._file(config).references)
        siblings = [path for path in referred if path in paths and dirname(path) == home]
        return [self._settings(path) for path in (config, *siblings)]

    def _settings(self, config: str) -> Settings:
        settings = Settings(dirname(config))
        for path in reversed(list(self._with_bases(config))):
            settings.override(self._file(path).compiler_options, dirname(path))
        return settings

    def _with_bases(self, config: str) -> Iterator[str]:
        """Yield a config and all those that it extends, highest precedence first."""
        pending, seen = [config], set()
        while pending:
            path = pending.pop()
            if path not in seen:
                seen.add(path)
                yield path
                extends = self._file(path).extends
                bases = [extends] if isinstance(extends, str) else extends
                pending += filter(None, (self._find_base(path, base) for base in bases))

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
        self._project.warnings.add(
            f"{config} extends {base}, which is not in the repository, so any aliases that it defines are unknown."
        )
        return None

    def _read(self, path: str) -> _ConfigFile:
        import json5  # It is slow to load, and most runs and all extraction workers do not need it.

        return self._project.read_manifest(path, json5.loads, _ConfigFile)
