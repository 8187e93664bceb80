"""Says which names are the project's own, by the autoload rules in `composer.json`."""

import json
from collections.abc import Mapping
from posixpath import dirname

from msgspec import Struct

from exporter.languages.resolution import Project, within
from exporter.languages.scoped.facts import Import, Names
from exporter.languages.scoped.layout import Destination, Layout


class _Autoload(Struct, rename={"psr_4": "psr-4", "psr_0": "psr-0"}):
    psr_4: dict[str, str | list[str]] = {}
    psr_0: dict[str, str | list[str]] = {}


class _Manifest(Struct, rename="kebab"):
    """PHP writes an empty object as `[]`."""

    autoload: _Autoload | tuple[()] | None = None
    autoload_dev: _Autoload | tuple[()] | None = None


class Composer(Layout):
    """A class that the tree declares is found by its name. The rules matter for one that it does not."""

    def __init__(self, project: Project, files: Mapping[str, Names]) -> None:
        super().__init__(project, files)
        self._folders = {dirname(path) for path in files}
        self._prefixes: list[tuple[str, str]] = []
        for path in self.manifests("/composer.json"):
            manifest = project.read_manifest(path, json.loads, _Manifest)
            for autoload in (
                each for each in (manifest.autoload, manifest.autoload_dev) if isinstance(each, _Autoload)
            ):
                for rules, keeps_prefix in ((autoload.psr_4, False), (autoload.psr_0, True)):
                    for prefix, folders in rules.items():
                        for folder in [folders] if isinstance(folders, str) else folders:
                            self._prefixes.append(("" if keeps_prefix else prefix, within(dirname(path), folder)))

    def locate(self, path: str, written: Import) -> Destination:
        name = written.specifier
        if written.keyword == "include":
            found = next((each for each in (within(dirname(path), name), name) if each in self.project.paths), "")
            return Destination(file=found, external="composer:autoload" * (not found and "vendor/" in name))
        if "\\" not in name:
            return Destination(external=f"php:{name}")
        for prefix, folder in self._prefixes:
            file = within(folder, name.removeprefix(prefix).replace("\\", "/")) + ".php"
            # Other packages may share a prefix, so only a folder of the tree makes a name the project's own.
            if name.startswith(prefix) and dirname(file) in self._folders and not written.keyword:
                return Destination(file=file if file in self.files else "")
        return Destination(external="composer:" + "\\".join(name.split("\\")[:2]))
