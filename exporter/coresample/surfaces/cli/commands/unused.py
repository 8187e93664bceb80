"""Defines `coresample unused`."""

from typing import Any

import click

from coresample.surfaces.cli import flags

_KINDS = ("file", "export", "symbol", "dependency")


@click.command("unused", epilog=flags.examples("unused", "unused src --kind file", "unused --only-tests"))
@flags.scope
@click.option("--kind", type=click.Choice(_KINDS), help="List only this kind.")
@click.option("--only-tests", is_flag=True, help="List the code that only tests use instead.")
@flags.limit(20)
@flags.inspection
def command(scope: str, kind: str | None, only_tests: bool, limit: int, **where: Any) -> None:
    """List the code and the dependencies that nothing uses."""
    from coresample.surfaces.cli.inspection import Inspector, unused_pages

    inspector = Inspector(**where)
    asked = {"scope": inspector.node(scope), "kind": kind, "only_tests": only_tests, "limit": limit}
    unused_pages.rows(inspector.final("unused.list", **asked))
