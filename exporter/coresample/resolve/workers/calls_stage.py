"""Resolves a snapshot's calls by value flow in another process, or takes the solution from the cache.

No value flows between Python and JavaScript, so each family of languages is solved and cached by itself.
"""

from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass

import msgspec

from coresample.extract.file_facts import FileFacts
from coresample.extract.languages import language_of
from coresample.extract.versions import source_fingerprint
from coresample.inputs.files.content import ContentReader
from coresample.inputs.files.listing import Listing
from coresample.inputs.workspace import Workspace
from coresample.resolve.call_graph import FileCalls, ResolvedCalls
from coresample.resolve.workers.calls_job import CallsJob, Solution, solve_job
from coresample.resolve.workers.pool import ParserPool
from coresample.store.cache import Cache, key_part
from coresample.support.parallel import in_background
from coresample.support.paths import decode_path, encode_path
from query_core.support.call_families import call_family

# Solving takes about 25 times the job's size in memory, so a process that had a larger job is ended afterwards.
_MOST_BYTES_OF_A_KEPT_PROCESS = 5_000_000
_DECODER = msgspec.msgpack.Decoder(Solution)


@dataclass
class CallsStage:
    pool: ParserPool
    workspace: Workspace
    cache: Cache
    as_listed: bool = True
    """This is False once a solution was not fit to be cached."""

    def start(self, files: Mapping[str, FileFacts], listing: Listing) -> Future[ResolvedCalls]:
        """Start resolving the calls of these files, which are in the order that numbers them."""
        locations = {encode_path(path): location for path, location in listing.files.items()}
        jobs = [CallsJob(inputs, locations) for inputs in _inputs_by_family(files)]
        keys = [f"calls/{source_fingerprint()}/{key_part(job.files)}" for job in jobs]
        # The cache is read here, because on another thread each of SQLite's steps would wait for this busy one.
        cached = self.cache.get(keys)

        def resolve(jobs: list[CallsJob]) -> ResolvedCalls:
            by_path: dict[str, FileCalls] = {}
            for key, job in zip(keys, jobs, strict=True):
                solution = _still_valid(cached.get(key), job) or self._solve(key, job)
                self.as_listed &= solution.as_listed
                by_path |= {decode_path(path): file for path, file in solution.files.items()}
            # The solver was given each site's index in its file instead of its line.
            for path, file in by_path.items():
                file.calls.site_lines = list(map(files[path].site_lines.__getitem__, file.calls.site_lines))
            return by_path

        return in_background(resolve, jobs)

    def _solve(self, key: str, job: CallsJob) -> Solution:
        size = sum(map(len, job.files.values()))
        (encoded,) = self.pool.analyse([job], then_end=size > _MOST_BYTES_OF_A_KEPT_PROCESS)
        if not encoded:
            # The process failed or was killed. Doing its work here gives the result, or else raises the real error.
            with ContentReader(self.workspace) as reader:
                return solve_job(reader, job)
        solution = _DECODER.decode(encoded)
        if solution.as_listed:
            self.cache.put({key: encoded})
        return solution


def _inputs_by_family(files: Mapping[str, FileFacts]) -> list[dict[bytes, bytes]]:
    """Return a `CallsJob.files` for each family. The largest comes last, as its process may be ended afterwards."""
    families: dict[str, dict[bytes, bytes]] = {}
    for path, facts in files.items():
        if facts.solver_input and facts.code and (language := language_of(path, facts.code.script)):
            families.setdefault(call_family(language.name), {})[encode_path(path)] = facts.solver_input
    empty = dict.fromkeys(map(encode_path, files), b"")
    return [empty | own for own in sorted(families.values(), key=lambda own: sum(map(len, own.values())))]


def _still_valid(cached: bytes | None, job: CallsJob) -> Solution | None:
    """Return a cached solution unless one of the configs that it depends on has changed."""
    solution = _DECODER.decode(cached) if cached else None
    if solution and all(job.locations.get(path) == location for path, location in solution.consulted.items()):
        return solution
    return None
