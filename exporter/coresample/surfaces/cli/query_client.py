"""Runs core queries on behalf of the command line."""

from typing import Any

from coresample.support.engine import make_engine
from coresample.surfaces.cli.terminal import print_diagnostic, print_envelope
from query_core.dataset.source import Source
from query_core.errors import QueryError

NO_BYTE_LIMIT = 1 << 30
"""A value of `max_bytes` that never cuts an answer, for output that a person reads."""


class QueryClient:
    def __init__(self, source: Source, *, as_json: bool) -> None:
        self._engine = make_engine(source)
        self._as_json = as_json
        self._warned: set[str] = set()

    def final(self, command: str, **arguments: Any) -> Any:
        """Return the data of a command's main query. With `--json`, print its envelope and exit instead."""
        if self._as_json:
            print_envelope(self._engine.query(command, arguments))
        return self.data(command, **arguments)

    def data(self, command: str, **arguments: Any) -> Any:
        return self.envelope(command, **arguments)["data"]

    def envelope(self, command: str, **arguments: Any) -> dict[str, Any]:
        """Run a query and return its envelope. Raise its error if it failed, and print each new warning once."""
        envelope = self._engine.query(command, arguments)
        if not envelope["ok"]:
            raise QueryError(envelope["reason"], envelope["error"])
        for warning in envelope.get("warnings", ()):
            if warning not in self._warned:
                self._warned.add(warning)
                print_diagnostic("warning", warning)
        return envelope
