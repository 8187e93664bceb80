"""Exports the commands' arguments and results as JSON Schema."""

from typing import Any

import msgspec

from query_core.contract.version import API_VERSION
from query_core.registry import COMMANDS


def contract() -> dict[str, Any]:
    structs = [struct for command in COMMANDS.values() for struct in (command.arguments, command.result)]
    schemas, definitions = msgspec.json.schema_components(structs, ref_template="#/$defs/{name}")
    commands = {
        command.name: {"description": command.description, "arguments": arguments, "result": result}
        for command, arguments, result in zip(COMMANDS.values(), schemas[::2], schemas[1::2], strict=True)
    }
    return {"api": API_VERSION, "commands": commands, "$defs": definitions}
