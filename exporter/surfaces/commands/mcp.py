"""`coresample mcp`: the commands as tools for an agent."""

from pathlib import Path

import click

from exporter.surfaces import flags


@click.command("mcp", epilog=flags.examples("mcp", "mcp --all --from coresample.html"))
@flags.origin
@click.option("--all", "everything", is_flag=True, help="List every command, and not only the agent set.")
@click.option(
    "--max-bytes", type=click.IntRange(min=9000), default=72_000, metavar="N", help="The most that one answer takes."
)
@flags.rules
@flags.store
def command(origin: Path, everything: bool, max_bytes: int, rules: Path | None, store: Path | None) -> None:
    """Answer an agent's questions over MCP, on standard input and output."""
    from exporter.opening import SourceAt

    source = SourceAt(origin, store, rules)
    if not source.live:
        # A wrong path is for the person who set up the client to see, and no agent can mend it.
        with source.reading():
            pass
    from exporter.agents.server import serve

    serve(source, everything=everything, max_bytes=max_bytes)
