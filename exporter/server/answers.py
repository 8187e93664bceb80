"""Answers requests from the engine, and remembers each answer until the store or the rules change."""

from collections import OrderedDict
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from threading import Event

from exporter.host import Host
from exporter.host_source import HostSource
from exporter.server.replies import status_of
from exporter.shared_engine import SharedEngine
from exporter.store.stamp import Stamps
from exporter.workspace import Workspace
from query_core.dataset.manifest import Manifest
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.text import FileText
from query_core.errors import QueryError

_KEPT_BYTES = 32 << 20


class _Observed:
    """Counts the reads of text that is not in a commit, since that can change while the store does not."""

    def __init__(self, source: HostSource) -> None:
        self._source = source
        self.live = source.live
        self.passing_reads = 0

    def reading(self) -> AbstractContextManager[Manifest]:
        return self._source.reading()

    def section(self, name: str) -> bytes:
        return self._source.section(name)

    def repository(self) -> tuple[Workspace, Path]:
        return self._source.repository()

    def text(self, record: SnapshotRecord, file_id: str, content_hash: bytes) -> FileText:
        found = None
        try:
            found = self._source.text(record, file_id, content_hash)
            return found
        finally:
            if self.live and not (found and found.origin == "commit"):
                self.passing_reads += 1


class Answers:
    """For the event loop's thread."""

    def __init__(self, source: HostSource, rules_file: Path | None) -> None:
        self._source = _Observed(source)
        self._engine = SharedEngine(Host(self._source))
        self._stamp = _stamp_of(source, rules_file)
        self._last_stamp: object = None
        self._revision = 0
        self._kept: OrderedDict[tuple[str, str], bytes] = OrderedDict()
        self._kept_bytes = 0
        self._running: set[Event] = set()

    def revision(self) -> int:
        """Rises whenever the same question might get another answer."""
        stamp = self._stamp()
        if stamp is None or stamp != self._last_stamp:
            self._last_stamp = stamp
            self._revision += 1
            self._kept.clear()
            self._kept_bytes = 0
        return self._revision

    def remembered(self, name: str, args_json: str) -> bytes | None:
        question = (name, args_json)
        if question in self._kept:
            self.revision()
        if answer := self._kept.get(question):
            self._kept.move_to_end(question)
        return answer

    async def work_out(self, name: str, args_json: str) -> tuple[bytes, int]:
        """The envelope and its status."""
        before, cancel = (self.revision(), self._source.passing_reads), Event()
        self._running.add(cancel)
        try:
            answer = (await self._engine.ask(name, args_json, cancel)).encode()
        finally:
            self._running.remove(cancel)
        status = status_of(answer)
        # If the state changed meanwhile, the next look at the revision drops this with the rest.
        is_steady = before == (self._revision, self._source.passing_reads)
        if status == 200 and is_steady and name not in self._engine.host_commands:
            self._keep((name, args_json), answer)
        return answer, status

    def cancel_all(self) -> None:
        for cancel in list(self._running):
            cancel.set()

    def _keep(self, question: tuple[str, str], answer: bytes) -> None:
        if question not in self._kept:
            self._kept[question] = answer
            self._kept_bytes += len(question[1]) + len(answer)
        while self._kept_bytes > _KEPT_BYTES:
            (_, args_json), oldest = self._kept.popitem(last=False)
            self._kept_bytes -= len(args_json) + len(oldest)


def _stamp_of(source: HostSource, rules_file: Path | None) -> Callable[[], object | None]:
    if not source.live:
        return lambda: "an export never changes"
    try:
        return Stamps(*source.repository(), rules_file).current
    except QueryError:  # A store whose repository is gone.
        return lambda: None
