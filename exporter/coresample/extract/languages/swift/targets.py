"""Finds each Swift file's module, which is a target of a `Package.swift` or else the app that contains the file."""

import re
from collections.abc import Mapping
from posixpath import dirname

from coresample.extract.languages.facts.scoped import Import, Names
from coresample.extract.languages.resolution import Project, folders_above, within
from coresample.extract.languages.scoped.layout import Destination, Home, Layout
from coresample.extract.languages.scoped.rules import words

_TARGET = re.compile(r'\.(?:target|\w+Target|plugin|macro)\(\s*name:\s*"([^"]+)"(?!\s*(?:\)\s*[,\]]|,\s*condition))')
_PATH = re.compile(r'\bpath:\s*"([^"]+)"')
_COMMENT = r"(?s)(?<!:)//[^\n]*|(?<!\S)/\*.*?(?:\*/|\Z)"
_USUAL = re.compile(r"(?:^|/)(?:Sources?|Tests|Plugins)/([^/]+)$")
_PLATFORM = words("""
    Swift Foundation FoundationEssentials FoundationNetworking Dispatch Darwin Glibc Musl WASILibc Android CRT ucrt
    WinSDK XCTest Testing UIKit AppKit SwiftUI Combine CoreData CoreGraphics Observation os OSLog Synchronization
    PackageDescription PackagePlugin
""")
_APP = ("/",)


class Targets(Layout):
    def __init__(self, project: Project, files: Mapping[str, Names]) -> None:
        super().__init__(project, files)
        self._folders: dict[str, str] = {}
        packages = {dirname(path) for path in self.manifests("/Package.swift")}
        for package in sorted(packages):
            _, *pieces = _TARGET.split(self.manifest_text(within(package, "Package.swift"), _COMMENT))
            for name, rest in zip(pieces[::2], pieces[1::2], strict=True):
                if chosen := _PATH.search(rest):
                    self._folders[within(package, chosen[1])] = name
        for folder in sorted({folder for path in files for folder in folders_above(path)}):
            if (usual := _USUAL.search(folder)) and dirname(dirname(folder)) in packages:
                self._folders.setdefault(folder, usual[1])
        self._modules = {name.replace("-", "_"): (f"/{folder}/",) for folder, name in self._folders.items()}
        # Without a `Package.swift`, a project's top-level folders are named after its targets.
        self._app = {path.partition("/")[0] for path in files if self.home(path) == _APP}

    def home(self, path: str) -> Home:
        if path.rpartition("/")[2].startswith(("Package.", "Package@")):
            return (f"/{path}",)
        return next(((f"/{folder}/",) for folder in folders_above(path) if folder in self._folders), _APP)

    def root_name(self, path: str, name: str) -> Destination:
        return Destination(namespace=self._modules.get(name))

    def locate(self, path: str, written: Import) -> Destination:
        name = written.specifier.partition(".")[0]
        if name in self._modules or name in self._app:
            return Destination(namespace=None if written.path else self._modules.get(name, _APP))
        return Destination(external=f"{'swift' if name in _PLATFORM else 'swiftpm'}:{name}")
