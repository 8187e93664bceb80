"""An engine for several callers at once, as a server has."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event, Lock

from exporter.host import Host
from exporter.progress import Cancellable
from query_core.engine import Engine
from query_core.errors import QueryError

_HOST_COMMANDS_AT_ONCE = 4


class SharedEngine:
    """The core's commands take turns, as its snapshots fill their caches when asked. Host commands run beside them."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._core = Engine(host.source)
        self._turn = Lock()
        self._core_thread = ThreadPoolExecutor(1)
        self._host_threads = ThreadPoolExecutor(_HOST_COMMANDS_AT_ONCE)
        self.host_commands = frozenset(host.handlers())

    def query_json(self, name: str, args_json: str, cancel: Event) -> str:
        """Setting `cancel` ends a host command at its next step."""
        if name not in self.host_commands:
            with self._turn:
                return self._core.query_json(name, args_json)
        host = replace(self._host, progress=Cancellable(cancel))
        try:
            return Engine(host.source, host.handlers()).query_json(name, args_json)
        except KeyboardInterrupt:  # Ctrl-C reached a parser process.
            return json.dumps(QueryError("not_served", f"{name} was interrupted.").envelope())

    async def ask(self, name: str, args_json: str, cancel: Event) -> str:
        """The same from an event loop. Cancelling the task that waits also ends the work."""
        threads = self._host_threads if name in self.host_commands else self._core_thread
        try:
            return await asyncio.wrap_future(threads.submit(self.query_json, name, args_json, cancel))
        finally:
            cancel.set()
