"""Looks for unused code, and lays out what was found with the entry points."""

from functools import cache

from coresample.inputs.config.settings import Config
from coresample.resolve.analysis import Analysis
from coresample.resolve.call_graph import columns_of
from coresample.resolve.unused.configured import add_configured_files, add_configured_names
from coresample.resolve.unused.finders import FINDERS
from coresample.resolve.unused.graph import Unit, UseGraph
from coresample.resolve.unused.verdicts import Verdict, find_verdicts
from query_core.dataset.policy import Section
from query_core.dataset.unused import CAUSES, KINDS, EntryPoints, Unused


def unused_sections(analysis: Analysis, config: Config) -> list[Section]:
    graph, files = UseGraph(), analysis.files
    present = {language.name for file in files if file.facts.code and (language := file.language)}
    add_configured_files(graph, files, config.entry_points)
    for finder in FINDERS:
        if not present.isdisjoint(finder.languages):
            finder.describe(graph, analysis)
    add_configured_names(graph, files, config.entry_points)
    layout = _Layout(analysis, graph)
    return [layout.unused(find_verdicts(graph, files) if graph.candidates else []), layout.entry_points()]


class _Layout:
    def __init__(self, analysis: Analysis, graph: UseGraph) -> None:
        self._files, self._graph = analysis.files, graph
        self._rows = {file.path: row for row, file in enumerate(analysis.files)}
        self._places = cache(self._places_in)

    def unused(self, verdicts: list[Verdict]) -> Unused:
        gaps = {why: number for number, why in enumerate(sorted(set(self._graph.gaps.values())), 1)}
        verdicts = sorted((each for each in verdicts if each.unit.path in self._rows), key=self._order)
        files, places, kinds, start_lines, line_counts, causes, *users = columns_of(list(map(self._row, verdicts)), 9)
        return Unused(
            sorted(language for finder in FINDERS for language in finder.languages),
            list(gaps),
            [gaps.get(self._graph.gaps.get(file.path, ""), 0) for file in self._files],
            files,
            places,
            kinds,
            [
                "" if place and each.unit.kind == "symbol" else each.unit.name
                for each, place in zip(verdicts, places, strict=True)
            ],
            start_lines,
            line_counts,
            causes,
            *users,
        )

    def entry_points(self) -> EntryPoints:
        found: dict[tuple[int, int], str] = {}
        for unit, reason in sorted(self._graph.entry_points.items()):
            if unit.path in self._rows and (unit.kind == "file" or self._place(unit)):
                found.setdefault((self._rows[unit.path], self._place(unit)), reason)
        reasons = {reason: index for index, reason in enumerate(sorted(set(found.values())))}
        return EntryPoints(list(reasons), *columns_of([(*key, reasons[found[key]]) for key in sorted(found)], 3))

    def _order(self, verdict: Verdict) -> tuple[int, int, Unit]:
        return self._rows[verdict.unit.path], self._place(verdict.unit), verdict.unit

    def _row(self, verdict: Verdict) -> tuple[int, ...]:
        unit, file, place = verdict.unit, self._rows[verdict.unit.path], self._place(verdict.unit)
        start, end = self._graph.candidates[unit]
        if place and not start:
            symbol = self._files[file].facts.symbols[place - 1]
            start, end = symbol.start_line, symbol.end_line
        users = [(self._rows[user.path], self._place(user)) for user in verdict.users if user.path in self._rows]
        extent = start, end - start + 1 if start else 0
        first_user = users[0] if users else (0, 0)
        return file, place, KINDS.index(unit.kind), *extent, CAUSES.index(verdict.cause), len(set(users)), *first_user

    def _place(self, unit: Unit) -> int:
        """An export has the place of the symbol behind it."""
        behind = self._graph.uses.get(unit, ()) if unit.kind == "export" else (unit,)
        symbols = (each.name for each in behind if each.kind == "symbol" and each.path == unit.path)
        return min((self._places(unit.path).get(name, 0) for name in symbols), default=0)

    def _places_in(self, path: str) -> dict[str, int]:
        return {symbol.name: place for place, symbol in enumerate(self._files[self._rows[path]].facts.symbols, 1)}
