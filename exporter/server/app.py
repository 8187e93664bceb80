"""The routes. None of them takes a file's name: source is served only by the commands, out of a snapshot."""

import asyncio
from collections.abc import Callable
from functools import cache, partial
from secrets import token_hex
from typing import TYPE_CHECKING

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from exporter.errors import bad_input
from exporter.report.page import render_served_page
from exporter.report.runtime import read_asset
from exporter.request_limits import LARGEST_REQUEST, TOO_DEEP, is_too_deep
from exporter.server.answers import Answers
from exporter.server.guard import guarded
from exporter.server.openapi import openapi_document
from exporter.server.replies import JSON, failure, refusal, reply
from query_core.errors import QueryError, invalid_arguments

if TYPE_CHECKING:
    from exporter.server.watching import Watcher


def make_app(answers: Answers, watcher: "Watcher | None") -> ASGIApp:
    handlers = dict.fromkeys([HTTPException, QueryError, ClientDisconnect, Exception], _failed)
    app = Starlette(routes=routes(answers, watcher), exception_handlers=handlers)
    app.router.redirect_slashes = False
    return guarded(app)


def routes(answers: Answers, watcher: "Watcher | None") -> list[Route]:
    run = token_hex(4)

    async def rpc(request: Request) -> Response:
        name, args_json = request.path_params["command"], await _arguments(request)
        if answer := answers.remembered(name, args_json):
            return reply(answer)
        work = asyncio.create_task(answers.work_out(name, args_json))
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

    return [
        Route("/rpc/{command}", rpc, methods=["POST"]),
        Route("/status", status),
        _fixed("/ping", "text/plain", bytes),
        _fixed("/", "text/html", render_served_page),
        _fixed("/app.js", "text/javascript", partial(read_asset, "app.js")),
        _fixed("/app.css", "text/css", partial(read_asset, "app.css")),
        _fixed("/openapi.json", JSON, openapi_document),
    ]


def _fixed(path: str, media_type: str, make: Callable[[], bytes]) -> Route:
    content = cache(make)

    async def get(_: Request) -> Response:
        return Response(content(), media_type=media_type)

    return Route(path, get)


async def _arguments(request: Request) -> str:
    """A form cannot send JSON's content type, and another site's script cannot without asking first."""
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
            return failure(QueryError("unknown_command", "Nothing is served here. /openapi.json lists the commands."))
        case HTTPException():
            return refusal(error.status_code, error.headers)
        case ClientDisconnect():
            return failure(invalid_arguments("the request was dropped"))
    return failure(QueryError("internal", f"The server failed with {type(error).__name__}. Please report it."))
