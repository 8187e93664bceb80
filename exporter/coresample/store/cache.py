"""Caches results that depend on content alone. The cache has its own file, which may be deleted at any time."""

import json
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Mapping
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

import msgspec

from coresample.store.database import Schema, writing
from query_core.errors import QueryError

T = TypeVar("T")

SCHEMA = Schema(
    "cache.sqlite",
    1,
    """
    -- A key names the kind of result, the version of the code that made it, and the content that it was made from.
    -- SQLite does not notice a damaged or misfiled value, so each row has the CRC-32 of its key and value.
    CREATE TABLE results (key TEXT PRIMARY KEY, checksum INTEGER NOT NULL, value BLOB NOT NULL)
    """,
)


def key_part(*inputs: object) -> str:
    """Hash inputs of any size into a short string for use in a cache key."""
    return sha256(msgspec.msgpack.encode(inputs)).hexdigest()[:32]


def _checksum(key: object, value: bytes | None) -> int:
    """Return the CRC-32 of a key and its value. In a damaged row, the key may have any type and the value be null."""
    return zlib.crc32(value or b"", zlib.crc32(str(key).encode()))


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def get(self, keys: Iterable[str]) -> dict[str, bytes]:
        query = "SELECT key, checksum, CAST(value AS BLOB) FROM results WHERE key IN (SELECT value FROM json_each(?))"
        wanted = json.dumps(list(keys))
        rows = self._use(lambda database: database.execute(query, [wanted]).fetchall())
        return {key: value for key, checksum, value in rows if _checksum(key, value) == checksum}

    def put(self, results: Mapping[str, bytes]) -> None:
        rows = [(key, _checksum(key, value), value) for key, value in results.items()]
        self._use(lambda database: database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", rows))

    def has_any(self, prefix: str) -> bool:
        query = "SELECT 1 FROM results WHERE key GLOB ? LIMIT 1"
        return bool(self._use(lambda database: database.execute(query, [f"{prefix}*"]).fetchone()))

    def keep_newest(self, prefix: str, count: int) -> None:
        """Delete all but the newest `count` results whose keys start with `prefix`."""
        query = """
            DELETE FROM results WHERE rowid IN (
                SELECT rowid FROM results WHERE key GLOB ? ORDER BY rowid DESC LIMIT -1 OFFSET ?
            )
        """
        self._use(lambda database: database.execute(query, [f"{prefix}*", count]))

    def drop_old_versions(self, version: str) -> None:
        """Delete the results of all code versions but this one and the most recent other one.

        Two versions are kept because a git hook and a terminal often use separate installs.
        """
        query = """
            WITH made AS (SELECT rowid AS id, substr(key, instr(key, '/') + 1, length(:own)) AS version FROM results)
            DELETE FROM results WHERE rowid IN (
                SELECT id FROM made WHERE version IN (
                    SELECT version FROM made WHERE version != :own
                    GROUP BY version ORDER BY max(id) DESC LIMIT -1 OFFSET 1
                )
            )
        """
        self._use(lambda database: database.execute(query, {"own": version}))

    def mark(self) -> int:
        """Return a marker for the cache's current contents, to be passed to `trim` later."""
        query = "SELECT coalesce(max(rowid), 0) FROM results"
        return int(self._use(lambda database: database.execute(query).fetchone()[0]))

    def trim(self, mark: int, kept_bytes: int) -> None:
        """Delete the oldest results that were added after `mark`, until the rest of those fit in `kept_bytes`."""
        query = """
            DELETE FROM results WHERE rowid IN (
                SELECT rowid FROM (
                    SELECT rowid, sum(length(key) + length(value)) OVER (ORDER BY rowid DESC) AS with_newer
                    FROM results WHERE rowid > ?
                ) WHERE with_newer > ?
            )
        """
        self._use(lambda database: database.execute(query, [mark, kept_bytes]))

    def empty(self) -> None:
        """Delete every result and release the disk space. This is safe while an export runs."""
        self._use(lambda database: database.executescript("DELETE FROM results; VACUUM; BEGIN"))

    def _delete(self) -> None:
        for suffix in ("", "-wal", "-shm"):
            (self._folder / (SCHEMA.file_name + suffix)).unlink(missing_ok=True)

    def _use(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` in a transaction. If the cache is damaged or has another format, delete it and try once more."""
        try:
            with writing(self._folder, SCHEMA) as database:
                return work(database)
        except QueryError as error:
            if error.reason not in ("corrupt_index", "incompatible_index"):
                raise
        self._delete()
        with writing(self._folder, SCHEMA) as database:
            return work(database)
