"""Defines `coresample duplicates`."""

from typing import Any

import click

from coresample.surfaces.cli import flags


@click.command("duplicates", epilog=flags.examples("duplicates", "duplicates src/app.py --tests"))
@flags.scope
@click.option(
    "--tests", is_flag=True, help="List the copies in tests, fixtures, examples, benchmarks and templates too."
)
@flags.limit(10)
@flags.inspection
def command(scope: str, tests: bool, limit: int, **where: Any) -> None:
    """List the copied code that costs most."""
    from coresample.surfaces.cli.inspection import Inspector, duplicate_pages

    inspector = Inspector(**where, needs_history=True)
    node, roles = inspector.node(scope), {"exclude_roles": list[str]()} if tests else {}
    duplicate_pages.groups(inspector.final("duplicates.list", scope=node, limit=limit, **roles), scope, tests=tests)
