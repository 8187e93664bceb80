"""Defines `coresample next`."""

from typing import Any

import click

from coresample.surfaces.cli import flags


@click.command("next", epilog=flags.examples("next", "next src --files"))
@flags.scope
@click.option("--files", is_flag=True, help="Rank files instead of functions.")
@flags.limit(10)
@flags.inspection
def command(scope: str, files: bool, limit: int, **where: Any) -> None:
    """List what to fix first, and why."""
    from coresample.surfaces.cli.inspection import Inspector, pages
    from query_core.support.roles import NON_PRODUCTION_ROLES

    inspector = Inspector(**where, needs_history=True)
    asked = {"scope": inspector.node(scope), "exclude_roles": list(NON_PRODUCTION_ROLES), "limit": limit}
    pages.priorities(inspector.final("priorities.list", **asked, grain="file" if files else "function"))
