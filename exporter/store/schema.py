"""The tables of the store."""

from exporter.store.database import Schema

SCHEMA = Schema(
    "store.sqlite",
    1,
    """
    -- One snapshot. An id is never used again. `record` is its entry in a manifest, as msgpack.
    -- `saved` says that the user asked to keep it, and `last_run` counts the export that last made or reused it.
    CREATE TABLE snapshots (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        record BLOB NOT NULL,
        saved INTEGER NOT NULL,
        last_run INTEGER NOT NULL
    );
    -- One section, gzipped, under the hash of its bytes. Snapshots share it.
    CREATE TABLE sections (hash TEXT PRIMARY KEY, chunk BLOB NOT NULL);
    -- A name for a snapshot: `head` and `base` of the last export, or one that the user pinned.
    CREATE TABLE refs (name TEXT PRIMARY KEY, snapshot INTEGER NOT NULL REFERENCES snapshots);
    -- The one row about the repository: its name and forge as msgpack, and where it was last seen.
    CREATE TABLE repository (only INTEGER PRIMARY KEY CHECK (only = 1), project BLOB NOT NULL, location BLOB NOT NULL);
    -- The one row with the CRC-32 of all rows but the sections. SQLite does not notice a changed or lost row.
    CREATE TABLE checksum (crc INTEGER NOT NULL);
    INSERT INTO checksum VALUES (0)
    """,
)
