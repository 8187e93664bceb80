"""Defines `coresample impact`."""

from typing import Any

import click

from coresample.surfaces.cli import flags


@click.command("impact", epilog=flags.examples("impact src/app.py:120", "impact Job.run --from coresample.html"))
@flags.target
@flags.depth(2)
@flags.limit(10)
@flags.inspection
def command(target: str, depth: int, limit: int, **where: Any) -> None:
    """Show what an edit could break: callers, importers, entry points, and the tests that call it."""
    from coresample.surfaces.cli.inspection import Inspector, pages

    inspector = Inspector(**where)
    pages.impact(inspector.final("impact.get", id=inspector.node(target), depth=depth, **inspector.bounds(limit)))
