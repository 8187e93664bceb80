"""`coresample callers`."""

from typing import Any

import click

from exporter.surfaces import flags


@click.command("callers", epilog=flags.examples("callers Job.run", "callers src/app.py:120 --depth 3"))
@flags.target
@flags.depth(1)
@flags.limit(20)
@flags.looking
def command(target: str, depth: int, limit: int, **where: Any) -> None:
    """List what calls a function."""
    from exporter.surfaces.looking import Looking, pages

    looking = Looking(**where)
    pages.callers(looking.final("calls.callers", id=looking.node(target), depth=depth, **looking.bounds(limit)))
