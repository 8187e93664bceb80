"""The MCP server: its tools, and what a call of one does."""

from importlib.metadata import version
from threading import Event
from typing import Any

import anyio
import msgspec
from mcp.server import Server, ServerRequestContext
from mcp.types import CallToolRequestParams, CallToolResult, ListToolsResult, PaginatedRequestParams, TextContent

from exporter.agents.session import Session
from exporter.agents.tools import command_name, instructions, listed_tools
from exporter.agents.transport import run_on_stdio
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
    anyio.run(run_on_stdio, server)
