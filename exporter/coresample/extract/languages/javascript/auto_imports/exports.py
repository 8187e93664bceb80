"""Lists the names that the files in some folders export, as unimport does for Nuxt and for the bundlers' plugins."""

import re
from collections.abc import Callable, Iterator
from posixpath import basename, dirname, splitext

from coresample.extract.languages.facts import WHOLE_MODULE, WILDCARD
from coresample.extract.languages.javascript.auto_imports.settings import Listed, Scan
from coresample.extract.languages.javascript.casing import pascal_case
from coresample.extract.languages.javascript.exports import DEFAULT
from coresample.extract.languages.javascript.globs import Glob, PathIndex, split_glob
from coresample.extract.languages.resolution import Project, Target, any_file_in

VIRTUAL_MODULES = ("#imports", "#components")
"""These export the scanned names, for a module that prefers to import them."""

_MODULES = "*.{mts,cts,ts,tsx,mjs,cjs,js,jsx}"
_IGNORED = re.compile(r"-.*|.*\.(?:spec|test|stories)\.\w+")


class ExportScanner:
    def __init__(self, project: Project, index: PathIndex, resolve: Callable[[str, str, str], Target | None]) -> None:
        self._facts = project.facts
        self._index = index
        self._resolve = resolve

    def scan(self, scan: Scan) -> dict[str, Target]:
        """Of two files in one layer that export a name, the one that is scanned later wins."""
        found: dict[str, Target] = {}
        seen: set[str] = set()
        for locations in reversed(scan.exports):
            excluded = [glob for each in locations if each.startswith("!") for glob in self._globs(each[1:])]
            globs = [glob for each in locations if not each.startswith("!") for glob in self._globs(each)]
            for path in dict.fromkeys(path for glob in globs for path in self._index.matching(glob)):
                if not _IGNORED.fullmatch(basename(path)) and not any(glob.matches(path) for glob in excluded):
                    found.update(self._exports(path, seen))
        return found | self.listed(scan.listed)

    def listed(self, names: list[Listed]) -> dict[str, Target]:
        """Return those of the names that a file of the repository supplies."""
        return {
            each.local: target
            for each in reversed(names)
            if each.specifier not in VIRTUAL_MODULES
            and (target := self._resolve(any_file_in(each.folder), each.specifier, each.name))
            and not target.external
        }

    def _globs(self, location: str) -> Iterator[Glob]:
        """A folder stands for the modules directly in it."""
        if self._index.has_folder(location):
            yield Glob(location, _MODULES)
            return
        folder, pattern = split_glob(location)
        yield Glob(folder.rstrip("/"), pattern)
        if not re.search(r"\.[\w{]", basename(pattern)) and basename(pattern) != "*":
            yield Glob(folder.rstrip("/"), f"{pattern}/{_MODULES}")

    def _exports(self, start: str, seen: set[str]) -> Iterator[tuple[str, Target]]:
        pending = [start]
        while pending:
            path = pending.pop()
            if path in seen or path not in self._facts:
                continue
            seen.add(path)
            facts = self._facts[path]
            names = list(facts.exports)
            for written in facts.imports:
                offered = [name for imported in written.names for name in imported.offered_as]
                names += offered
                is_followed = WILDCARD in offered and written.specifier not in VIRTUAL_MODULES
                if is_followed and (target := self._resolve(path, written.specifier, WHOLE_MODULE)):
                    pending.append(target.id)
            for name in names:
                if name not in (WHOLE_MODULE, WILDCARD):
                    yield _default_name(path) if name == DEFAULT else name, Target(path, name)


def _default_name(path: str) -> str:
    """Return the name of a default export: that of its file, or of the folder of an index file."""
    stem = splitext(basename(path))[0]
    stem = basename(dirname(path)) if stem == "index" else stem
    if not re.search(r"[-_.]", stem):
        return stem
    name = pascal_case(stem)
    return name[:1].lower() + name[1:]
