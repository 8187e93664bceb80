"""Gets what changes did to symbols: from memory, from the cache, or from git and the parsers."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from exporter.analysis.pool import ParserPool
from exporter.analysis.symbol_edits import EditsJob, SymbolEdits
from exporter.analysis.versions import extractor_fingerprint
from exporter.git.changes import FileChange
from exporter.git.hunks import Blobs, Diff, read_diffs
from exporter.git.repository import Repository
from exporter.languages import Language, language_of
from exporter.parallel import core_count, in_batches, split
from exporter.paths import decode_path
from exporter.progress import Progress
from exporter.store.cache import Cache

_DIFFS_IN_A_BATCH = 110
# A run's first version is parsed whole, which takes as long as several steps.
_SHORTEST_PART = 12
_TASK = "Following functions through history"


class Step(NamedTuple):
    """One commit's change of one file."""

    number: int
    """The commit's, in the snapshot."""
    commit: str
    change: FileChange

    @property
    def blobs(self) -> Blobs:
        assert self.change.blobs
        return self.change.blobs

    @property
    def language(self) -> Language | None:
        return language_of(decode_path(self.change.after or self.change.before or b""))


class Run(NamedTuple):
    """Steps that are parsed one after the other, oldest first."""

    steps: list[Step]
    language: Language
    namesakes: frozenset[str]

    def key(self, step: Step) -> str:
        return "/".join(["edits", extractor_fingerprint(), self.language.key, *step.blobs, *sorted(self.namesakes)])


class EditLog:
    """Lasts for one run, whose snapshots share most of their history."""

    def __init__(self, repository: Repository, pool: ParserPool, cache: Cache, progress: Progress) -> None:
        self._repository, self._pool, self._cache, self._progress = repository, pool, cache, progress
        self._diffs: dict[Blobs, Diff] = {}
        self._edits: dict[str, SymbolEdits] = {}
        self.has_failed = False

    def diffs(self, steps: Iterable[Step]) -> dict[Blobs, Diff]:
        """Of at least these steps."""
        missing = {_diff_key(step.blobs): step for step in steps if step.blobs not in self._diffs}
        for key, encoded in self._cache.get(missing).items():
            self._diffs[missing.pop(key).blobs] = msgspec.msgpack.decode(encoded, type=Diff)
        wanted = [(step.commit, step.change) for step in sorted(missing.values(), key=lambda step: -step.number)]
        for batch in in_batches(partial(read_diffs, self._repository), wanted, _DIFFS_IN_A_BATCH):
            self._cache.put({_diff_key(blobs): msgspec.msgpack.encode(diff) for blobs, diff in batch.items()})
            self._diffs |= batch
        return self._diffs

    def edits(self, runs: Sequence[Run]) -> list[list[SymbolEdits] | None]:
        """For each step of each run. None for a run on which the parser failed."""
        keys = [list(map(run.key, run.steps)) for run in runs]
        for key, encoded in self._cache.get(key for group in keys for key in group if key not in self._edits).items():
            self._edits[key] = msgspec.msgpack.decode(encoded, type=SymbolEdits)
        left = (run._replace(steps=[step for step in run.steps if run.key(step) not in self._edits]) for run in runs)
        if missing := [run for run in left if run.steps]:
            self._parse(_spread(missing))
        return [
            [self._edits[key] for key in group] if all(key in self._edits for key in group) else None for group in keys
        ]

    def _parse(self, runs: list[Run]) -> None:
        steps = [step for run in runs for step in run.steps]
        self._progress.start(_TASK, len(steps))
        diffs = self.diffs(steps)
        fresh: dict[str, SymbolEdits] = {}
        jobs = [EditsJob(run.language.key, run.namesakes, [diffs[step.blobs] for step in run.steps]) for run in runs]
        for run, (encoded,) in zip(runs, in_batches(self._pool.analyse, jobs, 1), strict=True):
            if encoded:
                found = msgspec.msgpack.decode(encoded, type=list[SymbolEdits])
                fresh |= dict(zip(map(run.key, run.steps), found, strict=True))
            else:
                self.has_failed = True
            self._progress.advance(_TASK, len(run.steps))
        self._edits |= fresh
        self._cache.put({key: msgspec.msgpack.encode(edits) for key, edits in fresh.items()})


def _spread(runs: list[Run]) -> list[Run]:
    """Longest first, and none so long that a core would be left alone with it."""
    longest = max(_SHORTEST_PART, sum(len(run.steps) for run in runs) // (2 * core_count()))
    parts = (run._replace(steps=list(steps)) for run in runs for steps in split(run.steps, longest))
    return sorted(parts, key=lambda run: -len(run.steps))


def _diff_key(blobs: Blobs) -> str:
    return "/".join(["diff", extractor_fingerprint(), *blobs])
