"""Traces symbols back through the commits that edited, renamed and moved them.

The result is the lines that each commit added to and deleted from each symbol. A segment is the time that a symbol
spent under one name in one file. Tracing repeats three phases until no segment is left:

1. Parse the changes to each file that has a pending segment.
2. Walk each segment back to the commit in which its name appeared, and record the edits on the way.
3. If a similar body vanished in that commit, from any file, queue the segment of that body's name.

For example, if commit 5 removes `a.py#load` and adds a nearly equal `b.py#read`, then the history of `read` is its own
edits after commit 5, the lines that differed in commit 5, and the earlier edits of `load`.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import compress
from typing import NamedTuple

from coresample.enrich.history.functions.edit_log import EditLog, Step, StepBatch
from coresample.enrich.history.functions.tracks import Track, Tracks
from coresample.extract.languages import Language
from coresample.extract.symbol_edits import SymbolBody, SymbolEdits
from query_core.comparison.bodies import Body, match_bodies
from query_core.comparison.sketches import hashes_of

NOW = 1 << 62


class Segment(NamedTuple):
    track: Track
    name: str
    left_in: int = NOW
    """The index of the commit in which the symbol was renamed or moved away."""


class Origin(NamedTuple):
    segment: Segment
    body: SymbolBody


class SymbolTracer:
    def __init__(self, tracks: Tracks, log: EditLog) -> None:
        self._tracks, self._log = tracks, log
        self.failed: set[Track] = set()
        self.creations: set[tuple[int, int]] = set()
        """Each pair of a symbol and a commit that first wrote it."""
        self.moves: set[tuple[int, int]] = set()
        """Each pair of a symbol and a commit that moved or renamed it."""

    def trace_symbols(self, starts: Mapping[int, Segment]) -> dict[int, dict[int, tuple[int, int]]]:
        """Return, for each symbol, the lines added and deleted by each commit that changed it."""
        rows: dict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
        pending, seen = list(starts.items()), set(starts.items())
        while pending:
            self._read(list(dict.fromkeys(segment.track for _, segment in pending)))
            births = []
            for symbol, segment in pending:
                for number, edits in _commits_of_segment(segment):
                    if segment.name in edits.edited:
                        rows[symbol][number] = edits.edited[segment.name]
                    else:
                        births.append((symbol, segment, number, edits.appeared[segment.name]))
            origins = self._origins(births)
            pending = []
            for symbol, segment, number, body in births:
                origin = origins.get((segment.track, number, segment.name))
                rows[symbol][number] = body.edits_since(origin.body) if origin else (len(body.lines), 0)
                (self.moves if origin else self.creations).add((symbol, number))
                if origin and (symbol, origin.segment) not in seen:
                    seen.add((symbol, origin.segment))
                    pending.append((symbol, origin.segment))
        return rows

    def _read(self, tracks: list[Track]) -> None:
        batches = {}
        for track in tracks:
            language = self._language(track.steps) if track.edits is None else None
            if language:
                batches[track] = StepBatch(track.steps, language, track.repeated_names)
        for track, edits in zip(batches, self._log.edits(list(batches.values())), strict=True):
            if edits is None:
                self.failed.add(track)
            else:
                track.keep(edits)

    def _language(self, steps: list[Step]) -> Language | None:
        """Return the last language that a file had."""
        return next(filter(None, self._log.languages(reversed(steps))), None)

    def _origins(self, births: list[tuple[int, Segment, int, SymbolBody]]) -> dict[tuple[Track, int, str], Origin]:
        """Find the symbol that each new symbol was renamed or moved from, if there is one.

        Another file is parsed only if the commit removed at least half of a new body's lines from it.
        """
        sought: dict[int, dict[Track, list[frozenset[int]]]] = defaultdict(lambda: defaultdict(list))
        for _, segment, number, body in births:
            sought[number][segment.track].append(hashes_of(body.sketch))
        shrunk = [
            (life, step) for number in sought for life, step in self._tracks.changes_in(number) if step.change.deleted
        ]
        others = list(compress(shrunk, self._log.languages(step for _, step in shrunk)))
        diffs = self._log.diffs(step for _, step in others)
        sources = [
            (track, step)
            for life, step in others
            if (track := self._tracks.of_life(life)) not in sought[step.number]
            and any(
                2 * len(hashes & diffs[step.blobs].removed) >= len(hashes)
                for group in sought[step.number].values()
                for hashes in group
            )
        ]
        changed = {number: {track: (track.edits or {})[number] for track in sought[number]} for number in sought}
        for track, step, edits in self._edits_of(sources):
            changed[step.number][track] = edits
        return {key: origin for number in changed for key, origin in _moves(number, changed[number])}

    def _edits_of(self, steps: list[tuple[Track, Step]]) -> Iterator[tuple[Track, Step, SymbolEdits]]:
        batches: dict[Track, StepBatch] = {}
        for track, step in sorted(steps, key=lambda entry: entry[1].number):
            if language := batches[track].language if track in batches else self._language([step]):
                batches.setdefault(track, StepBatch([], language, track.repeated_names)).steps.append(step)
        for (track, batch), edits in zip(batches.items(), self._log.edits(list(batches.values())), strict=True):
            yield from ((track, step, found) for step, found in zip(batch.steps, edits or (), strict=False))


def _commits_of_segment(segment: Segment) -> Iterator[tuple[int, SymbolEdits]]:
    """Yield the commits that edited or began a segment, with their edits.

    This includes edits after the symbol moved away, which come from branches that had not seen the move yet.
    """
    numbers, edits = segment.track.mentions.get(segment.name, []), segment.track.edits or {}
    index = bisect_left(numbers, segment.left_in)
    for number in reversed(numbers[:index]):
        # A name both vanishes and appears in a commit in which a new function takes it over.
        if segment.name in edits[number].appeared or segment.name not in edits[number].vanished:
            yield number, edits[number]
        if segment.name in edits[number].vanished:
            break
    for number in numbers[index + 1 :]:
        if segment.name not in edits[number].edited:
            break
        yield number, edits[number]


def _moves(number: int, changed: Mapping[Track, SymbolEdits]) -> Iterator[tuple[tuple[Track, int, str], Origin]]:
    appeared: dict[tuple[Track, str], Body] = {}
    gone: dict[tuple[Track, str], Body] = {}
    for track, edits in changed.items():
        appeared |= {(track, name): Body(track, name, body.sketch) for name, body in edits.appeared.items()}
        gone |= {(track, name): Body(track, name, body.sketch) for name, body in edits.vanished.items()}
    for (track, name), (old_track, old_name) in match_bodies(appeared, gone).items():
        yield (track, number, name), Origin(Segment(old_track, old_name, number), changed[old_track].vanished[old_name])
