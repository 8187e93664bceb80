"""Defines `coresample export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from coresample.inputs.options import AnalysisOptions
from coresample.surfaces.cli import flags
from coresample.surfaces.cli.terminal import print_lines, progress_display

if TYPE_CHECKING:
    from coresample.publish.dataset.assembly import AuthorsChoice
    from coresample.publish.dataset.source_text import SourceChoice


@click.command("export", epilog=flags.examples("export --open", "export --base main --trend 6 -o site"))
@flags.folder
@flags.output
@flags.disclosure
@flags.browse
@flags.trend
@flags.analysis
def command(
    path: Path,
    output: Path,
    no_engine: bool,
    source: "SourceChoice",
    source_budget: str | None,
    authors: "AuthorsChoice",
    browse: bool,
    **analysis: Any,
) -> None:
    """Write a repository's report."""
    options = AnalysisOptions(**analysis)

    from coresample.operations.export import export
    from coresample.surfaces.cli.summary import summary

    with progress_display() as progress:
        exported = export(
            path,
            output,
            options,
            progress,
            source=source,
            source_budget=source_budget,
            authors=authors,
            engine=not no_engine,
        )
    print_lines(*summary(exported))
    if browse:
        import webbrowser

        webbrowser.open(exported.page.resolve().as_uri())
