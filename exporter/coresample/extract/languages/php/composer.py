"""Decides which PHP names are the project's own, using the autoload rules in `composer.json`."""

import json
from collections.abc import Iterator, Mapping
from posixpath import dirname

from msgspec import Struct

from coresample.extract.languages.facts.scoped import Import, Names
from coresample.extract.languages.resolution import Project, within
from coresample.extract.languages.scoped.layout import Destination, Layout


class _Autoload(Struct, rename={"psr_4": "psr-4", "psr_0": "psr-0"}):
    psr_4: dict[str, str | list[str]] = {}
    psr_0: dict[str, str | list[str]] = {}

    def roots(self) -> Iterator[tuple[str, str]]:
        """Yield each folder with the prefix that is cut from a class's name there. PSR-0 cuts nothing."""
        rules = [*self.psr_4.items(), *(("", folders) for folders in self.psr_0.values())]
        for prefix, folders in rules:
            yield from ((prefix, folder) for folder in ([folders] if isinstance(folders, str) else folders))


class _Manifest(Struct, rename="kebab"):
    """The parts of `composer.json` that we read.

    The empty tuple is allowed because PHP writes an empty object as `[]`.
    """

    autoload: _Autoload | tuple[()] | None = None
    autoload_dev: _Autoload | tuple[()] | None = None


class Composer(Layout):
    """Applies the autoload rules to classes that no file declares. A declared class is found by its name."""

    def __init__(self, project: Project, files: Mapping[str, Names]) -> None:
        super().__init__(project, files)
        self._folders = {dirname(path) for path in files}
        self._prefixes: list[tuple[str, str]] = []
        for path in self.manifests("/composer.json"):
            manifest = project.read_manifest(path, json.loads, _Manifest)
            for autoload in (manifest.autoload, manifest.autoload_dev):
                if isinstance(autoload, _Autoload):
                    self._prefixes += [(prefix, within(dirname(path), folder)) for prefix, folder in autoload.roots()]

    def locate(self, path: str, written: Import) -> Destination:
        name = written.specifier
        if written.keyword == "include":
            found = next((each for each in (within(dirname(path), name), name) if each in self.project.paths), "")
            return Destination(file=found, external="composer:autoload" * (not found and "vendor/" in name))
        if "\\" not in name:
            return Destination(external=f"php:{name}")
        for prefix, folder in self._prefixes:
            file = within(folder, name.removeprefix(prefix).replace("\\", "/")) + ".php"
            # Other packages may share a prefix, so a name is the project's own only if its folder exists.
            if name.startswith(prefix) and dirname(file) in self._folders and not written.keyword:
                return Destination(file=file if file in self.files else "")
        return Destination(external="composer:" + "\\".join(name.split("\\")[:2]))
