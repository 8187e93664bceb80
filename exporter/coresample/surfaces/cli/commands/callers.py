"""Defines `coresample callers`."""

from typing import Any

import click

from coresample.surfaces.cli import flags


@click.command("callers", epilog=flags.examples("callers Job.run", "callers src/app.py:120 --depth 3"))
@flags.target
@flags.depth(1)
@flags.limit(20)
@flags.inspection
def command(target: str, depth: int, limit: int, **where: Any) -> None:
    """List what calls a function."""
    from coresample.surfaces.cli.inspection import Inspector, pages

    inspector = Inspector(**where)
    pages.callers(inspector.final("calls.callers", id=inspector.node(target), depth=depth, **inspector.bounds(limit)))
