"""`coresample export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from exporter.options import AnalysisOptions
from exporter.surfaces import flags
from exporter.surfaces.terminal import say, shown_progress

if TYPE_CHECKING:
    from exporter.dataset.assembly import AuthorsChoice
    from exporter.dataset.source_text import SourceChoice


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
    authors: "AuthorsChoice",
    browse: bool,
    **analysis: Any,
) -> None:
    """Write a repository's report."""
    options = AnalysisOptions(**analysis)

    from exporter.export import export
    from exporter.surfaces.summary import summary

    with shown_progress() as progress:
        exported = export(path, output, options, progress, source=source, authors=authors, engine=not no_engine)
    say(*summary(exported))
    if browse:
        import webbrowser

        webbrowser.open(exported.page.resolve().as_uri())
