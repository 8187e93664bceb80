"""Shares one engine among the concurrent requests of a server."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event, Lock

from coresample.operations.guarded_source import GuardedSource
from coresample.operations.host import Host
from coresample.support.engine import make_engine
from coresample.support.progress import Cancellable
from query_core.errors import QueryError

_HOST_COMMANDS_AT_ONCE = 4


class SharedEngine:
    """Runs the core's commands one at a time, because they fill shared caches. Host commands run in parallel."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._core = make_engine(GuardedSource(host.source) if host.source.live else host.source)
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
            return make_engine(host.source, host.handlers()).query_json(name, args_json)
        except KeyboardInterrupt:  # Ctrl-C reached a parser process.
            return json.dumps(QueryError("not_served", f"{name} was interrupted.").envelope())

    async def ask(self, name: str, args_json: str, cancel: Event) -> str:
        """Run `query_json` from an event loop. Cancelling the waiting task also ends the work."""
        threads = self._host_threads if name in self.host_commands else self._core_thread
        try:
            return await asyncio.wrap_future(threads.submit(self.query_json, name, args_json, cancel))
        finally:
            cancel.set()
