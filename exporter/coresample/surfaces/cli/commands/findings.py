"""Defines `coresample findings`."""

from typing import Any

import click

from coresample.surfaces.cli import flags


@click.command("findings", epilog=flags.examples("findings --severity error", "findings src/app.py --json"))
@flags.scope
@click.option("--severity", type=flags.choice("error", "warning"), help="List only this severity.")
@click.option("--rule", multiple=True, metavar="ID", help="List only this rule. Repeat it for more.")
@flags.limit(20)
@flags.inspection
def command(scope: str, severity: str | None, rule: tuple[str, ...], limit: int, **where: Any) -> None:
    """List the code that breaks a rule, worst first."""
    from coresample.surfaces.cli.inspection import Inspector, pages

    inspector = Inspector(**where)
    severities = [severity] if severity else []
    pages.findings(
        inspector.final("findings.list", scope=inspector.node(scope), severity=severities, rule=rule, limit=limit)
    )
