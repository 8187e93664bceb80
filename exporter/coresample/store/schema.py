"""Defines the tables of the store."""

from coresample.store.database import Schema

SCHEMA = Schema(
    "store.sqlite",
    1,
    """
    -- A row is one snapshot. Ids are never reused. `record` is the snapshot's manifest entry, as msgpack. `saved` is
    -- true if the user asked to keep it. `last_run` is the number of the last export that made or reused it.
    CREATE TABLE snapshots (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        record BLOB NOT NULL,
        saved INTEGER NOT NULL,
        last_run INTEGER NOT NULL
    );
    -- A row is one gzipped section, keyed by the hash of its bytes. Snapshots share equal sections.
    CREATE TABLE sections (hash TEXT PRIMARY KEY, chunk BLOB NOT NULL);
    -- A row names a snapshot: `head` or `base` of the last export, or a name that the user pinned.
    CREATE TABLE refs (name TEXT PRIMARY KEY, snapshot INTEGER NOT NULL REFERENCES snapshots);
    -- The only row has the repository's name and forge as msgpack, and the path where it was last seen.
    CREATE TABLE repository (only INTEGER PRIMARY KEY CHECK (only = 1), project BLOB NOT NULL, location BLOB NOT NULL);
    -- The only row has the CRC-32 of all rows but the sections, since SQLite does not notice a changed or lost row.
    CREATE TABLE checksum (crc INTEGER NOT NULL);
    INSERT INTO checksum VALUES (0)
    """,
)
