"""Runs `coresample serve` on a free port."""

import signal
import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from tempfile import TemporaryFile
from urllib.parse import urlsplit

from tests.helpers.cli import COMMAND


class Connection(HTTPConnection):
    """A bare HTTP connection that joins each route to the server's URL."""

    def __init__(self, url):
        self._address = urlsplit(url)
        super().__init__(self._address.netloc, timeout=60)

    def request(self, method, route, *rest):
        super().request(method, self._address.path + route, *rest)


@contextmanager
def server_process(*arguments, cwd=None):
    """Yield the server's process and URL. On exit, send it SIGINT and assert that it stops cleanly."""
    command = [COMMAND, "serve", "--port", "0", *arguments]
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
    """Yield the URL of a running server, without a trailing slash."""
    with server_process(*arguments, cwd=cwd) as (_, url):
        yield url
