"""Defines the interface through which the engine reads an export, or a store with its repository."""

from contextlib import AbstractContextManager
from typing import Protocol

from query_core.dataset.diff import Diff
from query_core.dataset.manifest import Manifest
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.text import FileText


class NoText(Exception):
    """Raised when a source cannot provide a file's text."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Source(Protocol):
    live: bool
    """Whether the source can change between queries. A live source can also provide the text of any file."""

    def reading(self) -> AbstractContextManager[Manifest]:
        """Keep the source in one state for the length of a query. The other methods are called inside this context."""

    def section(self, name: str) -> bytes:
        """Return the uncompressed bytes of the section that has this hash."""

    def text(self, record: SnapshotRecord, file_id: str, content_hash: bytes) -> FileText:
        """Return a file's text as it was in that snapshot, or raise `NoText`."""

    def diff(self, head: SnapshotRecord, base: SnapshotRecord) -> Diff:
        """Return the diff from one snapshot to another, or raise `NoText`."""
