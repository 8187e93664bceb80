"""Converts envelopes and errors to HTTP responses."""

from collections.abc import Mapping

import msgspec
from starlette.responses import Response

from coresample.surfaces.request_limits import TOO_LARGE
from query_core.errors import QueryError

JSON = "application/json"

STATUSES = {
    "unknown_command": 404,
    "invalid_input": 400,
    "corrupt_index": 500,
    "incompatible_index": 500,
    "not_found": 404,
    "missing_index": 404,
    "not_served": 501,
    "not_computed": 501,
    "internal": 500,
    "unavailable_index": 500,
    "busy_index": 503,
}

# These statuses are for requests that are refused before they reach a command. Their reason is `invalid_input`.
REFUSALS = {
    403: "This server answers only its own page and programs on this machine, at 127.0.0.1 or localhost.",
    405: "Send a command as POST /rpc/<command>, and ask for anything else with GET.",
    413: TOO_LARGE,
    415: f"Send the arguments with `Content-Type: {JSON}`.",
}


class _Outcome(msgspec.Struct):
    reason: str | None = None


def status_of(envelope: bytes) -> int:
    reason = msgspec.json.decode(envelope, type=_Outcome).reason
    return STATUSES[reason] if reason else 200


def reply(body: bytes, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(body, status, {"Retry-After": "1"} if status == 503 else headers, JSON)


def failure(error: QueryError) -> Response:
    return reply(msgspec.json.encode(error.envelope()), STATUSES[error.reason])


def refusal(status: int, headers: Mapping[str, str] | None = None) -> Response:
    return reply(msgspec.json.encode(QueryError("invalid_input", REFUSALS[status]).envelope()), status, headers)
