"""Defines the HTTP routes. None takes a file name: source is served only by the commands, from a snapshot."""

import asyncio
from collections.abc import Callable
from functools import cache, lru_cache, partial
from secrets import token_hex
from typing import TYPE_CHECKING

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from coresample.publish.report.page import render_served_page
from coresample.publish.report.runtime import read_asset
from coresample.support.errors import bad_input
from coresample.surfaces.http.answers import Answers
from coresample.surfaces.http.guard import guarded
from coresample.surfaces.http.openapi import openapi_document
from coresample.surfaces.http.replies import JSON, failure, refusal, reply
from coresample.surfaces.request_limits import LARGEST_REQUEST, TOO_DEEP, is_too_deep
from query_core.errors import QueryError, invalid_arguments

if TYPE_CHECKING:
    from coresample.surfaces.http.watcher import Watcher


def make_app(answers: Answers, watcher: "Watcher | None", token: str) -> ASGIApp:
    handlers = dict.fromkeys([HTTPException, QueryError, ClientDisconnect, Exception], _failed)
    app = Starlette(routes=routes(answers, watcher, f"/{token}"), exception_handlers=handlers)
    app.router.redirect_slashes = False
    return guarded(app, token)


def routes(answers: Answers, watcher: "Watcher | None", prefix: str) -> list[Route]:
    """List the routes. Their paths are relative to `prefix`, which the page and the OpenAPI document must name."""
    run = token_hex(4)
    document_for = lru_cache(maxsize=4)(openapi_document)

    async def rpc(request: Request) -> Response:
        name, args_json = request.path_params["command"], await _arguments(request)
        if answer := answers.cached(name, args_json):
            return reply(answer)
        work = asyncio.create_task(answers.compute(name, args_json))
        dropped = asyncio.ensure_future(request.receive())
        await asyncio.wait([work, dropped], return_when=asyncio.FIRST_COMPLETED)
        dropped.cancel()
        if work.cancel():
            raise ClientDisconnect
        return reply(*work.result())

    async def status(_: Request) -> Response:
        state, problem = watcher.status if watcher else ("serving", None)
        return reply(
            msgspec.json.encode({"revision": f"{run}-{answers.revision()}", "state": state, "problem": problem})
        )

    async def openapi(request: Request) -> Response:
        # The guard has checked the host. With a forwarded port, it differs from the one that the server listens on.
        return reply(document_for(f"http://{request.headers['host']}{prefix}"))

    return [
        Route("/rpc/{command}", rpc, methods=["POST"]),
        Route("/status", status),
        _fixed("/ping", "text/plain", bytes),
        _fixed("/", "text/html", partial(render_served_page, prefix)),
        _fixed("/app.js", "text/javascript", partial(read_asset, "app.js")),
        _fixed("/app.css", "text/css", partial(read_asset, "app.css")),
        Route("/openapi.json", openapi),
    ]


def _fixed(path: str, media_type: str, make: Callable[[], bytes]) -> Route:
    content = cache(make)

    async def get(_: Request) -> Response:
        return Response(content(), media_type=media_type)

    return Route(path, get)


async def _arguments(request: Request) -> str:
    """Read and validate a request's JSON body.

    Requiring JSON's content type blocks cross-site requests: a form cannot send it, and a script needs a CORS
    preflight.
    """
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type not in (JSON, ""):
        raise HTTPException(415)
    if int(request.headers.get("content-length", 0)) > LARGEST_REQUEST:
        raise HTTPException(413)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_REQUEST:
            raise HTTPException(413)
    if body and not media_type:
        raise HTTPException(415)
    if is_too_deep(bytes(body)):
        raise bad_input(TOO_DEEP)
    try:
        return body.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise invalid_arguments("the body is not UTF-8") from error


async def _failed(_: Request, error: Exception) -> Response:
    match error:
        case QueryError():
            return failure(error)
        case HTTPException(status_code=404):
            return failure(QueryError("unknown_command", "Nothing is served here. openapi.json lists the commands."))
        case HTTPException():
            return refusal(error.status_code, error.headers)
        case ClientDisconnect():
            return failure(invalid_arguments("the request was dropped"))
    return failure(QueryError("internal", f"The server failed with {type(error).__name__}. Please report it."))
