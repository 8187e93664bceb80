"""A parser process. It reads batches of jobs on stdin, and writes their results to stdout."""

import gc
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO

import msgspec

from exporter.analysis.calls_job import CallsJob, solve_job
from exporter.analysis.file_facts import FileFacts, facts_of
from exporter.analysis.symbol_edits import EditsJob, read_edits
from exporter.analysis.watchdog import ending_if_stuck
from exporter.files.content import ContentReader, Location
from exporter.git.repository import Repository
from exporter.languages.syntax import TooDeepError
from exporter.paths import decode_path
from exporter.workspace import Workspace


class FactsJob(msgspec.Struct, array_like=True, tag=True):
    path: bytes
    location: Location


Job = FactsJob | EditsJob | CallsJob


def send(stream: IO[bytes], message: object) -> None:
    encoded = msgspec.msgpack.encode(message)
    stream.write(len(encoded).to_bytes(8) + encoded)
    stream.flush()


def receive(stream: IO[bytes]) -> bytes:
    """Raises `EOFError` when the other side has gone."""
    size = int.from_bytes(stream.read(8))
    encoded = stream.read(size)
    if not encoded or len(encoded) < size:
        raise EOFError
    return encoded


def _work(reader: ContentReader, job: Job) -> bytes:
    """Empty if it failed."""
    if isinstance(job, FactsJob):
        return msgspec.msgpack.encode(_analyse(reader, job))
    try:
        result = solve_job(reader, job) if isinstance(job, CallsJob) else list(read_edits(reader, job))
        return msgspec.msgpack.encode(result)
    except Exception:
        return b""


def _analyse(reader: ContentReader, job: FactsJob) -> FileFacts:
    try:
        content = reader.read(job.location)
    except OSError:
        return FileFacts(b"", "unreadable")
    try:
        return facts_of(decode_path(job.path), content)
    except TooDeepError:
        return FileFacts(content.sha256, "too_deep")
    except Exception:  # Trouble in one file costs that file only, and the report names it.
        return FileFacts(content.sha256, "parser_failed")


def main(root: str, git_dir: str) -> None:
    # A job makes many small objects and frees few, so its garbage is collected once, when its answer has been sent.
    gc.disable()
    workspace = Workspace(Path(root) if root else None, Repository(Path(git_dir), None) if git_dir else None)
    with ContentReader(workspace) as reader, suppress(EOFError, BrokenPipeError):
        while True:
            jobs = msgspec.msgpack.decode(receive(sys.stdin.buffer), type=list[Job])
            # The other jobs may rightly take long. That of edits watches each of its steps.
            watched = ending_if_stuck(jobs) if all(isinstance(job, FactsJob) for job in jobs) else jobs
            send(sys.stdout.buffer, [_work(reader, job) for job in watched])
            gc.collect(0)
