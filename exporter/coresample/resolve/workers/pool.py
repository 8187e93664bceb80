"""Runs parser processes on all cores.

They are started afresh and not forked, and unlike `multiprocessing` they do not import the caller's main module. A
grammar that crashes takes only its process with it.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Lock, Semaphore

import msgspec

import query_core
from coresample.inputs.workspace import Workspace
from coresample.resolve.workers.worker import Job, receive, send
from coresample.support.errors import unavailable
from coresample.support.parallel import core_count
from coresample.support.programs import MALLOC_ENVIRONMENT
from coresample.support.progress import Cancelled

# `-P` keeps the analysed folder off the path, so that none of its modules can stand in for one of ours.
_START = (
    "import os, signal, sys; signal.signal(signal.SIGINT, signal.SIG_DFL); sys.path += sys.argv[1].split(os.pathsep); "
    "from coresample.resolve.workers.worker import main; main(*sys.argv[2:])"
)


class ParserPool:
    def __init__(self, workspace: Workspace) -> None:
        git_dir = workspace.repository.git_dir if workspace.repository else ""
        homes = os.pathsep.join(map(str, (Path(__file__).parents[3], Path(query_core.__file__).parents[1])))
        self._command = [sys.executable, "-P", "-c", _START, homes, str(workspace.root or ""), str(git_dir)]
        self._lock = Lock()
        self._cores = Semaphore(core_count())
        self._idle = [self._launched()]  # The first process starts up while the files are listed.
        self._busy: set[subprocess.Popen[bytes]] = set()
        self._closed = False

    def analyse(self, jobs: Sequence[Job], *, then_end: bool = False) -> list[bytes]:
        """Return each job's encoded result, which is empty if it failed. At most one process works on each core.

        `then_end` is for jobs that take much memory, which a process would not give back. The idle processes are ended
        too, so that their memory does not add to the peak.
        """
        with self._cores:
            # If the process dies, each job gets a second try by itself, so only one that kills its process fails.
            return self._attempt(jobs, then_end) or [
                result for job in jobs for result in self._attempt([job], then_end) or [b""]
            ]

    def end_idle(self) -> None:
        """Give the memory of the idle processes back. A later job would start another."""
        with self._lock:
            while self._idle:
                _end(self._idle.pop())

    def close(self) -> None:
        """End all processes. One is busy only after a failure or Ctrl-C, and its thread then gets `Cancelled`."""
        with self._lock:
            self._closed = True
            for process in self._busy:
                process.kill()
        self.end_idle()

    def _attempt(self, jobs: Sequence[Job], then_end: bool) -> list[bytes] | None:
        process = self._idle_process() or self._started()
        if then_end:
            self.end_idle()
        with self._lock:
            self._busy.add(process)
            if self._closed:
                process.kill()
        results = _exchange(process, jobs)
        with self._lock:
            self._busy.remove(process)
            if self._closed:
                _end(process)
                raise Cancelled
            if results is not None and then_end:
                _end(process)
            elif results is not None:
                self._idle.append(process)
        return results

    def _idle_process(self) -> subprocess.Popen[bytes] | None:
        with self._lock:
            if self._closed:
                raise Cancelled
            return self._idle.pop(0) if self._idle else None

    def _started(self) -> subprocess.Popen[bytes]:
        for _ in range(2):  # The first may have been killed.
            process = self._launched()
            if _exchange(process, []) is not None:
                return process
        raise unavailable("A parser process could not start. Is coresample installed whole?")

    def _launched(self) -> subprocess.Popen[bytes]:
        environment = MALLOC_ENVIRONMENT | os.environ
        return subprocess.Popen(self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)


def _exchange(process: subprocess.Popen[bytes], jobs: Sequence[Job]) -> list[bytes] | None:
    """Send the jobs and return their results, or None if the process died."""
    assert process.stdin and process.stdout
    try:
        send(process.stdin, jobs)
        return msgspec.msgpack.decode(receive(process.stdout), type=list[bytes])
    except (EOFError, OSError):
        _end(process)
        if process.returncode == -signal.SIGINT:
            raise KeyboardInterrupt from None
        return None


def _end(process: subprocess.Popen[bytes]) -> None:
    """Kill the process. It has nothing to save, and a normal exit would spend time freeing memory."""
    with suppress(OSError), process:
        process.kill()
