"""`coresample render`."""

from pathlib import Path

import click

from exporter.surfaces import flags
from exporter.surfaces.terminal import say, shown_progress


@click.command("render", epilog=flags.examples("render data.coresample -o report.html"))
@click.argument("dataset", type=flags.PATH, help="A .coresample file, a report or a site.")
@flags.output
def command(dataset: Path, output: Path, no_engine: bool) -> None:
    """Write the report or the site of a dataset. It needs no repository."""
    from exporter.export import render
    from exporter.surfaces.summary import written

    with shown_progress() as progress:
        exported = render(dataset, output, progress, engine=not no_engine)
    say(*written(exported))
