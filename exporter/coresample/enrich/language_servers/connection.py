"""Extends pygls's client to record the server's progress reports, errors and standard error output."""

import asyncio
import logging
from collections import deque
from functools import reduce
from importlib.metadata import version
from time import monotonic
from typing import Any

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from coresample.enrich.language_servers.launching import Launch

# Without a handler, pygls would print tracebacks for errors that we report ourselves.
logging.getLogger("pygls").addHandler(logging.NullHandler())

_ACKNOWLEDGED = (
    types.WINDOW_SHOW_MESSAGE_REQUEST,
    types.WINDOW_WORK_DONE_PROGRESS_CREATE,
    types.CLIENT_REGISTER_CAPABILITY,
    types.CLIENT_UNREGISTER_CAPABILITY,
    types.WORKSPACE_DIAGNOSTIC_REFRESH,
)
_LOG_BYTES = 1500


class Connection(LanguageClient):
    def __init__(self, launch: Launch, status_notification: str | None) -> None:
        super().__init__("coresample", version("coresample"))
        self._launch = launch
        self.work: dict[int | str, str] = {"status": "loading the project"} if status_notification else {}
        """The title of each task that the server says it is busy with."""
        self.last_work = monotonic()
        self.fault: str | None = None
        self._stderr = b""
        self._errors: deque[str] = deque(maxlen=3)

        def on(method: str, handler: Any) -> None:
            # pygls sets attributes on a handler, which a bound method does not allow.
            self.feature(method)(lambda params: handler(params))

        for method in _ACKNOWLEDGED:
            on(method, lambda _: None)
        on(types.WORKSPACE_CONFIGURATION, self._configuration)
        on(types.PROGRESS, self._progress)
        on(types.WINDOW_SHOW_MESSAGE, self._message)
        on(types.WINDOW_LOG_MESSAGE, self._message)
        if status_notification:
            on(status_notification, self._status)

    @property
    def process(self) -> asyncio.subprocess.Process:
        assert self._server
        return self._server

    @property
    def log(self) -> str:
        return "\n".join([*self._errors, self._stderr.decode(errors="replace")]).strip()

    async def read_stderr(self) -> None:
        """Drain standard error, because a full pipe would block the server. Keep only the start and the end."""
        while self.process.stderr and (piece := await self.process.stderr.read(1 << 16)):
            output = self._stderr + piece
            self._stderr = output if len(output) <= 2 * _LOG_BYTES else output[:_LOG_BYTES] + output[-_LOG_BYTES:]

    def report_server_error(self, error: Exception, source: Any) -> None:
        if getattr(error, "code", None) != types.ErrorCodes.MethodNotFound:
            self.fault = f"sent a message that cannot be read ({error})"

    def _configuration(self, params: types.ConfigurationParams) -> list[Any]:
        sections = ((item.section or "").split(".") for item in params.items)
        return [reduce(lambda at, key: at.get(key, {}), keys, self._launch.configuration) for keys in sections]

    def _progress(self, params: types.ProgressParams) -> None:
        report = params.value or {}
        self._note(params.token, None if report.get("kind") == "end" else report.get("title", "working"))

    def _status(self, params: Any) -> None:
        self._note("status", None if params.quiescent else "loading the project")
        if message := getattr(params, "message", None):
            self._errors.append(message[:_LOG_BYTES])

    def _note(self, token: int | str, title: str | None) -> None:
        self.last_work = monotonic()
        if title is None:
            self.work.pop(token, None)
        else:
            self.work.setdefault(token, title)

    def _message(self, params: types.ShowMessageParams | types.LogMessageParams) -> None:
        if params.type == types.MessageType.Error:
            self._errors.append(params.message[:_LOG_BYTES])
