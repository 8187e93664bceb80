"""Finds the folder that a Go import path names, using the `go.mod` files."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from posixpath import dirname

from coresample.extract.languages.facts.scoped import Import, Names
from coresample.extract.languages.resolution import Project, folders_above, within
from coresample.extract.languages.scoped.layout import Destination, Home, Layout

_MODULE = re.compile(r'^\W*module\s+"?([^\s"]+)', re.MULTILINE)
_REQUIRED = re.compile(r"^(?:require)?\s+(\S+\.\S+)\s+v[0-9]", re.MULTILINE)
_REPLACED = re.compile(r"(?<!\S)(\S+)(?: v\S+)?\s*=>\s*(\.\S*)")


class Modules(Layout):
    def __init__(self, project: Project, files: Mapping[str, Names]) -> None:
        super().__init__(project, files)
        self._folders: dict[str, list[str]] = defaultdict(list)
        self._required: set[str] = set()
        for manifest in self.manifests("/go.mod"):
            text = self.manifest_text(manifest, "//.*", r"\bmodule\s")
            for name in _MODULE.findall(text)[:1]:
                self._folders[name].append(dirname(manifest))
            for name, folder in _REPLACED.findall(text):
                self._folders[name].append(within(dirname(manifest), folder))
            self._required.update(_REQUIRED.findall(text))
        self._packages: dict[str, Counter[str]] = defaultdict(Counter)
        for path, names in files.items():
            if not path.endswith("_test.go"):
                self._packages[dirname(path)][names.package] += names.package != "main"

    def home(self, path: str) -> Home:
        return (f"/{dirname(path)}:{self.files[path].package}",)

    def sees(self, path: str, other: str) -> bool:
        return not other.endswith("_test.go") or (path.endswith("_test.go") and dirname(path) == dirname(other))

    def locate(self, path: str, written: Import) -> Destination:
        specifier = written.specifier
        prefixes = [specifier, *folders_above(specifier)]
        module = next((prefix for prefix in prefixes if prefix in self._folders or prefix in self._required), "")
        if specifier.startswith("."):
            folders = [within(dirname(path), specifier)]
        elif module in self._folders:
            roots = sorted(self._folders[module], key=lambda root: (not path.startswith(f"{root}/"), len(root)))
            folders = [within(root, specifier[len(module) + 1 :]) for root in roots]
        elif "." not in specifier.partition("/")[0]:
            return Destination(external=f"go:{specifier}")
        else:
            return Destination(external=f"gomod:{module or '/'.join(specifier.split('/')[:3])}")
        for folder in folders:
            if folder in self._packages:
                [(name, _)] = self._packages[folder].most_common(1)
                return Destination(namespace=(f"/{folder}:{name}",), binds="" if written.keyword else name)
        return Destination()
