"""`coresample mcp`: the commands as tools for an agent."""

from pathlib import Path
from typing import Annotated

import typer

from exporter.surfaces import flags


def mcp(
    origin: flags.Origin = Path(),
    everything: Annotated[bool, typer.Option("--all", help="List every command, and not only the agent set.")] = False,
    max_bytes: Annotated[int, typer.Option(metavar="N", min=9000, help="The most that one answer takes.")] = 72_000,
    rules: flags.Rules = None,
    store: flags.Store = None,
) -> None:
    """Answer an agent's questions over MCP, on standard input and output."""
    from exporter.opening import SourceAt

    source = SourceAt(origin, store, rules)
    if not source.live:
        # A wrong path is for the person who set up the client to see, and no agent can mend it.
        with source.reading():
            pass
    from exporter.agents.server import serve

    serve(source, everything=everything, max_bytes=max_bytes)
