"""Finds the file that an `#include` names, and so what each file can see. No build system is asked."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from posixpath import basename, dirname

from exporter.languages.c.library import C_HEADERS
from exporter.languages.resolution import Project, closest, within
from exporter.languages.scoped.facts import Import, Names
from exporter.languages.scoped.layout import Destination, Layout
from exporter.languages.scoped.rules import OneOf

_C_HEADER = OneOf(C_HEADERS)
_CPP_HEADER = re.compile(r"[a-z_0-9]+")
INCLUDE_KEYWORDS = ('"', "<")


class Includes(Layout):
    def __init__(self, project: Project, files: Mapping[str, Names]) -> None:
        super().__init__(project, files)
        self._by_name = defaultdict(list)
        for path in sorted(project.paths):
            self._by_name[basename(path)].append(path)
        self._bits = {path: 1 << number for number, path in enumerate(files)}
        self._seen: dict[str, int] = {}
        self._included = cache(self._included_by)

    def sees(self, path: str, other: str) -> bool:
        if path not in self._seen:
            seen, pending = self._bits[path], [path]
            while pending:
                for header in self._included(pending.pop()):
                    if not seen & self._bits[header]:
                        seen |= self._seen.get(header, self._bits[header])
                        pending += [] if header in self._seen else [header]
            self._seen[path] = seen
        return bool(self._seen[path] & self._bits[other])

    def locate(self, path: str, written: Import) -> Destination:
        name = written.specifier.replace("\\", "/")
        if written.keyword not in INCLUDE_KEYWORDS:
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
        # A quoted name below a folder that the tree lacks is another project's.
        is_foreign = not found and (written.keyword == "<" or ("/" in name and name == tail))
        return Destination(external=f"header:{name.partition('/')[0]}" if is_foreign else "")

    def _included_by(self, path: str) -> list[str]:
        found = (self.locate(path, written).file for written in self.files[path].imports)
        return [header for header in found if header in self.files]
