"""Lets a command of the command line ask the core."""

import sys
from typing import Any, NoReturn

import msgspec

from exporter.surfaces.terminal import complain
from query_core.engine import Engine
from query_core.errors import QueryError
from query_core.source import Source

NO_BYTE_LIMIT = 1 << 30
"""As `max_bytes`, for an answer that a person reads."""


def print_envelope(envelope: dict[str, Any], status: int = 0) -> NoReturn:
    """Exits with its code, or on success with `status`."""
    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(envelope), indent=2) + b"\n")
    sys.exit(envelope.get("code", status))


class Asker:
    def __init__(self, source: Source, *, as_json: bool) -> None:
        self._engine = Engine(source)
        self._as_json = as_json
        self._warned: set[str] = set()

    def final(self, command: str, **arguments: Any) -> Any:
        """The data, to be shown as text. With `--json`, this prints the envelope and exits."""
        return self.data(command, printed=self._as_json, **arguments)

    def data(self, command: str, *, printed: bool = False, **arguments: Any) -> Any:
        """With `--json`, a failure is printed as its envelope."""
        envelope = self._engine.query(command, arguments)
        if printed or (self._as_json and not envelope["ok"]):
            print_envelope(envelope)
        if not envelope["ok"]:
            raise QueryError(envelope["reason"], envelope["error"])
        for warning in envelope.get("warnings", ()):
            if warning not in self._warned:
                self._warned.add(warning)
                complain("warning", warning)
        return envelope["data"]

    def fail(self, error: QueryError) -> NoReturn:
        if self._as_json:
            print_envelope(error.envelope())
        raise error
