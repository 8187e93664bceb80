"""Answers requests with the engine, and caches each answer until the store or the rules change."""

from collections import OrderedDict
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from threading import Event

import msgspec

from coresample.inputs.workspace import Workspace
from coresample.operations.host import Host
from coresample.operations.host_source import HostSource
from coresample.operations.shared_engine import SharedEngine
from coresample.operations.watched_source import WatchedSource
from coresample.store.stamp import Stamps
from coresample.surfaces.http.replies import status_of
from query_core.dataset.diff import Diff
from query_core.dataset.manifest import Manifest
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.text import FileText
from query_core.errors import QueryError

_MAX_CACHED_BYTES = 32 << 20


class _NamedSnapshots(msgspec.Struct):
    snapshot: int | str | None = None
    baseline: int | str | None = None


class _ReadCountingSource:
    """Wraps a source and counts its reads of uncommitted text, which can change while the store does not."""

    def __init__(self, source: HostSource) -> None:
        self._source = source
        self.live = source.live
        self.uncommitted_reads = 0

    def reading(self) -> AbstractContextManager[Manifest]:
        return self._source.reading()

    def section(self, name: str) -> bytes:
        return self._source.section(name)

    def repository(self) -> tuple[Workspace, Path]:
        return self._source.repository()

    def diff(self, head: SnapshotRecord, base: SnapshotRecord) -> Diff:
        self.uncommitted_reads += self.live and (head.dirty or base.dirty)
        return self._source.diff(head, base)

    def text(self, record: SnapshotRecord, file_id: str, content_hash: bytes) -> FileText:
        found = None
        try:
            found = self._source.text(record, file_id, content_hash)
            return found
        finally:
            if self.live and not (found and found.origin == "commit"):
                self.uncommitted_reads += 1


class Answers:
    """Runs queries and caches their answers. Use it only from the event loop's thread."""

    def __init__(self, source: HostSource, rules_file: Path | None) -> None:
        self._source = _ReadCountingSource(source)
        self._watched = source if isinstance(source, WatchedSource) else None
        self._engine = SharedEngine(Host(self._source))
        self._stamp = _stamp_of(source, rules_file)
        self._last_stamp: object = None
        self._revision = 0
        self._cache: OrderedDict[tuple[str, str], bytes] = OrderedDict()
        self._cached_bytes = 0
        self._running: set[Event] = set()

    def revision(self) -> int:
        """Return a number that increases whenever the same query might get a different answer."""
        stamp = self._stamp()
        if stamp and self._watched:  # It shows an analysis a moment after the store has it.
            stamp = stamp, self._watched.analyses
        if stamp is None or stamp != self._last_stamp:
            self._last_stamp = stamp
            self._revision += 1
            self._cache.clear()
            self._cached_bytes = 0
        return self._revision

    def cached(self, name: str, args_json: str) -> bytes | None:
        question = (name, args_json)
        if question in self._cache:
            self.revision()
        if answer := self._cache.get(question):
            self._cache.move_to_end(question)
        return answer

    async def compute(self, name: str, args_json: str) -> tuple[bytes, int]:
        """Run a query, cache the answer if that is safe, and return the envelope with its HTTP status."""
        if self._watched:
            with suppress(msgspec.DecodeError):  # The engine reports what is wrong with the arguments.
                named = msgspec.json.decode(args_json, type=_NamedSnapshots)
                self._watched.note_use(named.snapshot, named.baseline)
        before, cancel = (self.revision(), self._source.uncommitted_reads), Event()
        self._running.add(cancel)
        try:
            answer = (await self._engine.ask(name, args_json, cancel)).encode()
        finally:
            self._running.remove(cancel)
        status = status_of(answer)
        # If the state changed during the query, the next call of `revision` discards this answer with the others.
        is_steady = before == (self._revision, self._source.uncommitted_reads)
        if status == 200 and is_steady and name not in self._engine.host_commands:
            self._add_to_cache((name, args_json), answer)
        return answer, status

    def cancel_all(self) -> None:
        for cancel in list(self._running):
            cancel.set()

    def _add_to_cache(self, question: tuple[str, str], answer: bytes) -> None:
        if question not in self._cache:
            self._cache[question] = answer
            self._cached_bytes += len(question[1]) + len(answer)
        while self._cached_bytes > _MAX_CACHED_BYTES:
            (_, args_json), oldest = self._cache.popitem(last=False)
            self._cached_bytes -= len(args_json) + len(oldest)


def _stamp_of(source: HostSource, rules_file: Path | None) -> Callable[[], object | None]:
    if not source.live:
        return lambda: "an export never changes"
    try:
        return Stamps(*source.repository(), rules_file).current
    except QueryError:  # The store's repository no longer exists.
        return lambda: None
