"""Listens on the loopback address, and runs the server until it is interrupted."""

import errno
import os
import socket
from contextlib import suppress
from types import FrameType
from typing import TYPE_CHECKING

import uvicorn

from coresample.support.errors import unavailable
from coresample.surfaces.http.answers import Answers
from coresample.surfaces.http.app import make_app

if TYPE_CHECKING:
    from coresample.surfaces.http.watcher import Watcher

_LOOPBACK = "127.0.0.1"
_SECONDS_TO_FINISH = 5


def listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({os.strerror(error.errno or 0)})"
        raise unavailable(
            f"Port {port} {cause}: choose another with `--port`, or any free one with `--port 0`."
        ) from error
    # asyncio leaves this off on a socket that it did not make, and each answer would then wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def url_of(listener: socket.socket, token: str) -> str:
    return f"http://{_LOOPBACK}:{listener.getsockname()[1]}/{token}"


def run(listener: socket.socket, token: str, answers: Answers, watcher: "Watcher | None") -> None:
    def stop_work() -> None:
        answers.cancel_all()
        if watcher:
            watcher.stopping.set()

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            stop_work()
            super().handle_exit(sig, frame)

    config = uvicorn.Config(
        make_app(answers, watcher, token),
        lifespan="off",
        http="h11",  # h11 limits the size of the headers. By default, uvicorn would prefer httptools if installed.
        ws="none",
        log_level="error",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    try:
        if watcher:
            watcher.start()
        with suppress(KeyboardInterrupt):
            Server(config).run([listener])
    finally:
        stop_work()
