"""A parser process. It reads batches of jobs on stdin, and writes their results to stdout."""

import gc
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO

import msgspec

from coresample.extract.file_facts import FileFacts, facts_of
from coresample.extract.languages.shebang import script_language
from coresample.extract.languages.syntax import TooDeepError
from coresample.extract.symbol_edits import EditsJob, read_edits
from coresample.inputs.files.content import ContentReader, Location, size_limit
from coresample.inputs.git.repository import Repository
from coresample.inputs.workspace import Workspace
from coresample.resolve.workers.calls_job import CallsJob, solve_job
from coresample.support.log import log_bug
from coresample.support.paths import decode_path
from coresample.support.watchdog import exit_if_stuck


class FactsJob(msgspec.Struct, array_like=True, tag=True):
    path: bytes
    location: Location


Job = FactsJob | EditsJob | CallsJob


def send(stream: IO[bytes], message: object) -> None:
    encoded = msgspec.msgpack.encode(message)
    stream.write(len(encoded).to_bytes(8))
    stream.write(encoded)
    stream.flush()


def receive(stream: IO[bytes]) -> bytes:
    """Read one message. Raise `EOFError` if the other process has closed the pipe."""
    size = int.from_bytes(stream.read(8))
    encoded = stream.read(size)
    if not encoded or len(encoded) < size:
        raise EOFError
    return encoded


def _work(reader: ContentReader, job: Job) -> bytes:
    """Return the job's encoded result, or no bytes if it failed."""
    if isinstance(job, FactsJob):
        return msgspec.msgpack.encode(_analyse(reader, job))
    if isinstance(job, CallsJob):
        reader.end_git()
    try:
        result = solve_job(reader, job) if isinstance(job, CallsJob) else list(read_edits(reader, job))
        return msgspec.msgpack.encode(result)
    except Exception as error:
        log_bug("Resolving calls" if isinstance(job, CallsJob) else "Reading a file's history", error)
        return b""


def _analyse(reader: ContentReader, job: FactsJob) -> FileFacts:
    path = decode_path(job.path)
    try:
        content = reader.read(job.location, size_limit(path))
    except OSError:
        return FileFacts(b"", "unreadable")
    try:
        return facts_of(path, content)
    except TooDeepError:
        return FileFacts(content.sha256, "too_deep", script=script_language(path, content.data))
    except Exception as error:  # A bug in an extractor costs only this file, which the report names.
        log_bug(f"Analysing {path!r}", error)
        return FileFacts(content.sha256, "parser_failed", script=script_language(path, content.data))


def main(root: str, git_dir: str) -> None:
    # A job makes many small objects and frees few, so its garbage is collected once, when its answer has been sent.
    gc.disable()
    # git must run in the working tree, because that is the folder that `safe.directory` names.
    work_tree = Path(root) if root else None
    workspace = Workspace(work_tree, Repository(Path(git_dir), work_tree) if git_dir else None)
    with ContentReader(workspace) as reader, suppress(EOFError, BrokenPipeError):
        while True:
            jobs = msgspec.msgpack.decode(receive(sys.stdin.buffer), type=list[Job])
            # Only parsing has a time limit here. Resolving calls may take long, and an `EditsJob` limits its own steps.
            watched = exit_if_stuck(jobs) if all(isinstance(job, FactsJob) for job in jobs) else jobs
            send(sys.stdout.buffer, [_work(reader, job) for job in watched])
            gc.collect(0)
