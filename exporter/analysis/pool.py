"""Parser processes on all cores.

They are started afresh and not forked, and unlike `multiprocessing` they do not import the caller's main module. A
grammar that crashes takes only its process with it.
"""

import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

import msgspec

import exporter
from exporter.analysis.worker import Job, receive, send
from exporter.errors import unavailable
from exporter.progress import Cancelled
from exporter.workspace import Workspace

# `-P` keeps the analysed folder off the path, so that none of its modules can stand in for one of ours.
_START = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_DFL); sys.path.append(sys.argv[1]); "
    "from exporter.analysis.worker import main; main(*sys.argv[2:])"
)


class ParserPool:
    def __init__(self, workspace: Workspace) -> None:
        git_dir = workspace.repository.git_dir if workspace.repository else ""
        home = Path(exporter.__file__).parent.parent
        self._command = [sys.executable, "-P", "-c", _START, str(home), str(workspace.root or ""), str(git_dir)]
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        self._busy: set[subprocess.Popen[bytes]] = set()
        self._closed = False

    def analyse(self, jobs: Sequence[Job]) -> list[bytes]:
        """Each job's encoded result, empty if it failed. Each thread that calls this gets a process of its own."""
        # If the process dies, each job gets a second try by itself, so only one that kills its process fails.
        return self._attempt(jobs) or [result for job in jobs for result in self._attempt([job]) or [b""]]

    def _attempt(self, jobs: Sequence[Job]) -> list[bytes] | None:
        try:
            process = self._idle.get_nowait()
        except Empty:
            process = self._started()
        self._busy.add(process)
        if self._closed:
            process.kill()
        results = _exchange(process, jobs)
        self._busy.discard(process)
        if self._closed:
            raise Cancelled
        if results is not None:
            self._idle.put(process)
        return results

    def close(self) -> None:
        """A process is still busy only after a failure or Ctrl-C, and then nobody waits for its answer."""
        self._closed = True
        for process in self._busy.copy():
            process.kill()
        while not self._idle.empty():
            with self._idle.get() as process:
                process.kill()  # It has nothing to save, and would take a while to free its memory.

    def _started(self) -> subprocess.Popen[bytes]:
        for _ in range(2):  # The first may have been killed.
            process = subprocess.Popen(self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            if _exchange(process, []) is not None:
                return process
        raise unavailable("A parser process could not start. Is coresample installed whole?")


def _exchange(process: subprocess.Popen[bytes], jobs: Sequence[Job]) -> list[bytes] | None:
    """None if the process died."""
    assert process.stdin and process.stdout
    try:
        send(process.stdin, jobs)
        return msgspec.msgpack.decode(receive(process.stdout), type=list[bytes])
    except (EOFError, OSError):
        with suppress(OSError), process:
            process.kill()
        if process.returncode == -signal.SIGINT:
            raise KeyboardInterrupt from None
        return None
