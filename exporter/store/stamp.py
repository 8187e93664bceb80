"""Tells cheaply whether the store or the rules may have changed, without trusting a file's time."""

import sqlite3
from pathlib import Path

from exporter.config.files import config_texts
from exporter.store.schema import SCHEMA
from exporter.workspace import Workspace


class Stamps:
    """For one thread. Its connection holds no transaction, so it keeps no writer waiting."""

    def __init__(self, workspace: Workspace, folder: Path, rules_file: Path | None) -> None:
        self._workspace = workspace
        self._file = folder / SCHEMA.file_name
        self._rules_file = rules_file
        self._opened: tuple[int, sqlite3.Connection] | None = None
        self._openings = 0

    def current(self) -> object | None:
        """Two that are equal are of one state. None if that cannot be told just now."""
        try:
            version = self._connection().execute("PRAGMA data_version").fetchone()
        except (OSError, sqlite3.Error):
            return None
        return self._openings, version, config_texts(self._workspace, self._rules_file)

    def _connection(self) -> sqlite3.Connection:
        inode = self._file.stat().st_ino
        if self._opened and self._opened[0] != inode:
            self._opened[1].close()
            self._opened = None
        if self._opened is None:
            self._opened = inode, sqlite3.connect(f"{self._file.as_uri()}?mode=ro", 0, isolation_level=None, uri=True)
            self._openings += 1
        return self._opened[1]
