"""Lets a command of the command line ask the core."""

from typing import Any

from exporter.surfaces.terminal import complain, print_envelope
from query_core.engine import Engine
from query_core.errors import QueryError
from query_core.source import Source

NO_BYTE_LIMIT = 1 << 30
"""As `max_bytes`, for an answer that a person reads."""


class Asker:
    def __init__(self, source: Source, *, as_json: bool) -> None:
        self._engine = Engine(source)
        self._as_json = as_json
        self._warned: set[str] = set()

    def final(self, command: str, **arguments: Any) -> Any:
        """The data, to be shown as text. With `--json`, this prints the envelope and exits."""
        if self._as_json:
            print_envelope(self._engine.query(command, arguments))
        return self.data(command, **arguments)

    def data(self, command: str, **arguments: Any) -> Any:
        envelope = self._engine.query(command, arguments)
        if not envelope["ok"]:
            raise QueryError(envelope["reason"], envelope["error"])
        for warning in envelope.get("warnings", ()):
            if warning not in self._warned:
                self._warned.add(warning)
                complain("warning", warning)
        return envelope["data"]
