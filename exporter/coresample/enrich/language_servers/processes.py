"""Ends a server and every process that it started."""

import secrets
from contextlib import suppress
from time import monotonic, sleep

import psutil

_MARKER = "CORESAMPLE_SERVER"
_KILL_SECONDS = 5
_ROUND_SECONDS = 0.01


class ProcessTree:
    """Tracks a server and its descendants.

    An orphan cannot be found through its parent, so all members also inherit a marker in their environment.
    """

    def __init__(self) -> None:
        self.environment = {_MARKER: secrets.token_hex(16)}
        self._earlier = set(psutil.process_iter())
        self._known: set[psutil.Process] = set()

    def adopt(self, pid: int) -> None:
        with suppress(psutil.Error):
            self._known.add(psutil.Process(pid))

    def members(self) -> set[psutil.Process]:
        """Return the members that still run. They are also recorded, in case their parents exit first."""
        self._known.update(filter(self._is_marked, set(psutil.process_iter()) - self._earlier))
        for process in list(self._known):
            with suppress(psutil.Error):
                self._known.update(process.children(recursive=True))
        return set(filter(_runs, self._known))

    def kill(self) -> None:
        """Kill all members. This repeats, because a process may start another just before it dies."""
        deadline = monotonic() + _KILL_SECONDS
        while (members := self.members()) and monotonic() < deadline:
            for process in members:
                with suppress(psutil.Error):
                    process.kill()
            sleep(_ROUND_SECONDS)

    def _is_marked(self, process: psutil.Process) -> bool:
        try:
            return process.environ().get(_MARKER) == self.environment[_MARKER]
        except (psutil.Error, OSError):
            return False


def _runs(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
