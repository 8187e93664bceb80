"""A source of snapshots that knows its repository."""

from pathlib import Path
from typing import Protocol

from coresample.inputs.workspace import Workspace
from query_core.dataset.source import Source


class HostSource(Source, Protocol):
    def repository(self) -> tuple[Workspace, Path]:
        """Return the repository and the folder of its store."""
