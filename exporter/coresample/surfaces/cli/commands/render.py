"""Defines `coresample render`."""

from pathlib import Path

import click

from coresample.surfaces.cli import flags
from coresample.surfaces.cli.terminal import print_lines, progress_display


@click.command("render", epilog=flags.examples("render data.coresample -o report.html"))
@click.argument("dataset", type=flags.PATH, help="A .coresample file, a report or a site.")
@flags.output
def command(dataset: Path, output: Path, no_engine: bool) -> None:
    """Write the report or the site of a dataset. It needs no repository."""
    from coresample.operations.export import render
    from coresample.surfaces.cli.summary import written

    with progress_display() as progress:
        exported = render(dataset, output, progress, engine=not no_engine)
    print_lines(*written(exported))
