"""Detects cheaply whether the store or the rules may have changed, without relying on modification times."""

import sqlite3
from pathlib import Path

from coresample.inputs.config.locating import config_texts
from coresample.inputs.workspace import Workspace
from coresample.store.schema import SCHEMA


class Stamps:
    """Produces stamps, which are values that differ whenever the store or the config has changed.

    Use an instance from one thread only. Its connection holds no transaction, so it never blocks a writer.
    """

    def __init__(self, workspace: Workspace, folder: Path, rules_file: Path | None) -> None:
        self._workspace = workspace
        self._file = folder / SCHEMA.file_name
        self._rules_file = rules_file
        self._opened: tuple[int, sqlite3.Connection] | None = None
        self._openings = 0

    def current(self) -> object | None:
        """Return a stamp of the current state, or None if the store cannot be read just now."""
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
