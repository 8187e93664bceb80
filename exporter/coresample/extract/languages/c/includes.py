"""Finds the file that an `#include` names, and so which files each file can see. It does not use the build system."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from posixpath import basename, dirname

from coresample.extract.languages.c.library import C_HEADERS
from coresample.extract.languages.facts.scoped import Import, Names
from coresample.extract.languages.resolution import Project, closest, within
from coresample.extract.languages.scoped.layout import Destination, Layout
from coresample.extract.languages.scoped.rules import OneOf
from coresample.support.reachable import reachable

_C_HEADER = OneOf(C_HEADERS)
_CPP_HEADER = re.compile(r"[a-z_0-9]+")
_INCLUDE_KEYWORDS = ('"', "<")
_CLOSURES_KEPT = 512


class Includes(Layout):
    def __init__(self, project: Project, files: Mapping[str, Names]) -> None:
        super().__init__(project, files)
        self._by_name = defaultdict(list)
        for path in sorted(project.paths):
            self._by_name[basename(path)].append(path)
        included = cache(self._included_by)
        # All transitive closures together would be quadratic in size. Files are resolved in turn, so a few suffice.
        self._closure = lru_cache(_CLOSURES_KEPT)(lambda path: reachable([path], included))

    def sees(self, path: str, other: str) -> bool:
        return other in self._closure(path)

    def reaching(self, path: str, offering: Collection[str]) -> list[str]:
        closure = self._closure(path)
        if len(offering) < len(closure):
            return [other for other in offering if other in closure]
        return sorted(other for other in closure if other in offering)

    def locate(self, path: str, written: Import) -> Destination:
        name = written.specifier.replace("\\", "/")
        if written.keyword not in _INCLUDE_KEYWORDS:
            return Destination(external="cpp:std" if name.partition("::")[0] == "std" else "")
        beside = within(dirname(path), name)
        if written.keyword == '"' and beside in self.project.paths:
            return Destination(file=beside)
        if name in _C_HEADER or _CPP_HEADER.fullmatch(name):
            return Destination(external=f"{'c' if '.' in name else 'cpp'}:{name}", standard=True)
        tail = re.sub(r"^(\.\.?/)+", "", name)
        found = [
            each for each in self._by_name.get(basename(name), ()) if f"/{each}".endswith(f"/{tail}") and each != path
        ]
        near = closest(path, found)
        near = [each for each in near if f"/{each}".endswith(f"/include/{tail}") or each == tail] or near
        if len(near) == 1:
            return Destination(file=near[0])
        # A quoted name inside a folder that the repository lacks belongs to another project.
        is_foreign = not found and (written.keyword == "<" or ("/" in name and name == tail))
        return Destination(external=f"header:{name.partition('/')[0]}" if is_foreign else "")

    def _included_by(self, path: str) -> list[str]:
        found = (self.destination(path, written).file for written in self.files[path].imports)
        return [header for header in found if header in self.files]
