"""Defines `coresample hotspots`."""

from typing import Any

import click

from coresample.surfaces.cli import flags
from query_core.support.roles import NON_PRODUCTION_ROLES


@click.command("hotspots", epilog=flags.examples("hotspots", "hotspots src --functions --window 90d"))
@flags.scope
@click.option("--functions", is_flag=True, help="Rank functions instead of files.")
@flags.window("365d")
@click.option("--tests", is_flag=True, help="Rank tests, fixtures, examples, benchmarks and templates too.")
@flags.limit(20)
@flags.inspection
def command(scope: str, functions: bool, window: str, tests: bool, limit: int, **where: Any) -> None:
    """List the complex code that changes most."""
    from coresample.surfaces.cli.inspection import Inspector, pages
    from coresample.surfaces.cli.inspection.no_hotspots import why_no_hotspots
    from coresample.surfaces.cli.inspection.tables import line

    inspector = Inspector(**where, needs_history=True)
    asked = {
        "scope": inspector.node(scope),
        "window": window,
        "exclude_roles": [] if tests else list(NON_PRODUCTION_ROLES),
    }
    data = inspector.final("hotspots.list", **asked, grain="function" if functions else "file", limit=limit)
    if data["total"]:
        pages.hotspots(data, window)
    elif functions and inspector.data("hotspots.list", **asked)["total"]:
        line("No function hotspots. Complex files changed, but none of the complex functions that are measured did.")
    else:
        reason = why_no_hotspots(inspector.envelope("overview.get", window=window), tests=tests)
        line(f"No hotspots{f' in {scope}' if scope else ''}. {reason}")
        if data["measured"] and window != "lifetime":
            line("A longer --window may find some.", "dim")
