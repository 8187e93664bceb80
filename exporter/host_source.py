"""A source of snapshots that knows its repository."""

from pathlib import Path
from typing import Protocol

from exporter.workspace import Workspace
from query_core.source import Source


class HostSource(Source, Protocol):
    def repository(self) -> tuple[Workspace, Path]:
        """The repository, and the folder of its store."""
