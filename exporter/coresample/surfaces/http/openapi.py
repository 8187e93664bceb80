"""Builds the OpenAPI document from the registry's schemas."""

from collections import defaultdict
from typing import Any

import msgspec

from coresample.surfaces.http.replies import JSON, REFUSALS, STATUSES
from query_core.errors import CODES
from query_core.schema import contract

_SCHEMAS = "#/components/schemas/"
_FAILURE = {
    "ok": {"const": False},
    "error": {"type": "string"},
    "code": {"enum": sorted(set(CODES.values()))},
    "reason": {"enum": sorted(CODES)},
    "retryable": {"type": "boolean"},
}


def openapi_document(server_url: str) -> bytes:
    schemas = contract()
    reasons = defaultdict(list)
    for reason, status in STATUSES.items():
        reasons[status].append(f"`{reason}`")
    failures = {status: ", ".join(named) for status, named in reasons.items()} | REFUSALS
    failed = {"type": "object", "properties": _FAILURE, "required": list(_FAILURE)}
    document = {
        "openapi": "3.1.0",
        "info": {"title": "coresample", "version": schemas["api"]},
        "servers": [{"url": server_url}],
        "paths": {
            f"/rpc/{name}": {"post": _operation(name, command, sorted(failures))}
            for name, command in schemas["commands"].items()
        },
        "components": {
            "schemas": {**schemas["$defs"], "FailureEnvelope": failed},
            "responses": {
                f"Status{status}": {"description": meaning, **_holding({"$ref": f"{_SCHEMAS}FailureEnvelope"})}
                for status, meaning in sorted(failures.items())
            },
        },
    }
    return msgspec.json.encode(document).replace(b'"#/$defs/', f'"{_SCHEMAS}'.encode())


def _operation(name: str, command: dict[str, Any], failures: list[int]) -> dict[str, Any]:
    fields = {
        "ok": {"const": True},
        "data": command["result"],
        "warnings": {"type": "array", "items": {"type": "string"}},
    }
    envelope = {"type": "object", "properties": fields, "required": ["ok", "data"]}
    return {
        "operationId": name,
        "description": command["description"],
        "requestBody": _holding(command["arguments"]),
        "responses": {
            "200": {"description": "The answer.", **_holding(envelope)},
            **{str(status): {"$ref": f"#/components/responses/Status{status}"} for status in failures},
        },
    }


def _holding(schema: dict[str, Any]) -> dict[str, Any]:
    return {"content": {JSON: {"schema": schema}}}
