"""Gets the facts of files: from memory, from the cache, or by parsing."""

from collections.abc import Iterable

import msgspec

from coresample.extract.file_facts import FileFacts, facts_variant
from coresample.extract.versions import source_fingerprint
from coresample.inputs.files.content import Location
from coresample.resolve.workers.pool import ParserPool
from coresample.resolve.workers.worker import FactsJob
from coresample.store.cache import Cache
from coresample.support.parallel import core_count, in_background, in_batches, wait_for
from coresample.support.paths import encode_path
from coresample.support.progress import Progress

_LARGEST_BATCH = 16
# Batches stay small because large files are often neighbours, and one core would finish them long after the rest.
_FEWEST_BATCHES_OF_A_CORE = 24
_CACHED_AT_ONCE = 200
# These failures are not cached, because they may not happen on the next run.
_NOT_CACHED = ("unreadable", "parser_failed")
_DECODER = msgspec.msgpack.Decoder(FileFacts)


class Extraction:
    """Keeps facts for one run, so that a file that is the same in several snapshots is parsed and decoded once."""

    def __init__(self, pool: ParserPool, cache: Cache, progress: Progress) -> None:
        self._pool = pool
        self._cache = cache
        self._progress = progress
        self._known: dict[str, FileFacts] = {}
        self.as_listed = True
        """This is False once some facts were not fit to be cached."""

    def facts(self, files: Iterable[tuple[str, Location]], task: str) -> list[FileFacts]:
        """Return the facts for each path and location, in the same order."""
        jobs = [(_key(path, location), FactsJob(encode_path(path), location)) for path, location in files]
        missing = {key: job for key, job in jobs if key not in self._known}
        cached = self._cache.get(missing)
        decoding = in_background(_decoded, cached)
        if unread := {key: job for key, job in missing.items() if key not in cached}:
            self._parse(unread, task)
        self._known |= wait_for(decoding)
        return [self._known[key] for key, _ in jobs]

    def _parse(self, jobs: dict[str, FactsJob], task: str) -> None:
        self._progress.start(task, len(jobs))
        keys, fresh = iter(jobs), {}
        size = min(_LARGEST_BATCH, 1 + len(jobs) // (_FEWEST_BATCHES_OF_A_CORE * core_count()))
        for batch in in_batches(self._pool.analyse, list(jobs.values()), size):
            for encoded, key in zip(batch, keys, strict=False):
                facts = self._known[key] = _DECODER.decode(encoded) if encoded else FileFacts(b"", "parser_failed")
                if jobs[key].location.holds(facts.content_hash) and facts.skipped not in _NOT_CACHED:
                    fresh[key] = encoded
                else:
                    self.as_listed = False
            self._progress.advance(task, len(batch))
            if len(fresh) >= _CACHED_AT_ONCE:
                self._cache.put(fresh)
                fresh = {}
        self._cache.put(fresh)


def _decoded(results: dict[str, bytes]) -> dict[str, FileFacts]:
    return {key: _DECODER.decode(encoded) for key, encoded in results.items()}


def _key(path: str, location: Location) -> str:
    return f"facts/{source_fingerprint()}/{facts_variant(path)}/{location.key or repr(location.disk_path)}"
