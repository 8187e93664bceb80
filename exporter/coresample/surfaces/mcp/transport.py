"""Wraps the MCP SDK's stdio transport, and limits the size and depth of requests."""

import json
import os
import re
import sys
from collections.abc import Awaitable, Callable
from contextlib import redirect_stdout
from typing import IO, Any

import anyio
from mcp.server import Server
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage
from mcp.types import INVALID_REQUEST, ErrorData, JSONRPCError

from coresample.surfaces.request_limits import LARGEST_REQUEST, TOO_DEEP, TOO_LARGE, is_too_deep

# A refusal must carry the request's id, or the client waits for ever. The id comes before or after the parameters.
_SCALAR = rb'(?:"[ !#-\[\]-~]*"|-?[1-9][0-9]{0,17}|0)'
_MEMBER = rb'\s*"\w+"\s*:\s*%b\s*' % _SCALAR
_ID = rb'\s*"id"\s*:\s*(%b)\s*' % _SCALAR
_ID_AT_START = re.compile(rb"\s*\{(?:%b,)*?%b," % (_MEMBER, _ID))
_ID_AT_END = re.compile(rb",%b(?:,%b)*\}\s*\Z" % (_ID, _MEMBER))
_SEARCHED_BYTES = 1000


async def run_on_stdio(server: Server[Any]) -> None:
    async def refuse(error: JSONRPCError) -> None:
        await outgoing.send(SessionMessage(error))

    # The SDK redirects descriptor 1 to stderr, for child processes too. Python's own stdout is redirected as well,
    # because its buffer would otherwise be flushed after the SDK has restored the descriptor.
    async with stdio_server(_Requests(os.fdopen(os.dup(0), "rb"), refuse)) as (incoming, outgoing):
        with redirect_stdout(sys.stderr):
            await server.run(incoming, outgoing, server.create_initialization_options())


class _Requests(anyio.AsyncFile[Any]):
    """Yield the request lines that are within the limits. Others are refused without being read into memory whole."""

    def __init__(self, stream: IO[bytes], refuse: Callable[[JSONRPCError], Awaitable[None]]) -> None:
        super().__init__(stream)
        self._refuse = refuse

    async def readline(self) -> str:
        while isinstance(read := await anyio.to_thread.run_sync(_next_request, self.wrapped), JSONRPCError):
            await self._refuse(read)
        return read


def _next_request(stream: IO[bytes]) -> str | JSONRPCError:
    line = stream.readline(LARGEST_REQUEST + len(b"\r\n"))
    end = line[-_SEARCHED_BYTES:]
    if len(line.removesuffix(b"\n").removesuffix(b"\r")) > LARGEST_REQUEST:
        while not end.endswith(b"\n") and (more := stream.readline(LARGEST_REQUEST)):
            end = (end + more)[-_SEARCHED_BYTES:]
        return _refusal(TOO_LARGE, line, end)
    return _refusal(TOO_DEEP, line, end) if is_too_deep(line) else line.decode(errors="replace")


def _refusal(message: str, start: bytes, end: bytes) -> JSONRPCError:
    found = _ID_AT_START.match(start[:_SEARCHED_BYTES]) or _ID_AT_END.search(end)
    request_id = json.loads(found[1]) if found else None
    return JSONRPCError(jsonrpc="2.0", id=request_id, error=ErrorData(code=INVALID_REQUEST, message=message))
