"""Defines `coresample mcp`, which offers the query commands as tools for an agent."""

from pathlib import Path

import click

from coresample.surfaces.cli import flags


@click.command("mcp", epilog=flags.examples("mcp", "mcp --all --from coresample.html"))
@flags.origin
@click.option("--all", "everything", is_flag=True, help="List every command, not only the usual ones for agents.")
@click.option(
    "--max-bytes", type=click.IntRange(min=9000), default=72_000, metavar="N", help="The size limit of one answer."
)
@flags.rules
@flags.store
def command(origin: Path, everything: bool, max_bytes: int, rules: Path | None, store: Path | None) -> None:
    """Answer an agent's questions over MCP, on standard input and output."""
    from coresample.operations.open_source import SourceAt

    source = SourceAt(origin, store, rules)
    if not source.live:
        # Fail at startup on a wrong path. The person who set up the client can fix that, and an agent cannot.
        with source.reading():
            pass
    from coresample.surfaces.mcp.server import serve

    serve(source, everything=everything, max_bytes=max_bytes)
