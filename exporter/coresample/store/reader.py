"""Reads the store's tables."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from coresample.store.database import damaged, reading
from coresample.store.packed import PackedSection, PackedSnapshot
from coresample.store.schema import SCHEMA
from query_core.dataset import columns
from query_core.dataset.chunks import decompress, verify_hash
from query_core.dataset.manifest import Manifest, Project
from query_core.dataset.record import SnapshotRecord
from query_core.errors import QueryError
from query_core.settings.gate import DEFAULT_GATE

_CHECKSUMMED = ("snapshots", "refs", "repository", "sqlite_sequence")


class StoreReader:
    """Reads the store within one transaction, after checking its checksum."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database
        if self._rows("checksum") != [(self._checksum(),)]:
            raise damaged(SCHEMA)

    def records(self) -> list[SnapshotRecord]:
        return [
            replace(columns.decode(record, SnapshotRecord), id=snapshot_id)
            for snapshot_id, record, *_ in self._rows("snapshots")
        ]

    def manifest(self) -> Manifest:
        """Return the store's manifest. Its list of rules is empty, because rules come from the config."""
        projects = (columns.decode(project, Project) for _, project, _ in self._rows("repository"))
        project = next(projects, Project("repository"))
        return Manifest(
            project=project, snapshots=self.records(), refs=dict(self._rows("refs")), rules=[], gate=DEFAULT_GATE
        )

    def location(self) -> Path | None:
        return next((Path(os.fsdecode(location)) for *_, location in self._rows("repository")), None)

    def section(self, name: str) -> bytes:
        return verify_hash(decompress(self.chunk(name)), name)

    def chunk(self, name: str) -> bytes:
        row = self.database.execute("SELECT chunk FROM sections WHERE hash = ?", [name]).fetchone()
        if row is None or not isinstance(row[0], bytes):
            raise QueryError("corrupt_index", "The store lacks a part of a snapshot. Export again.")
        return row[0]

    def packed(self, record: SnapshotRecord) -> PackedSnapshot:
        return PackedSnapshot(
            record, {name: PackedSection(self.section(held)) for name, held in record.sections.items()}
        )

    def _rows(self, table: str) -> list[Any]:
        """Return all rows of a table.

        The checksum and the callers share this query, because an index may be damaged while its table is intact.
        """
        try:
            return self.database.execute(f"SELECT * FROM {table} ORDER BY 1").fetchall()
        except UnicodeDecodeError as error:  # A column's name is damaged.
            raise damaged(SCHEMA) from error

    def _checksum(self) -> int:
        """Return the CRC-32 of all rows except the sections. It is 0 for a new store."""
        rows = (msgspec.msgpack.encode([table, *row]) for table in _CHECKSUMMED for row in self._rows(table))
        return zlib.crc32(b"".join(rows))


@contextmanager
def reading_store(folder: Path) -> Iterator[StoreReader | None]:
    """Yield a reader, or None if nothing has been indexed yet. This never creates a file."""
    if not (folder / SCHEMA.file_name).exists():
        yield None
        return
    with reading(folder, SCHEMA) as database:
        yield StoreReader(database) if database else None
