"""Describes Go code to the graph of uses.

A bare name may mean any declaration of that name in its folder, whatever the build tags. A name after a dot may mean
any exported one. An exported method may satisfy an interface from outside or be called by a template,
so neither it nor a type with methods is ever listed.
"""

from collections import defaultdict
from posixpath import dirname

from coresample.extract.languages.facts.name_uses import NameUses, Part
from coresample.resolve.analysis import AnalysedFile, Analysis
from coresample.resolve.unused.by_name import UsesByName, text_unit
from coresample.resolve.unused.finder import Finder
from coresample.resolve.unused.graph import NOT_PARSED, UseGraph, file_unit, symbol_unit
from query_core.support.names import own_name
from query_core.support.roles import NON_PRODUCTION_ROLES, TEST_CODE

_CALLED_BY_GO = ("main", "init", "_")
_UNREAD_NEIGHBOUR = "A Go file of their package is excluded or too large to read."


def _describe(graph: UseGraph, analysis: Analysis) -> None:
    packages: dict[str, list[tuple[AnalysedFile, NameUses]]] = defaultdict(list)
    by_name = UsesByName(graph)
    for file in analysis.files:
        if file.path.lower().endswith(".go") and file.facts.code and file.facts.code.name_uses:
            packages[dirname(file.path)].append((file, file.facts.code.name_uses))
        elif (unparsed := file.facts.unparsed) and unparsed.language in ("Assembly", "Go templates", "Text templates"):
            graph.keep(unit := text_unit(file.path))
            names = unparsed.names.split()
            by_name.mention(unit, [*names, *(f"{dirname(file.path)}/{name}" for name in names)])
    read = {file.path for files in packages.values() for file, _ in files}
    unread = {dirname(path) for path in analysis.listing.files if path.endswith(".go") and path not in read}
    is_all_read = all("vendor" in each.split("/") for each in unread)
    for folder, files in packages.items():
        if folder in unread:
            graph.skip((file.path for file, _ in files), _UNREAD_NEIGHBOUR)
        _Package(graph, by_name, folder, files).add(is_all_read=is_all_read)
    by_name.link(by_name.reached())


class _Package:
    def __init__(
        self, graph: UseGraph, by_name: UsesByName, folder: str, files: list[tuple[AnalysedFile, NameUses]]
    ) -> None:
        self._graph, self._by_name, self._folder, self._files = graph, by_name, folder, files
        parts = [part for _, uses in files for part in uses.parts]
        self._with_methods = {part.symbol.partition(".")[0] for part in parts if part.kind == "method"}
        self._declared = {own_name(part.symbol) for part in parts}
        self._has_main = any(uses.is_program for _, uses in files)

    def add(self, *, is_all_read: bool) -> None:
        for file, uses in self._files:
            code, unit = file.facts.code, file_unit(file.path)
            assert code
            (self._graph.add_test if file.role in TEST_CODE else self._graph.keep)(unit)
            if code.syntax_error_line is not None:
                self._graph.skip([file.path], NOT_PARSED)
            # A package called `main` without that function is a plugin, whose host looks its names up.
            is_program = self._has_main and code.names is not None and code.names.package == "main"
            is_closed = is_program or ("internal" in self._folder.split("/") and is_all_read)
            is_judged = file.role not in NON_PRODUCTION_ROLES and not uses.inspects_itself
            has_dot_import = code.names is not None and any(each.binds in (".", "*") for each in code.names.imports)
            for part in uses.parts:
                is_candidate = is_judged and part.symbol and self._may_be_listed(part, is_closed=is_closed)
                self._add_part(file.path, part, is_candidate=bool(is_candidate), has_dot_import=has_dot_import)

    def _add_part(self, path: str, part: Part, *, is_candidate: bool, has_dot_import: bool) -> None:
        unit, name = symbol_unit(path, part.symbol) if is_candidate else file_unit(path), own_name(part.symbol)
        members, names = part.members.split(), part.names.split()
        own = self._declared.intersection([*names, *members])
        self._by_name.mention(unit, [*members, *(names if has_dot_import else ()), *map(self._key, own)])
        if is_candidate:
            self._graph.add_candidate(unit, part.start_line, part.end_line)
            for key in (self._key(name), name) if name[0].isupper() else (self._key(name),):
                self._by_name.declare(file_unit(path), key, unit)
        elif part.symbol == "main" and self._has_main:
            self._graph.add_entry_point(symbol_unit(path, "main"), "a Go program starts there")

    def _may_be_listed(self, part: Part, *, is_closed: bool) -> bool:
        name = own_name(part.symbol)
        if part.has_effects or name in _CALLED_BY_GO or (part.kind != "method" and name in self._with_methods):
            return False
        return not name[0].isupper() or (is_closed and part.kind != "method")

    def _key(self, name: str) -> str:
        return f"{self._folder}/{name}"


GO = Finder(("go",), _describe)
