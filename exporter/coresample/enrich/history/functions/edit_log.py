"""Finds how each change to a file affected its symbols, using memory, then the cache, then git and the parsers."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from coresample.extract.languages import Language, language_of, language_of_content
from coresample.extract.languages.components.pages import is_page
from coresample.extract.languages.shebang import may_be_script
from coresample.extract.symbol_edits import EditsJob, SymbolEdits
from coresample.extract.versions import source_fingerprint
from coresample.inputs.files.content import ContentReader, Location
from coresample.inputs.git.changes import FileChange
from coresample.inputs.git.hunks import Blobs, Diff, read_diffs
from coresample.inputs.git.repository import Repository
from coresample.inputs.workspace import Workspace
from coresample.resolve.workers.pool import ParserPool
from coresample.store.cache import Cache
from coresample.support.parallel import core_count, in_batches, split
from coresample.support.paths import decode_path
from coresample.support.progress import Progress

_DIFFS_IN_A_BATCH = 110
# The first version in a batch is parsed in full, which takes as long as several steps, so short batches are wasteful.
_SHORTEST_PART = 12
_TASK = "Following functions through history"


class Step(NamedTuple):
    """One commit's change to one file."""

    number: int
    """The commit's index in the snapshot's list of commits."""
    commit: str
    change: FileChange

    @property
    def blobs(self) -> Blobs:
        assert self.change.blobs
        return self.change.blobs

    @property
    def path(self) -> str:
        return decode_path(self.change.path)


class StepBatch(NamedTuple):
    """Steps of one file that a parser process handles in sequence, oldest first."""

    steps: list[Step]
    language: Language
    repeated_names: frozenset[str]

    def key(self, step: Step) -> str:
        return "/".join(["edits", source_fingerprint(), self.language.key, *step.blobs, *sorted(self.repeated_names)])


class EditLog:
    """Memoizes diffs and symbol edits for one export, whose snapshots share most of their history."""

    def __init__(self, repository: Repository, pool: ParserPool, cache: Cache, progress: Progress) -> None:
        self._repository, self._pool, self._cache, self._progress = repository, pool, cache, progress
        self._diffs: dict[Blobs, Diff] = {}
        self._edits: dict[str, SymbolEdits] = {}
        self.has_failed = False

    def languages(self, steps: Iterable[Step]) -> list[Language | None]:
        """Return the language of each step's file. Only a file that may be a script is read for that."""
        with ContentReader(Workspace(None, self._repository)) as reader:
            return [
                language_of_content(step.path, reader.whole(Location(step.blobs[1] or step.blobs[0])) or b"")
                if may_be_script(step.path) or is_page(step.path)
                else language_of(step.path)
                for step in steps
            ]

    def diffs(self, steps: Iterable[Step]) -> dict[Blobs, Diff]:
        """Return the diffs by pair of blobs. The result covers these steps, and may hold others too."""
        missing = {_diff_key(step.blobs): step for step in steps if step.blobs not in self._diffs}
        for key, encoded in self._cache.get(missing).items():
            self._diffs[missing.pop(key).blobs] = msgspec.msgpack.decode(encoded, type=Diff)
        wanted = [(step.commit, step.change) for step in sorted(missing.values(), key=lambda step: -step.number)]
        for diffs in in_batches(partial(read_diffs, self._repository), wanted, _DIFFS_IN_A_BATCH):
            self._cache.put({_diff_key(blobs): msgspec.msgpack.encode(diff) for blobs, diff in diffs.items()})
            self._diffs |= diffs
        # A blob may have disappeared since its commit was cached. The parser then fails to read it too.
        if gone := [step.blobs for step in missing.values() if step.blobs not in self._diffs]:
            self._diffs |= {blobs: Diff(blobs) for blobs in gone}
            self.has_failed = True
        return self._diffs

    def edits(self, batches: Sequence[StepBatch]) -> list[list[SymbolEdits] | None]:
        """Return the symbol edits of each step in each batch, or None for a batch on which the parser failed."""
        keys = [list(map(batch.key, batch.steps)) for batch in batches]
        for key, encoded in self._cache.get(key for group in keys for key in group if key not in self._edits).items():
            self._edits[key] = msgspec.msgpack.decode(encoded, type=SymbolEdits)
        left = (
            batch._replace(steps=[step for step in batch.steps if batch.key(step) not in self._edits])
            for batch in batches
        )
        if missing := [batch for batch in left if batch.steps]:
            self._parse(_balanced(missing))
        return [
            [self._edits[key] for key in group] if all(key in self._edits for key in group) else None for group in keys
        ]

    def _parse(self, batches: list[StepBatch]) -> None:
        steps = [step for batch in batches for step in batch.steps]
        self._progress.start(_TASK, len(steps))
        diffs = self.diffs(steps)
        fresh: dict[str, SymbolEdits] = {}
        jobs = [
            EditsJob(batch.language.key, batch.repeated_names, [diffs[step.blobs] for step in batch.steps])
            for batch in batches
        ]
        for batch, (encoded,) in zip(batches, in_batches(self._pool.analyse, jobs, 1), strict=True):
            if encoded:
                found = msgspec.msgpack.decode(encoded, type=list[SymbolEdits])
                fresh |= dict(zip(map(batch.key, batch.steps), found, strict=True))
            else:
                self.has_failed = True
            self._progress.advance(_TASK, len(batch.steps))
        self._edits |= fresh
        self._cache.put({key: msgspec.msgpack.encode(edits) for key, edits in fresh.items()})


def _balanced(batches: list[StepBatch]) -> list[StepBatch]:
    """Split long batches and sort the longest first, so that the work is spread evenly over the cores."""
    longest = max(_SHORTEST_PART, sum(len(batch.steps) for batch in batches) // (2 * core_count()))
    parts = (batch._replace(steps=list(steps)) for batch in batches for steps in split(batch.steps, longest))
    return sorted(parts, key=lambda batch: -len(batch.steps))


def _diff_key(blobs: Blobs) -> str:
    return "/".join(["diff", source_fingerprint(), *blobs])
