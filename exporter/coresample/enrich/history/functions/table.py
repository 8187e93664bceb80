"""Traces the symbols of a snapshot's hottest files, and builds the `FunctionChanges` section from the result."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from coresample.enrich.history.functions.edit_log import EditLog
from coresample.enrich.history.functions.tracer import Segment, SymbolTracer
from coresample.enrich.history.functions.tracks import Tracks
from coresample.enrich.history.functions.uncommitted import SymbolKey
from coresample.extract.languages.facts import Symbol
from coresample.resolve.analysis import Analysis
from coresample.support.paths import encode_path
from query_core.dataset.sections import FunctionChanges
from query_core.support.names import without_label

_REPEATED = re.compile(r"(.+)~[0-9]+")


class TraceRequest(NamedTuple):
    """A file whose committed symbols are to be traced."""

    file: int
    repeated_names: list[str]
    origins: dict[str, tuple[bytes, str] | None]
    """Maps each symbol to its path and name in the commit, or to None if it has not been renamed or moved since."""


class TracedChanges(Struct):
    measured: list[int]
    """The files whose diffs could be read and parsed."""
    since: int | None
    rows: list[tuple[int, str, int, int, int]]
    """Each row has a file's row, a symbol's name, a commit's index, and the lines added and deleted."""
    creating_rows: list[int]
    moving_rows: list[int]


def trace_requests(
    analysis: Analysis, files: Collection[int], committed: Mapping[SymbolKey, SymbolKey | None]
) -> list[TraceRequest]:
    """List the symbols to trace in each of `files`. `committed` is the result of `committed_origins`."""
    requests = []
    for file in sorted(files):
        path, symbols = analysis.files[file].path, analysis.files[file].facts.symbols
        origins: dict[str, tuple[bytes, str] | None] = {}
        for symbol in symbols:
            if origin := committed.get((path, symbol.name)):
                origins[symbol.name] = encode_path(origin[0]), origin[1]
            elif (path, symbol.name) not in committed:
                origins[symbol.name] = None
        requests.append(TraceRequest(file, sorted(set(_repeated_names(symbols))), origins))
    return requests


def trace_symbols(requests: list[TraceRequest], tip: str, tracks: Tracks, log: EditLog) -> TracedChanges:
    starts: dict[tuple[int, str], Segment] = {}
    for file, repeated_names, origins in requests:
        if track := tracks.of_file(file):
            track.repeated_names = frozenset(repeated_names)
        for name, origin in origins.items():
            if start := tracks.of_path(origin[0], tip) if origin else track:
                starts[file, name] = Segment(start, origin[1] if origin else name)
    tracer, symbols = SymbolTracer(tracks, log), list(starts)
    edits = {
        (symbol, commit): lines
        for symbol, by_commit in sorted(tracer.trace_symbols(dict(enumerate(starts.values()))).items())
        for commit, lines in sorted(by_commit.items())
        if any(lines) and not tracks.is_ignored(commit)
    }
    parsed = [file for file, *_ in requests if tracks.of_file(file) not in tracer.failed]
    return TracedChanges(
        measured=[file for file in parsed if not tracks.is_unreadable(file)],
        since=tracks.since,
        rows=[(*symbols[symbol], commit, *lines) for (symbol, commit), lines in edits.items()],
        creating_rows=[row for row, edit in enumerate(edits) if edit in tracer.creations],
        moving_rows=[row for row, edit in enumerate(edits) if edit in tracer.moves],
    )


def function_changes(analysis: Analysis, traced: TracedChanges) -> FunctionChanges:
    declared = [file.facts.symbols for file in analysis.files]
    first_symbols = [0, *accumulate(map(len, declared))]
    numbers = {
        (file, symbol.name): number
        for file in {row[0] for row in traced.rows}
        for number, symbol in enumerate(declared[file], first_symbols[file])
    }
    rows = [(numbers[file, name], *rest) for file, name, *rest in traced.rows]
    symbols, commits, added, deleted = ([row[column] for row in rows] for column in range(4))
    return FunctionChanges(
        traced.measured, traced.since, symbols, commits, added, deleted, traced.creating_rows, traced.moving_rows
    )


def _repeated_names(symbols: list[Symbol]) -> Iterator[str]:
    """Yield the plain names of overloaded or repeated symbols, which they get when parsed without the others."""
    for symbol in symbols:
        repeated = _REPEATED.fullmatch(symbol.name)
        name = repeated[1] if repeated else symbol.name
        yield from {name, name if symbol.anonymous else without_label(name)} - {symbol.name}
