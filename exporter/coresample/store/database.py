"""Opens the store's SQLite files, and turns SQLite's failures into `QueryError`s."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from query_core.errors import QueryError

_READER_TIMEOUT = 0.1
_WRITER_TIMEOUT = 120.0
_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)
_UNAVAILABLE = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_PERM)


class Schema(NamedTuple):
    file_name: str
    version: int
    tables: str


def damaged(schema: Schema) -> QueryError:
    return QueryError("corrupt_index", f"The store's {schema.file_name} is damaged. Move it away, and export again.")


@contextmanager
def typed_errors(schema: Schema) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _BUSY:
            raise QueryError("busy_index", "The store is locked by another program. Try again.") from error
        if code == sqlite3.SQLITE_FULL:
            raise QueryError("unavailable_index", "The disk that holds the store is full.") from error
        if code in _UNAVAILABLE:
            message = (
                f"The store's {schema.file_name} cannot be opened or written: its disk may be full or read-only. "
                "`--store DIR` chooses another folder."
            )
            raise QueryError("unavailable_index", message) from error
        raise damaged(schema) from error
    except UnicodeDecodeError as error:
        if not error.object.startswith(b"malformed database schema"):  # SQLite quotes the damaged text.
            raise
        raise damaged(schema) from error


@contextmanager
def reading(folder: Path, schema: Schema) -> Iterator[sqlite3.Connection | None]:
    """Yield a read-only connection to one committed state of the file, or None if it has no tables yet."""
    address = f"{(folder / schema.file_name).resolve().as_uri()}?mode=ro"
    if not os.access(folder, os.W_OK) and not (folder / f"{schema.file_name}-wal").exists():
        address += "&immutable=1"  # Otherwise SQLite would have to create its side files, even to read.
    with (
        typed_errors(schema),
        closing(sqlite3.connect(address, _READER_TIMEOUT, isolation_level=None, uri=True)) as database,
    ):
        database.execute("BEGIN")
        if database.execute("PRAGMA page_count").fetchone() == (0,):
            raise QueryError("missing_index", f"The store's {schema.file_name} is an empty file. Export again.")
        yield database if _has_tables(database, schema) else None


@contextmanager
def writing(folder: Path, schema: Schema) -> Iterator[sqlite3.Connection]:
    """Yield a connection inside one write transaction, and create the tables if the file is new.

    With write-ahead logging, readers do not wait for the transaction, and a killed process leaves nothing to repair.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"The store's folder cannot be made ({error.strerror}). `--store DIR` chooses another folder."
        raise QueryError("unavailable_index", message) from error
    with (
        typed_errors(schema),
        closing(sqlite3.connect(folder / schema.file_name, _WRITER_TIMEOUT, isolation_level=None)) as database,
    ):
        _has_tables(database, schema)
        _enable_write_ahead_log(database)
        database.execute("PRAGMA foreign_keys = ON")
        database.execute("PRAGMA synchronous = NORMAL")
        database.execute("BEGIN IMMEDIATE")
        if not _has_tables(database, schema):
            for statement in [*schema.tables.split(";\n"), f"PRAGMA user_version = {schema.version}"]:
                database.execute(statement)
        yield database
        database.execute("COMMIT")


def _has_tables(database: sqlite3.Connection, schema: Schema) -> bool:
    """Return whether the tables exist. Raise an error for a file in another format, before anything is written."""
    version, tables = database.execute(
        "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
    ).fetchone()
    if version and not tables:
        raise damaged(schema)
    if tables and version != schema.version:
        raise QueryError(
            "incompatible_index",
            f"The store's {schema.file_name} has format {version}, and this coresample reads format {schema.version}. "
            "Upgrade coresample, or choose another folder with `--store DIR`.",
        )
    return bool(tables)


def _enable_write_ahead_log(database: sqlite3.Connection) -> None:
    """Switch to write-ahead logging, and retry while the file is locked.

    SQLite's busy timeout does not apply to this switch, which two first exports may attempt at the same time.
    """
    deadline = time.monotonic() + _WRITER_TIMEOUT
    while True:
        try:
            database.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF not in _BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
