"""Runs a language server, and offers blocking requests that each have a time limit.

with Server(ADAPTERS["go"], root) as server:
    server.wait_until_indexed({"mux.go": text})
    with server.opened("mux.go", text) as document:
        server.request("textDocument/definition", types.DefinitionParams(document, types.Position(9, 4)))
"""

import asyncio
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, Self

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

from coresample.enrich.language_servers.adapter import Adapter
from coresample.enrich.language_servers.connection import Connection
from coresample.enrich.language_servers.degraded import Degraded
from coresample.enrich.language_servers.launching import prepare
from coresample.enrich.language_servers.processes import ProcessTree
from coresample.support.paths import from_system_path, path_below, system_path

_ASK_AGAIN = (types.LSPErrorCodes.ContentModified, types.LSPErrorCodes.ServerCancelled)
_POLL_SECONDS = 0.05
_SHUTDOWN_SECONDS = 1
_CAPABILITIES = types.ClientCapabilities(
    workspace=types.WorkspaceClientCapabilities(configuration=True, workspace_folders=True),
    text_document=types.TextDocumentClientCapabilities(
        document_symbol=types.DocumentSymbolClientCapabilities(
            hierarchical_document_symbol_support=True,
            symbol_kind=types.ClientSymbolKindOptions(list(types.SymbolKind)),
        ),
        call_hierarchy=types.CallHierarchyClientCapabilities(),
    ),
    window=types.WindowClientCapabilities(work_done_progress=True),
    experimental={"serverStatusNotification": True},
)


class Refused(Exception):
    """The server answered one request with an error. It can still take other requests."""

    def __init__(self, error: JsonRpcException) -> None:
        super().__init__(error.message)
        self.unknown_method = error.code == types.ErrorCodes.MethodNotFound


