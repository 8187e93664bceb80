"""Runs `coresample serve` on a free port."""

import signal
import subprocess
from contextlib import contextmanager
from tempfile import TemporaryFile

from tests.support.cli import COMMAND


@contextmanager
def server_process(*arguments, cwd=None):
    """Gives the process and its URL. Ends it as Ctrl-C does, and fails unless that is a clean end."""
    command = [COMMAND, "serve", *arguments, "--port", "0"]
    with (
        TemporaryFile("a+") as log,
        subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, stderr=log, text=True) as process,
    ):

        def logged():
            log.seek(0)
            return log.read()

        try:
            url = process.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:"), logged()
            yield process, url
            process.send_signal(signal.SIGINT)
            assert (process.wait(60), process.stdout.read()) == (0, ""), logged()
            assert "Traceback" not in logged(), logged()
        finally:
            process.kill()


@contextmanager
def serving(*arguments, cwd=None):
    """Gives the URL, with no slash at its end."""
    with server_process(*arguments, cwd=cwd) as (_, url):
        yield url
