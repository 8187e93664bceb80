"""Starts the parser processes of in-process exports by forking them from a server that has loaded everything.

A new parser process spends about 0.2 s importing modules and compiling tree-sitter queries. That is most of the cost
of exporting a tiny repository, which the tests do thousands of times. A forked parser is still a separate process that
runs the pool's own command over real pipes, and it serves one export only.

Exports that a test runs as a subprocess start their parsers in the normal way. So do tests that use the fixture
`unforked_parsers`.
"""

import multiprocessing
import os
import subprocess
import sys
from functools import cache
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from threading import Lock
from types import SimpleNamespace

import pytest

from tests.helpers.checkout import CHECKOUT

_CONTEXT = multiprocessing.get_context("forkserver")
_STARTING = Lock()


def subprocess_with_forking():
    """Return a replacement for the pool's `subprocess` module, whose `Popen` forks."""
    usual_settings = _startup_settings(os.environ)

    def start(command, *, env, **pipes):
        if _startup_settings(env) != usual_settings:
            return subprocess.Popen(command, env=env, **pipes)
        assert pipes == {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        return ForkedPython(command, env)

    return SimpleNamespace(**vars(subprocess) | {"Popen": start})


def _startup_settings(environment):
    """Return the variables that a process may read as it starts, which is too early for a fork to change them."""
    return {name: value for name, value in environment.items() if name.startswith(("PYTHON", "CORESAMPLE_"))}


@cache
def _start_server():
    # multiprocessing imports the main module again in each child, and that module imports pytest.
    _CONTEXT.set_forkserver_preload(["pytest", __name__, "tests.helpers.parser_preload"])
    # The server must find the tests' modules, and no module of the repository that is the current folder.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(CHECKOUT))
        patch.setenv("PYTHONSAFEPATH", "1")
        forkserver.ensure_running()


class ForkedPython:
    """Runs a `python -c` command in a forked process, behind the part of `Popen`'s interface that the pool uses."""

    def __init__(self, command, environment):
        code, *arguments = command[command.index("-c") + 1 :]
        child_stdin, stdin = _CONTEXT.Pipe(duplex=False)
        stdout, child_stdout = _CONTEXT.Pipe(duplex=False)
        streams = [child_stdin, child_stdout, Connection(os.dup(2), readable=False)]
        self._process = _CONTEXT.Process(target=_run, args=(code, arguments, dict(environment), streams), daemon=True)
        with _STARTING:
            _start_server()
            self._process.start()
        self.stdin = os.fdopen(os.dup(stdin.fileno()), "wb")
        self.stdout = os.fdopen(os.dup(stdout.fileno()), "rb")
        for connection in (stdin, stdout, *streams):
            connection.close()

    @property
    def returncode(self):
        return self._process.exitcode

    def kill(self):
        self._process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stdout.close()
        try:
            self.stdin.close()
        finally:
            self._process.join()


def _run(code, arguments, environment, streams):
    for descriptor, stream in enumerate(streams):
        os.dup2(stream.fileno(), descriptor)
        stream.close()
    sys.stdin = os.fdopen(0)
    sys.argv = ["-c", *arguments]
    os.environ.clear()
    os.environ.update(environment)
    exec(code, {"__name__": "__main__"})
