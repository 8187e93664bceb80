"""The handlers of the commands that need the repository. They import the analysis only when one is asked for."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from threading import Event, Lock
from typing import TYPE_CHECKING, Protocol

from exporter.files.own_output import is_site
from exporter.opening import SourceAt
from exporter.options import AnalysisOptions
from exporter.output import is_output_name
from exporter.progress import Cancellable, Progress
from exporter.report.site import INDEX
from exporter.workspace import Workspace
from query_core.commands.snapshot_freshness import Freshness
from query_core.commands.snapshot_save import SaveArguments, Saved
from query_core.commands.snapshot_verify import Verification
from query_core.context import described, find_snapshot
from query_core.contract.bounds import BoundedArguments
from query_core.engine import Engine, HostHandler
from query_core.errors import QueryError
from query_core.model.snapshot import Snapshot
from query_core.source import Source

if TYPE_CHECKING:
    from concurrent.futures import Executor

_HOST_COMMANDS_AT_ONCE = 4


class HostSource(Source, Protocol):
    def repository(self) -> tuple[Workspace, Path]:
        """The repository, and the folder of its store."""


@dataclass
class Host:
    source: HostSource
    progress: Progress = field(default_factory=Progress)

    def handlers(self) -> dict[str, HostHandler]:
        """None for a report or a dataset."""
        served: dict[str, HostHandler] = {
            "snapshot.save": self.save,
            "snapshot.freshness": self.freshness,
            "snapshot.verify": self.verify,
        }
        return served if self.source.live else {}

    def save(self, args: SaveArguments) -> Saved:
        from exporter import snapshots

        workspace, store = self.source.repository()
        [record] = snapshots.save(workspace.location, AnalysisOptions(args.rev, store=store), args.ref, self.progress)
        with self.source.reading() as manifest:
            return Saved(snapshot_id=record.id, snapshot=described(manifest, record))

    def freshness(self, args: BoundedArguments) -> Freshness:
        from exporter.evidence.freshness import freshness

        with self.source.reading() as manifest:
            snapshot = Snapshot.load(self.source, find_snapshot(manifest, args.snapshot), [])
            return freshness(snapshot, *self.source.repository(), args)

    def verify(self, args: BoundedArguments) -> Verification:
        from exporter.evidence.verification import verify

        with self.source.reading() as manifest:
            record = find_snapshot(manifest, args.snapshot)
            return verify(self.source, manifest, [record], *self.source.repository(), self.progress, args)


class SharedEngine:
    """An engine for several callers at once.

    The core's snapshots fill their caches as they are asked, so its commands take turns. A host command shares nothing
    with them and runs beside them.
    """

    def __init__(self, source: HostSource) -> None:
        self._source = source
        self._core = Engine(source)
        self._turn = Lock()
        self.host_commands = frozenset(Host(source).handlers())

    def query_json(self, name: str, args_json: str, cancel: Event) -> str:
        """Setting `cancel` ends a host command at its next step."""
        if name not in self.host_commands:
            with self._turn:
                return self._core.query_json(name, args_json)
        engine = Engine(self._source, Host(self._source, Cancellable(cancel)).handlers())
        try:
            return engine.query_json(name, args_json)
        except KeyboardInterrupt:  # Ctrl-C reached a parser process.
            return json.dumps(QueryError("not_served", f"{name} was interrupted.").envelope())

    async def ask(self, name: str, args_json: str, cancel: Event | None = None) -> str:
        """The same from an event loop. Cancelling the task that waits also ends the work."""
        import asyncio

        cancel = cancel or Event()
        threads = self._host_threads if name in self.host_commands else self._core_thread
        try:
            return await asyncio.wrap_future(threads.submit(self.query_json, name, args_json, cancel))
        finally:
            cancel.set()

    @cached_property
    def _core_thread(self) -> "Executor":
        return _threads(1)

    @cached_property
    def _host_threads(self) -> "Executor":
        return _threads(_HOST_COMMANDS_AT_ONCE)


def _threads(count: int) -> "Executor":
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(count)


def verify_target(target: str | Path | None, path: Path, store: Path | None, progress: Progress) -> Verification:
    """`target` is an export, all of whose snapshots are verified, or a snapshot in the store."""
    from exporter.evidence.verification import verify

    if target and is_site(Path(target)):
        target = Path(target, INDEX)
    is_export = isinstance(target, Path) or (target and (Path(target).is_file() or is_output_name(Path(target))))
    if not (target and is_export):
        snapshot = str(target).removeprefix("@") if target else None
        return Host(SourceAt(path, store), progress).verify(BoundedArguments(snapshot=snapshot))
    workspace, export = Workspace.at(path), SourceAt(Path(target))
    with export.reading() as manifest:
        find_snapshot(manifest, None)
        folder = store or workspace.default_store()
        return verify(export, manifest, manifest.snapshots, workspace, folder, progress, BoundedArguments())
