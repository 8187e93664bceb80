"""`coresample findings`."""

from typing import Any

import click

from exporter.surfaces import flags


@click.command("findings", epilog=flags.examples("findings --severity error", "findings src/app.py --json"))
@flags.scope
@click.option("--severity", type=flags.choice("error", "warning"), help="Only these.")
@click.option("--rule", multiple=True, metavar="ID", help="Only this rule's. Repeat it for more.")
@flags.limit(20)
@flags.looking
def command(scope: str, severity: str | None, rule: tuple[str, ...], limit: int, **where: Any) -> None:
    """List the places that break a rule, the worst first."""
    from exporter.surfaces.looking import Looking, pages

    looking = Looking(**where)
    severities = [severity] if severity else []
    pages.findings(
        looking.final("findings.list", scope=looking.node(scope), severity=severities, rule=rule, limit=limit)
    )
