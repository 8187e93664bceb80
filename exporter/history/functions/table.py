"""Lays the histories of a snapshot's hottest symbols out as a section."""

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import accumulate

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


def function_changes(
    analysis: Analysis,
    files: Collection[int],
    committed: Mapping[Place, Place | None],
    tracks: Tracks,
    log: EditLog,
) -> FunctionChanges:
    """`committed` says where the symbols that are not committed yet came from."""
    assert analysis.listing.commit
    declared = [file.facts.code.symbols if file.facts.code else [] for file in analysis.files]
    first_symbols = [0, *accumulate(map(len, declared))]
    starts = {}
    for file in sorted(files):
        path, track = analysis.files[file].path, tracks.of_file(file)
        if track:
            track.namesakes = frozenset(_namesakes(declared[file]))
        for symbol, name in enumerate((each.name for each in declared[file]), first_symbols[file]):
            if origin := committed.get((path, name)):
                if earlier := tracks.of_path(encode_path(origin[0]), analysis.listing.commit):
                    starts[symbol] = Strand(earlier, origin[1])
            elif track and (path, name) not in committed:
                starts[symbol] = Strand(track, name)

    follower = Follower(tracks, log)
    rows = [
        (symbol, commit, *lines)
        for symbol, by_commit in sorted(follower.follow(starts).items())
        for commit, lines in sorted(by_commit.items())
        if any(lines) and not tracks.is_ignored(commit)
    ]
    measured = sorted(file for file in files if tracks.of_file(file) not in follower.failed)
    symbols, commits, added, deleted = ([row[column] for row in rows] for column in range(4))
    return FunctionChanges(measured, tracks.since, symbols, commits, added, deleted)


def _namesakes(symbols: list[Symbol]) -> Iterator[str]:
    """The names that a numbered or labelled symbol gets when it is read without the others."""
    for symbol in symbols:
        repeated = _REPEATED.fullmatch(symbol.name)
        name = repeated[1] if repeated else symbol.name
        yield from {name, name if symbol.anonymous else unlabelled(name)} - {symbol.name}
