"""Adds the config's `entry_points` to the graph."""

from collections.abc import Iterable

from coresample.inputs.config.settings import EntryPointSettings
from coresample.resolve.analysis import AnalysedFile
from coresample.resolve.unused.graph import Unit, UseGraph, file_unit, symbol_unit
from query_core.support.patterns import matches_whole

_REASON = "`entry_points` in the config names it"


def add_configured_files(graph: UseGraph, files: list[AnalysedFile], settings: EntryPointSettings) -> None:
    for file in files if settings.files.patterns else ():
        if file.facts.code and settings.files.match_file(file.path):
            graph.add_entry_point(file_unit(file.path), _REASON, with_exports=True)
            graph.configured_files.add(file.path)


def add_configured_names(graph: UseGraph, files: list[AnalysedFile], settings: EntryPointSettings) -> None:
    if not settings.symbols:
        return
    ids = {file.path: file.id for file in files}
    named: Iterable[Unit] = {
        *(symbol_unit(file.path, symbol.name) for file in files for symbol in file.facts.symbols),
        *(unit for unit in graph.candidates if unit.name),
    }
    matched = {
        unit for unit in named if any(matches_whole(each, f"{ids[unit.path]}#{unit.name}") for each in settings.symbols)
    }
    for unit in matched:
        graph.add_entry_point(unit, _REASON)
    for unit in graph.candidates:
        if unit.kind == "export" and any(used.path == unit.path for used in graph.uses.get(unit, set()) & matched):
            graph.keep(unit)
