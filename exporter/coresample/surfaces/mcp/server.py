"""Runs the MCP server, which lists the tools and handles calls to them."""

from importlib.metadata import version
from threading import Event
from typing import Any

import anyio
import msgspec
from mcp.server import Server, ServerRequestContext
from mcp.types import CallToolRequestParams, CallToolResult, ListToolsResult, PaginatedRequestParams, TextContent

from coresample.operations.open_source import SourceAt
from coresample.surfaces.mcp.session import Session
from coresample.surfaces.mcp.tools import command_name, instructions, listed_tools
from coresample.surfaces.mcp.transport import run_on_stdio


def serve(source: SourceAt, *, everything: bool, max_bytes: int) -> None:
    """Serve MCP on standard input and output until the client closes standard input."""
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
            # A thread cannot be interrupted, so this asks its work to stop at the next step.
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
    anyio.run(run_on_stdio, server)