class Server(ExitStack):
    """A running language server. Leaving the `with` block ends all its processes.

    Its methods raise `Degraded` if the server is missing, dies or takes too long.
    """

    def __init__(
        self,
        adapter: Adapter,
        root: Path,
        *,
        timeout: float = 120,
        command: Sequence[str] = (),
        folders: Sequence[str] = ("",),
    ) -> None:
        """Prepare a server for the workspace `folders`, which are below `root`. `command` overrides the adapter's."""
        super().__init__()
        self._adapter = adapter
        self._root = root.resolve()
        self._timeout = timeout
        self._command = command
        self._folders = folders
        self._open: set[str] = set()

    def __enter__(self) -> Self:
        try:
            self._start()
        except BaseException:
            self.close()
            raise
        return self

    def request(self, method: str, params: Any, timeout: float | None = None) -> Any:
        """Send a request and return the result, both in lsprotocol's types. Raise `Refused` on an error response."""
        limit = self._timeout if timeout is None else timeout
        deadline = monotonic() + limit
        while True:
            answer = self._send(method, params)
            if not self._wait(answer.done, deadline, answer):
                raise self._too_slow(f"did not answer {method} within {limit:g} s")
            error = answer.exception()
            if error is None:
                return answer.result()
            if not isinstance(error, JsonRpcException):
                self._idle_until(deadline)  # Wait for the exit status, which says more than a broken pipe.
                raise self._failure(f"failed ({error})")
            if error.code not in _ASK_AGAIN:
                raise Refused(error)
            if monotonic() >= deadline:
                raise self._not_indexing(f"kept putting off {method} for {limit:g} s")
            self._pause()

    @contextmanager
    def opened(self, path: str, text: str) -> Iterator[types.TextDocumentIdentifier]:
        document = types.TextDocumentIdentifier(self.uri_of(path))
        if path in self._open:
            yield document
            return
        item = types.TextDocumentItem(document.uri, self._adapter.language_id(path) or "", 1, text)
        self._connection.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self._open.add(path)
        try:
            yield document
        finally:
            self._open.remove(path)
            if self._connection.process.returncode is None:
                self._connection.text_document_did_close(types.DidCloseTextDocumentParams(document))

    def wait_until_indexed(self, sentinels: Mapping[str, str]) -> None:
        """Wait until the server has symbols for one of these files, and reports no more work.

        `sentinels` maps paths to texts. The files stay open.
        """
        deadline = monotonic() + self._timeout
        documents = [self.enter_context(self.opened(path, text)) for path, text in sentinels.items()]
        while documents and not any(self._has_symbols(document, deadline) for document in documents):
            if monotonic() >= deadline:
                raise self._not_indexing(f"gave no symbols for {', '.join(sentinels)} within {self._timeout:g} s")
            self._pause()
        connection = self._connection
        connection.last_work = monotonic()
        quiet = self._adapter.quiet_seconds
        self._wait(lambda: not connection.work and monotonic() > connection.last_work + quiet, deadline + quiet)
        if connection.work:
            raise self._too_slow(f"was not ready within {self._timeout:g} s")

    def uri_of(self, path: str) -> str:
        return (self._root / system_path(path)).as_uri()

    def path_of(self, uri: str) -> str | None:
        """Return the path relative to the root, or None for a file outside it."""
        return path_below(self._root, Path(system_path(to_fs_path(uri) or "")))

    def _start(self) -> None:
        scratch = Path(self.enter_context(TemporaryDirectory(prefix="coresample-", ignore_cleanup_errors=True)))
        launch = prepare(self._adapter, self._root, scratch, self._command)
        self._name = Path(launch.command[0]).name
        self._loop = self.enter_context(asyncio.Runner()).get_loop()
        self._connection = connection = Connection(launch, self._adapter.status_notification)
        self._processes = ProcessTree()
        self.callback(self._end_processes)
        environment = launch.environment | self._processes.environment
        try:
            # Start outside the project. Inside it, a launcher such as rustup lets the project's files pick the program.
            self._loop.run_until_complete(connection.start_io(*launch.command, cwd=scratch, env=environment))
        except OSError as error:
            raise self._failure(f"could not be started ({error.strerror})") from error
        self._processes.adopt(connection.process.pid)
        self._stderr = self._loop.create_task(connection.read_stderr())
        folders = [self._root / system_path(folder) for folder in self._folders]
        params = types.InitializeParams(
            _CAPABILITIES,
            process_id=os.getpid(),
            root_uri=folders[0].as_uri(),
            workspace_folders=[
                types.WorkspaceFolder(folder.as_uri(), from_system_path(folder.name)) for folder in folders
            ],
            initialization_options=launch.options,
        )
        try:
            self.request(types.INITIALIZE, params)
        except Refused as refusal:
            raise self._failure(f"refused to start ({refusal})") from refusal
        connection.initialized(types.InitializedParams())
        # pyright answers nothing until it has received its settings.
        connection.workspace_did_change_configuration(types.DidChangeConfigurationParams(launch.configuration))
        self.push(self._shut_down)

    def _shut_down(self, failure: type[BaseException] | None, *_: object) -> None:
        """Ask the server to shut down, so that it removes its own temporary files."""
        self._processes.members()  # Record the server's children while it is still their parent.
        if failure is None:
            with suppress(Degraded, Refused):
                self.request(types.SHUTDOWN, None, _SHUTDOWN_SECONDS)
                self._connection.exit(None)
                self._idle_until(monotonic() + _SHUTDOWN_SECONDS)

    def _end_processes(self) -> None:
        self._processes.kill()
        if tasks := asyncio.all_tasks(self._loop):
            self._loop.run_until_complete(asyncio.wait(tasks, timeout=_SHUTDOWN_SECONDS))

    def _has_symbols(self, document: types.TextDocumentIdentifier, deadline: float) -> bool:
        answer = self._send(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, types.DocumentSymbolParams(document))
        if not self._wait(answer.done, max(deadline, monotonic() + _SHUTDOWN_SECONDS), answer):
            raise self._too_slow(f"did not answer {types.TEXT_DOCUMENT_DOCUMENT_SYMBOL} within {self._timeout:g} s")
        return answer.exception() is None and bool(answer.result())

    def _send(self, method: str, params: Any) -> Future[Any]:
        self._check_alive()
        return self._connection.protocol.send_request(method, params)

    def _pause(self) -> None:
        self._idle_until(monotonic() + 2 * _POLL_SECONDS)

    def _idle_until(self, deadline: float) -> None:
        """Wait until the deadline. Raise `Degraded` if the server exits first."""
        self._wait(lambda: False, deadline)

    def _wait(self, is_done: Callable[[], bool], deadline: float, answer: Future[Any] | None = None) -> bool:
        """Wait until `is_done()` or the deadline, and return whether it is done.

        This polls for the server's exit, because its pipes stay open as long as one of its children lives.
        """
        woken = asyncio.Event()
        if answer:
            answer.add_done_callback(lambda _: woken.set())

        async def step() -> None:
            with suppress(TimeoutError):
                await asyncio.wait_for(woken.wait(), _POLL_SECONDS)

        while not is_done():
            self._check_alive()
            if monotonic() >= deadline:
                return False
            self._loop.run_until_complete(step())
        return True

    def _check_alive(self) -> None:
        if (status := self._connection.process.returncode) is not None:
            self._loop.run_until_complete(asyncio.wait([self._stderr], timeout=_POLL_SECONDS))
            raise self._failure(f"ended with status {status}")
        if self._connection.fault:
            raise self._failure(self._connection.fault)

    def _too_slow(self, what: str) -> Degraded:
        if work := self._connection.work:
            return self._not_indexing(f"{what}, and was still busy: {', '.join(work.values())}")
        return Degraded("lsp-unavailable", self._details(what), "Raise --timeout, or try another server with --server.")

    def _not_indexing(self, what: str) -> Degraded:
        return Degraded("lsp-not-indexing", self._details(what), f"Raise --timeout. {self._adapter.project_advice}")

    def _failure(self, what: str) -> Degraded:
        return Degraded(
            "lsp-unavailable", self._details(what), f"Read its details, and update it: `{self._adapter.install}`."
        )

    def _details(self, what: str) -> str:
        return f"{self._name} {what}.\n{self._connection.log}".strip()
