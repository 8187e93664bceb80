"""Admits only requests that have the token, and stops other web pages from reading, calling or framing the server."""

import re

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from coresample.surfaces.http.path_token import path_under
from coresample.surfaces.http.replies import failure, refusal
from query_core.errors import QueryError

# Any port is allowed, so that port forwarding works. Any other host name may come from DNS rebinding.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?", re.IGNORECASE)
_OUTSIDE = "Nothing is served here. Use the whole URL that `coresample serve` printed, which ends in its token."
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
        b"base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (b"x-frame-options", b"DENY"),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),  # The page's URL holds the token, so no other origin may see it.
    (b"cache-control", b"no-store"),
]


def guarded(app: ASGIApp, token: str) -> ASGIApp:
    """Wrap an app, which then sees each path without the token."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        path = path_under(token, scope["path"])
        if path is None:
            handler: ASGIApp = failure(QueryError("unknown_command", _OUTSIDE))
        else:
            scope = {**scope, "path": path}
            handler = app if _is_ours(scope) else refusal(403)
        await handler(scope, receive, send_with_headers)

    return guard


def _is_ours(scope: Scope) -> bool:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host) or any(origin != f"http://{host}" for origin in headers.getlist("origin")):
        return False
    follows_a_link = scope["path"] == "/" and headers.get("sec-fetch-dest") == "document"
    return follows_a_link or headers.get("sec-fetch-site", "none") in ("none", "same-origin")
