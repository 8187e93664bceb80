"""The protocol, on standard input and output."""

import sys
from contextlib import redirect_stdout
from importlib.metadata import version
from threading import Event
from typing import Any

import anyio
import msgspec
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server
from mcp.types import CallToolRequestParams, CallToolResult, ListToolsResult, PaginatedRequestParams, TextContent

from exporter.agents.session import Session
from exporter.agents.tools import command_name, instructions, listed_tools
from exporter.opening import SourceAt


def serve(source: SourceAt, *, everything: bool, max_bytes: int) -> None:
    """Returns when the client closes standard input."""
    session = Session(source, max_bytes)
    tools = listed_tools(live=source.live, everything=everything, max_bytes=max_bytes)

    async def list_tools(_: ServerRequestContext[Any], __: PaginatedRequestParams | None) -> ListToolsResult:
        return ListToolsResult(tools=tools)

    async def call_tool(_: ServerRequestContext[Any], call: CallToolRequestParams) -> CallToolResult:
        cancel = Event()
        try:
            envelope = await anyio.to_thread.run_sync(
                session.ask, command_name(call.name), call.arguments or {}, cancel, abandon_on_cancel=True
            )
        finally:
            # A thread cannot be interrupted. Its work ends at the next step.
            cancel.set()
        text = TextContent(type="text", text=msgspec.json.encode(envelope).decode())
        return CallToolResult(content=[text], is_error=not envelope["ok"])

    server = Server(
        "coresample",
        version=version("coresample"),
        instructions=instructions(live=source.live, max_bytes=max_bytes),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    anyio.run(_run, server)


async def _run(server: Server[Any]) -> None:
    # The SDK points descriptor 1 at stderr, for child processes too. Python's buffer would be flushed after that ends.
    async with stdio_server() as (incoming, outgoing):
        with redirect_stdout(sys.stderr):
            await server.run(incoming, outgoing, server.create_initialization_options())
