"""Defines `coresample coverage`."""

from pathlib import Path
from typing import Any

import click

from coresample.surfaces.cli import flags


@click.command(
    "coverage",
    epilog=flags.examples(
        "coverage --coverage lcov.info", "coverage src/app.py", "coverage --coverage coverage.xml --base main"
    ),
)
@click.argument("target", default="", metavar="[PATH[:LINE]|NAME]", help="Only this folder, file or symbol.")
@flags.coverage
@click.option("--base", metavar="REV", help="Show the lines that changed since the merge base with this revision.")
@flags.limit(10)
@flags.inspection
def command(target: str, coverage: tuple[Path, ...], base: str | None, limit: int, **where: Any) -> None:
    """Show what the tests cover, and where they are needed most."""
    from coresample.inputs.options import AnalysisOptions
    from coresample.support.errors import bad_input
    from coresample.surfaces.cli.inspection import Inspector, coverage_pages

    if where["origin"] and (coverage or base):
        raise bad_input("--from reads what was analysed before, so it takes neither --coverage nor --base.")
    if base and not coverage:
        raise bad_input("--base needs --coverage, the file that the tests wrote.")
    options = AnalysisOptions(base=base, coverage=coverage, store=where["store"]) if coverage else None
    inspector = Inspector(**where, options=options)
    node, compared = inspector.node(target), {"baseline": "base"} if base else {}
    data = inspector.final("coverage.get", id=node, **compared, **inspector.bounds(limit))
    coverage_pages.totals(data)
    if base:
        coverage_pages.changed(data)
    elif data["measured"]:
        coverage_pages.untested(inspector.data("coverage.list", scope=node, limit=limit))
        coverage_pages.details(data)
    if not base:
        coverage_pages.gaps(data)
