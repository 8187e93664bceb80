from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, UnsetType

from query_core.contract.arguments import Arguments
from query_core.contract.results import Result
from query_core.errors import QueryError
from query_core.execution.command import command
from query_core.execution.context import Context


class SchemaArguments(Arguments, kw_only=True):
    command: Annotated[str | None, Meta(description="The command whose schemas are wanted.")] = None


class CommandSummary(Result, kw_only=True):
    name: str
    description: str
    needs_repository: bool


class Schemas(Result, kw_only=True):
    commands: list[CommandSummary]
    arguments: dict[str, Any] | UnsetType = UNSET
    """The JSON Schema of the requested command's arguments."""
    result: dict[str, Any] | UnsetType = UNSET


@command("api.schema", "Every command in a sentence, and the JSON Schemas of one command's arguments and result.")
def api_schema(context: Context, args: SchemaArguments) -> Schemas:
    schemas = Schemas(
        commands=[
            CommandSummary(name=name, description=known.description, needs_repository=known.needs_repository)
            for name, known in sorted(context.commands.items())
        ]
    )
    if args.command is not None:
        if (asked := context.commands.get(args.command)) is None:
            raise QueryError("not_found", f"There is no command {args.command!r}. Without one, all are listed.")
        schemas.arguments, schemas.result = msgspec.json.schema(asked.arguments), msgspec.json.schema(asked.result)
    return schemas
