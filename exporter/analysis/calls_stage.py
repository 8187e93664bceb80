"""Solves a snapshot's calls in another process, while this one goes on with its imports and history."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

import msgspec
from msgspec.structs import replace

from exporter.analysis.calls_job import CallsJob, FlowingFile, solve_job
from exporter.analysis.file_facts import FileFacts
from exporter.analysis.pool import ParserPool
from exporter.calls import FileCalls
from exporter.files.content import ContentReader
from exporter.files.listing import Listing
from exporter.git.program import encode_path
from exporter.parallel import awaited

# Less than this is solved before another process would have started.
_FEWEST_BYTES_SENT = 300_000
_DECODER = msgspec.msgpack.Decoder(dict[int, FileCalls])


def start_solving(
    files: Sequence[tuple[str, FileFacts]], listing: Listing, pool: ParserPool, reader: ContentReader
) -> Callable[[], dict[str, FileCalls]]:
    """Returns a function that waits for the calls. The `files` are in the order that numbers them."""
    job = CallsJob(
        [encode_path(path) for path, _ in files],
        [
            FlowingFile(number, replace(facts.code, symbols=[]), facts.flow)
            for number, (_, facts) in enumerate(files)
            if facts.code and facts.flow
        ],
        {encode_path(path): location for path, location in listing.files.items()},
    )
    thread = ThreadPoolExecutor(1)
    is_large = sum(len(file.flow) for file in job.files) >= _FEWEST_BYTES_SENT
    answer = thread.submit(pool.analyse, [job]) if is_large else None
    thread.shutdown(wait=False)

    def solved() -> dict[str, FileCalls]:
        # If the process was killed or failed, doing its work here gives the result, or else the error.
        encoded = awaited(answer)[0] if answer else b""
        by_number = _DECODER.decode(encoded) if encoded else solve_job(reader, job)
        return {files[number][0]: calls for number, calls in by_number.items()}

    return solved
