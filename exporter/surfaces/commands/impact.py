"""`coresample impact`."""

from typing import Any

import click

from exporter.surfaces import flags


@click.command("impact", epilog=flags.examples("impact src/app.py:120", "impact Job.run --from coresample.html"))
@flags.target
@flags.depth(2)
@flags.limit(10)
@flags.looking
def command(target: str, depth: int, limit: int, **where: Any) -> None:
    """Say what an edit could break: callers, importers, ways in, and the tests to run."""
    from exporter.surfaces.looking import Looking, pages

    looking = Looking(**where)
    pages.impact(looking.final("impact.get", id=looking.node(target), depth=depth, **looking.bounds(limit)))
