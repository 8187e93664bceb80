"""Defines a command: a name, an argument struct, a result struct and a function."""

from collections.abc import Callable
from typing import Any, NamedTuple

from query_core.contract.arguments import Arguments
from query_core.contract.results import Result
from query_core.execution.context import Context

Handler = Callable[[Context, Any], Result]


class Command(NamedTuple):
    name: str
    description: str
    arguments: type[Arguments]
    result: type[Result]
    run: Handler | None
    """None for a command that needs the repository. The host that has the repository supplies its handler."""

    @property
    def needs_repository(self) -> bool:
        return self.run is None


def command(name: str, description: str) -> Callable[[Handler], Command]:
    """Turn a function into a command. The annotations of `args` and of the return value give the command's structs."""

    def declare(run: Handler) -> Command:
        return Command(name, description, run.__annotations__["args"], run.__annotations__["return"], run)

    return declare
