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
    2,
    """
    -- A key names the kind of result, the version of the code that made it, and the content that it was made from.
    -- SQLite does not notice a damaged or misfiled value, so each row has the CRC-32 of its key and value.
    CREATE TABLE results (id INTEGER PRIMARY KEY, key TEXT UNIQUE, checksum INTEGER NOT NULL, value BLOB NOT NULL);
    -- A row has the number of the last run that used a result. It is kept apart, so a run rewrites few pages.
    CREATE TABLE uses (result INTEGER PRIMARY KEY REFERENCES results ON DELETE CASCADE, run INTEGER NOT NULL)
    """,
)

# Of each kind, the results that a run did not use may take as much room as those that it did, and at least this much.
SPARE_BYTES = 1 << 20
SPARE_RESULTS = 4


def key_part(*inputs: object) -> str:
    """Hash inputs of any size into a short string for use in a cache key."""
    return sha256(msgspec.msgpack.encode(inputs)).hexdigest()[:32]


def _checksum(key: object, value: bytes | None) -> int:
    """Return the CRC-32 of a key and its value. In a damaged row, the key may have any type and the value be null."""
    return zlib.crc32(value or b"", zlib.crc32(str(key).encode()))


def _kind_of(key: str) -> str:
    """Return the start of a key, which names the kind of result and the version of the code."""
    return "/".join([*key.split("/", 2)[:2], ""])


class Cache:
    """One run's access to the cache. It remembers what the run has used, for `evict`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._used: set[str] = set()
        self._grown_kinds: set[str] = set()

    def get(self, keys: Iterable[str]) -> dict[str, bytes]:
        query = "SELECT key, checksum, CAST(value AS BLOB) FROM results WHERE key IN (SELECT value FROM json_each(?))"
        wanted = json.dumps(list(keys))
        rows = self._use(lambda database: database.execute(query, [wanted]).fetchall())
        found = {key: value for key, checksum, value in rows if _checksum(key, value) == checksum}
        self._used.update(found)
        return found

    def put(self, results: Mapping[str, bytes]) -> None:
        rows = [(key, _checksum(key, value), value) for key, value in results.items()]
        query = "INSERT OR REPLACE INTO results (key, checksum, value) VALUES (?, ?, ?)"
        if rows:
            self._use(lambda database: database.executemany(query, rows))
        self._used.update(results)
        self._grown_kinds.update(set(map(_kind_of, results)))

    def has_any(self, prefix: str) -> bool:
        query = "SELECT 1 FROM results WHERE key GLOB ? LIMIT 1"
        return bool(self._use(lambda database: database.execute(query, [f"{prefix}*"]).fetchone()))

    def evict(self) -> None:
        """End a run: record what it used, and delete the least recently used of the other results.

        Only the kinds that the run added to lose any. So edits never push out the commits, which a run does not read
        while their whole history is cached. What another run has added meanwhile counts as used by this one.
        """
        used, kinds = json.dumps(list(self._used)), sorted(self._grown_kinds)
        record = """
            INSERT OR REPLACE INTO uses SELECT id, :run FROM results
            WHERE key IN (SELECT value FROM json_each(:used))
            UNION SELECT id, :run FROM results WHERE id NOT IN (SELECT result FROM uses)
        """
        delete = """
            WITH own AS (
                SELECT id, run, length(key) + length(value) AS size FROM results JOIN uses ON result = id
                WHERE key >= :kind AND key < :kind || char(127)
            ), spare AS (
                SELECT id, count(*) OVER by_use AS place, sum(size) OVER by_use AS with_newer FROM own WHERE run != :run
                WINDOW by_use AS (ORDER BY run DESC, id DESC)
            )
            DELETE FROM results WHERE id IN (
                SELECT id FROM spare
                WHERE place > :results AND with_newer > max(:bytes, (SELECT total(size) FROM own WHERE run = :run))
            )
        """

        def work(database: sqlite3.Connection) -> None:
            (run,) = database.execute("SELECT coalesce(max(run), 0) + 1 FROM uses").fetchone()
            database.execute(record, {"run": run, "used": used})
            for kind in kinds:
                database.execute(delete, {"run": run, "kind": kind, "results": SPARE_RESULTS, "bytes": SPARE_BYTES})

        self._use(work)

    def drop_old_versions(self, version: str) -> None:
        """Delete the results of all code versions but this one and the most recent other one.

        Two versions are kept because a git hook and a terminal often use separate installs.
        """
        query = """
            WITH made AS (SELECT id, substr(key, instr(key, '/') + 1, length(:own)) AS version FROM results)
            DELETE FROM results WHERE id IN (
                SELECT id FROM made WHERE version IN (
                    SELECT version FROM made WHERE version != :own
                    GROUP BY version ORDER BY max(id) DESC LIMIT -1 OFFSET 1
                )
            )
        """
        self._use(lambda database: database.execute(query, {"own": version}))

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
