"""Runs a command and wraps its answer, or its failure, in the envelope."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from query_core.contract.results import Result
from query_core.contract.validation import Validation
from query_core.dataset.source import Source
from query_core.errors import QueryError, invalid_arguments
from query_core.execution.context import Context
from query_core.execution.loaded import LoadedSnapshots
from query_core.registry import COMMANDS

HostHandler = Callable[[Any], Result]
BugHandler = Callable[[str, Exception], None]


class Engine:
    """Answers commands from a source of sections. Its queries never raise."""

    def __init__(
        self, source: Source, host: Mapping[str, HostHandler] | None = None, on_bug: BugHandler | None = None
    ) -> None:
        """`host` has the handlers of the commands that need the repository.

        `on_bug` is called with the command's name and the exception when a command fails unexpectedly.
        """
        self._on_bug = on_bug
        self._host = host or {}
        self._source = source
        self.loaded = LoadedSnapshots(source)

    def query(self, name: str, args: Mapping[str, Any] | None = None, /) -> dict[str, Any]:
        """Return the envelope, as plain data that the caller may change."""
        try:
            return self._answer(name, {} if args is None else args)
        except QueryError as error:
            return error.envelope()
        except Exception as error:
            if self._on_bug:
                self._on_bug(name, error)
            # The envelope leaves out the exception's text, which may hold paths or source.
            return QueryError("internal", f"{name} failed with {type(error).__name__}. Please report it.").envelope()

    def query_json(self, name: str, args_json: str = "") -> str:
        """Do the same as `query`, with the arguments and the envelope as JSON."""
        try:
            envelope = self.query(name, msgspec.json.decode(args_json.strip() or "{}"))
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            envelope = invalid_arguments(str(error)).envelope() if self._serves(name) else self.query(name)
        return msgspec.json.encode(envelope).decode()

    def _answer(self, name: str, args: Mapping[str, Any]) -> dict[str, Any]:
        if name not in COMMANDS:
            raise QueryError("unknown_command", f"Unknown command {name!r}. The commands: {', '.join(COMMANDS)}.")
        command = COMMANDS[name]
        if not self._serves(name):
            raise QueryError("not_served", f"{name} needs the repository, which a report or a dataset does not hold.")
        if not isinstance(args, Mapping):
            raise invalid_arguments("expected one JSON object")
        checked = Validation(args, command.arguments)
        if checked.problems:
            raise invalid_arguments(*checked.problems)
        warnings = [f"Unknown argument {key!r} was ignored." for key in checked.unknown_keys]
        if command.run is None:
            result = self._host[name](checked.value)
        else:
            with self._source.reading() as manifest:
                context = Context(self._source, manifest, self.loaded, COMMANDS)
                result = command.run(context, checked.value)
            warnings += context.warnings
        envelope = {"ok": True, "data": msgspec.to_builtins(result)}
        return {**envelope, "warnings": warnings} if warnings else envelope

    def _serves(self, name: str) -> bool:
        return name in COMMANDS and (COMMANDS[name].run is not None or name in self._host)
