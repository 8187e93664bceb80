"""Holds what Ruby and Java share. Their files declare classes, and we list whole files and methods by name."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field

from coresample.extract.languages.facts.name_uses import NameUses, Part
from coresample.extract.languages.scoped.name_parts import own_word
from coresample.resolve.analysis import AnalysedFile, Analysis
from coresample.resolve.unused.by_name import UsesByName, text_unit
from coresample.resolve.unused.graph import NOT_PARSED, UseGraph, file_unit, symbol_unit
from coresample.support.reachable import reachable
from query_core.support.roles import NON_PRODUCTION_ROLES, TEST_CODE

WORD = re.compile(r"\w+")

_TOO_LARGE = "A file that may use them is too large to read."
_NO_USE = re.compile(
    r"(?i)(^|/)(node_modules/|\.rubocop|(locales|\w*cassettes)/.*\.yml$"
    r"|(change(s|log)|history|news|release[-_]?notes)(\.(md|adoc))?$)"
)
_EVERYWHERE = text_unit("")


@dataclass(eq=False)
class Type:
    part: Part
    source: "Source"
    is_nested: bool
    methods: list[Part] = field(default_factory=list)

    @property
    def name(self) -> str:
        return own_word(self.part.symbol)

    @property
    def inspects_self(self) -> bool:
        return any(part.inspects_self for part in (self.part, *self.methods))


class Source:
    def __init__(self, file: AnalysedFile, uses: NameUses) -> None:
        self.file, self.path, self.uses = file, file.path, uses
        self.is_product = file.role not in NON_PRODUCTION_ROLES
        self.is_test = file.role in TEST_CODE
        self.types: list[Type] = []
        around: list[Type] = []
        for part in uses.parts[1:]:
            while around and not part.symbol.startswith(f"{around[-1].part.symbol}."):
                around.pop()
            if part.kind != "method":
                self.types.append(Type(part, self, bool(around)))
                around.append(self.types[-1])
            elif around:
                around[-1].methods.append(part)


def sources_in(analysis: Analysis, language: str) -> list[Source]:
    return [
        Source(file, file.facts.code.name_uses)
        for file in analysis.files
        if file.facts.code and file.facts.code.name_uses and file.language and file.language.name == language
    ]


class Hierarchy:
    """`resolve` returns the repository's own types that a base may mean."""

    def __init__(self, types: list[Type], resolve: Callable[[Type, str], Collection[Type]]) -> None:
        # A base that many types may mean is one node, so that the edges stay few.
        self._up: dict[object, list[object]] = defaultdict(list)
        self._down: dict[object, list[object]] = defaultdict(list)
        self.outside: dict[Type, list[str]] = {each: [] for each in types}
        for each in types:
            for base in each.part.bases:
                found = resolve(each, base)
                if not found or (len(found) == 1 and each in found):
                    self.outside[each].append(base)
                    continue
                edges = [] if base in self._up else [(base, parent) for parent in found]
                for lower, upper in (*edges, (each, base)):
                    self._up[lower].append(upper)
                    self._down[upper].append(lower)

    def with_subtypes(self, types: Iterable[Type]) -> set[Type]:
        return _closure(types, self._down)

    def with_relatives(self, types: Iterable[Type]) -> set[Type]:
        """Return the types, their subtypes, and all from which those inherit methods."""
        return _closure(self.with_subtypes(types), self._up)


def _closure(starts: Iterable[Type], edges: dict[object, list[object]]) -> set[Type]:
    found = reachable(list[object](starts), lambda each: edges.get(each, ()))
    return {each for each in found if isinstance(each, Type)}


def fits_any(shapes: Iterable[str]) -> Callable[[str], object]:
    """Return a test of whether a name has one of the shapes, which have `*` at the start, the end or both."""
    each = (
        "^" * (shape[0] != "*") + re.escape(shape.strip("*")) + "$" * (shape[-1] != "*") for shape in sorted(shapes)
    )
    return re.compile("|".join(each) or "(?!)").search


class ClassFiles:
    """Fills the graph. `spellings` returns the further names that some words may stand for."""

    def __init__(self, graph: UseGraph, spellings: Callable[[set[str]], Iterable[str]] = lambda _: ()) -> None:
        self._graph, self._by_name, self._spellings = graph, UsesByName(graph), spellings
        graph.keep(_EVERYWHERE)

    def read_others(self, analysis: Analysis, sources: list[Source], may_name: re.Pattern[str]) -> Iterator[str]:
        """Count the words of other files as uses, also of excluded files. Yield the text of each that is no test."""
        files, own = {file.path: file for file in analysis.files}, {source.path for source in sources}
        endings = tuple({f".{path.rpartition('.')[2]}" for path in own})
        for path in sorted(analysis.listing.files.keys() - own):
            file = files.get(path)
            if _NO_USE.search(path) or not may_name.search(path) or (file and file.facts.skipped == "binary"):
                continue
            if file and file.facts.skipped == "too_large" and path.endswith(endings):
                self._graph.skip(own, _TOO_LARGE)
            text, is_test = analysis.consult(path) or "", file is not None and file.role in TEST_CODE
            (self._graph.add_test if is_test else self._graph.keep)(text_unit(path))
            found = set(WORD.findall(text))
            self._by_name.mention(text_unit(path), [*found, *self._spellings(found)])
            if not is_test:
                yield text

    def add(self, source: Source, names: Collection[str], methods: Iterable[Part]) -> None:
        """The file may be listed if it has `names`, which are those that use it. The `methods` may be listed too."""
        graph, whole, code = self._graph, file_unit(source.path), source.file.facts.code
        if code and code.syntax_error_line is not None:
            graph.skip([source.path], NOT_PARSED)
        is_judged = source.is_product and source.path not in graph.gaps
        if is_judged and names and not source.file.facts.has_shebang:
            graph.add_candidate(whole)
            for name in names:
                self._by_name.declare(_EVERYWHERE, name, whole)
        else:
            (graph.add_test if source.is_test else graph.keep)(whole)
        listed = {part.symbol for part in methods} if is_judged else set()
        for part in source.uses.parts:
            unit, found = whole, set(part.names.split())
            if part.symbol in listed:
                graph.add_candidate(unit := symbol_unit(source.path, part.symbol), part.start_line, part.end_line)
                self._by_name.declare(whole, own_word(part.symbol), unit)
            elif part.kind == "method":
                # A method that stays may override or implement another of its name.
                found.add(own_word(part.symbol))
            self._by_name.mention(unit, [*found, *self._spellings(found)])

    def link(self) -> None:
        self._by_name.link(self._by_name.reached())
