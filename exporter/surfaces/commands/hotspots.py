"""`coresample hotspots`."""

from typing import Any

import click

from exporter.surfaces import flags


@click.command("hotspots", epilog=flags.examples("hotspots", "hotspots src --functions --window 90d"))
@flags.scope
@click.option("--functions", is_flag=True, help="Rank functions, and not files.")
@flags.window
@click.option("--tests", is_flag=True, help="Rank tests and fixtures too.")
@flags.limit(20)
@flags.looking
def command(scope: str, functions: bool, window: str, tests: bool, limit: int, **where: Any) -> None:
    """List what is complex and keeps changing."""
    from exporter.surfaces.looking import Looking, pages

    looking = Looking(**where)
    data = looking.final(
        "hotspots.list",
        scope=looking.node(scope),
        grain="function" if functions else "file",
        window=window,
        exclude_roles=[] if tests else ["test", "fixture"],
        limit=limit,
    )
    pages.hotspots(data, window)
