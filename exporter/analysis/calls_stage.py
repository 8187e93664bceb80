"""Gets a snapshot's calls: from the cache, or from another process while this one goes on with imports and history."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial

import msgspec

from exporter.analysis.calls_job import CallsJob, Solution, solve_job
from exporter.analysis.file_facts import FileFacts
from exporter.analysis.pool import ParserPool
from exporter.analysis.versions import extractor_fingerprint
from exporter.calls import FileCalls
from exporter.files.content import ContentReader
from exporter.files.listing import Listing
from exporter.parallel import awaited, in_background
from exporter.paths import decode_path, encode_path
from exporter.store.cache import Cache, key_part

# Less than this is solved before another process would have started.
FEWEST_BYTES_SENT = 300_000
# Solving takes about 25 times the job's size in memory.
_MOST_BYTES_OF_A_KEPT_PROCESS = 5_000_000
# Beyond one for each of the run's snapshots, so that an edit that is undone finds its own.
_SPARE_SOLUTIONS = 3
_KIND = "calls/"
_DECODER = msgspec.msgpack.Decoder(Solution)


@dataclass
class CallsStage:
    pool: ParserPool
    reader: ContentReader
    cache: Cache
    snapshot_count: int

    def start(self, files: Mapping[str, FileFacts], listing: Listing) -> Callable[[], dict[str, FileCalls]]:
        """Returns a function that waits for the calls. The `files` are in the order that numbers them."""
        job = CallsJob(
            {encode_path(path): facts.flowing for path, facts in files.items()},
            {encode_path(path): location for path, location in listing.files.items()},
        )
        pending = self._started(job) if _size(job) >= FEWEST_BYTES_SENT else None

        def solved() -> dict[str, FileCalls]:
            # If the process was killed or failed, doing its work here gives the result, or else the error.
            solution = (awaited(pending) if pending else None) or solve_job(self.reader, job)
            by_path = {decode_path(path): file for path, file in solution.files.items()}
            # The solver saw each site's place in its file where the line would be.
            for path, file in by_path.items():
                file.calls.site_lines = list(map(files[path].site_lines.__getitem__, file.calls.site_lines))
            return by_path

        return solved

    def _started(self, job: CallsJob) -> Future[Solution | None]:
        """Looks into the cache first: beside this busy thread, each of SQLite's steps would wait for its turn."""
        key = f"{_KIND}{extractor_fingerprint()}/{key_part(job.files)}"
        return in_background(partial(self._solved_elsewhere, key, self.cache.get([key]).get(key)), job)

    def _solved_elsewhere(self, key: str, known: bytes | None, job: CallsJob) -> Solution | None:
        if known:
            solution = _DECODER.decode(known)
            if all(job.locations.get(path) == location for path, location in solution.consulted.items()):
                return solution
        (encoded,) = self.pool.analyse([job], then_end=_size(job) > _MOST_BYTES_OF_A_KEPT_PROCESS)
        if not encoded:
            return None
        solution = _DECODER.decode(encoded)
        if solution.as_listed:
            self.cache.put({key: encoded})
            self.cache.keep_newest(_KIND, self.snapshot_count + _SPARE_SOLUTIONS)
        return solution


def _size(job: CallsJob) -> int:
    return sum(map(len, job.files.values()))
