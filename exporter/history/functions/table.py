"""Follows a snapshot's hottest symbols, and lays their histories out as a section."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from exporter.analysis.analysed import Analysis
from exporter.history.functions.edit_log import EditLog
from exporter.history.functions.following import Follower, Strand
from exporter.history.functions.tracks import Tracks
from exporter.history.functions.uncommitted import Place
from exporter.languages.facts import Symbol
from exporter.paths import encode_path
from query_core.dataset.sections import FunctionChanges
from query_core.names import unlabelled

_REPEATED = re.compile(r"(.+)~[0-9]+")


class Sought(NamedTuple):
    """A file whose committed symbols are to be followed."""

    file: int
    namesakes: list[str]
    origins: dict[str, tuple[bytes, str] | None]
    """For each symbol: the path and the name that it has in the commit, if it was renamed or moved since."""


class Followed(Struct):
    measured: list[int]
    """The files on which the parser did not fail."""
    since: int | None
    rows: list[tuple[int, str, int, int, int]]
    """A file, a symbol's name, a commit's number, and the lines added and deleted."""


def sought_in(analysis: Analysis, files: Collection[int], committed: Mapping[Place, Place | None]) -> list[Sought]:
    """`committed` says where the symbols that are not committed yet came from."""
    sought = []
    for file in sorted(files):
        path, symbols = analysis.files[file].path, analysis.files[file].facts.symbols
        origins: dict[str, tuple[bytes, str] | None] = {}
        for symbol in symbols:
            if origin := committed.get((path, symbol.name)):
                origins[symbol.name] = encode_path(origin[0]), origin[1]
            elif (path, symbol.name) not in committed:
                origins[symbol.name] = None
        sought.append(Sought(file, sorted(set(_namesakes(symbols))), origins))
    return sought


def follow(sought: list[Sought], tip: str, tracks: Tracks, log: EditLog) -> Followed:
    starts: dict[tuple[int, str], Strand] = {}
    for file, namesakes, origins in sought:
        if track := tracks.of_file(file):
            track.namesakes = frozenset(namesakes)
        for name, origin in origins.items():
            if start := tracks.of_path(origin[0], tip) if origin else track:
                starts[file, name] = Strand(start, origin[1] if origin else name)
    follower, symbols = Follower(tracks, log), list(starts)
    rows = [
        (*symbols[symbol], commit, *lines)
        for symbol, by_commit in sorted(follower.follow(dict(enumerate(starts.values()))).items())
        for commit, lines in sorted(by_commit.items())
        if any(lines) and not tracks.is_ignored(commit)
    ]
    return Followed([file for file, *_ in sought if tracks.of_file(file) not in follower.failed], tracks.since, rows)


def function_changes(analysis: Analysis, followed: Followed) -> FunctionChanges:
    declared = [file.facts.symbols for file in analysis.files]
    first_symbols = [0, *accumulate(map(len, declared))]
    numbers = {
        (file, symbol.name): number
        for file in {row[0] for row in followed.rows}
        for number, symbol in enumerate(declared[file], first_symbols[file])
    }
    rows = [(numbers[file, name], *rest) for file, name, *rest in followed.rows]
    symbols, commits, added, deleted = ([row[column] for row in rows] for column in range(4))
    return FunctionChanges(followed.measured, followed.since, symbols, commits, added, deleted)


def _namesakes(symbols: list[Symbol]) -> Iterator[str]:
    """The names that a numbered or labelled symbol gets when it is read without the others."""
    for symbol in symbols:
        repeated = _REPEATED.fullmatch(symbol.name)
        name = repeated[1] if repeated else symbol.name
        yield from {name, name if symbol.anonymous else unlabelled(name)} - {symbol.name}
