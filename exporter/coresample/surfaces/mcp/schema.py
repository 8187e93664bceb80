"""Describes a command's arguments in the subset of JSON Schema that all model providers accept.

MCP clients forward tool schemas, and a provider refuses a whole request for one construct that it does not support.
The schema only guides the model: the command itself validates its arguments, so none of its checks is lost here.
"""

from typing import Any

import msgspec

Schema = dict[str, Any]

_COPIED = ("type", "description", "enum", "format", "minimum", "maximum", "minLength", "maxItems")
# Python's `$` also matches before a final line break, and this rules that out. In JSON Schema, `$` alone does.
_PYTHON_END = r"(?!\n)$"


def tool_schema(arguments: type, overrides: dict[str, Schema]) -> Schema:
    """Build the schema of a struct. `overrides` replaces keywords of the properties that it names."""
    _, definitions = msgspec.json.schema_components([arguments])
    schema = definitions[arguments.__name__]
    schema["properties"] = {name: field | overrides.get(name, {}) for name, field in schema["properties"].items()}
    return _simplified(schema, definitions)


def _simplified(schema: Schema, definitions: dict[str, Schema]) -> Schema:
    if "$ref" in schema:
        return _simplified(definitions[schema["$ref"].rpartition("/")[2]] | _without(schema, "$ref"), definitions)
    if "anyOf" in schema:
        return _simplified_union(schema, definitions)
    result = {keyword: schema[keyword] for keyword in _COPIED if keyword in schema}
    if "enum" in schema:
        result["type"] = "string"
    if "pattern" in schema:
        result["pattern"] = schema["pattern"].replace(_PYTHON_END, "$")
    if schema.get("default") is not None:
        result["default"] = schema["default"]
    if "items" in schema:
        result["items"] = _simplified(schema["items"], definitions)
    if "properties" in schema:
        result["properties"] = {name: _simplified(field, definitions) for name, field in schema["properties"].items()}
        result["required"] = schema["required"]
    return result


def _simplified_union(schema: Schema, definitions: dict[str, Schema]) -> Schema:
    """Leave out `null`, as omitting an argument does the same. Gemini allows no keyword beside `anyOf`."""
    shared = _without(schema, "anyOf")
    options = [_simplified(option | shared, definitions) for option in schema["anyOf"] if option.get("type") != "null"]
    return options[0] if len(options) == 1 else {"anyOf": options}


def _without(schema: Schema, keyword: str) -> Schema:
    return {name: value for name, value in schema.items() if name != keyword}
