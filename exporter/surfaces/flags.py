"""The flags that several commands take."""

from pathlib import Path
from typing import Annotated, Literal

import typer

_ANALYSIS = "Analysis"

Folder = Annotated[Path, typer.Argument(metavar="PATH", help="A repository, a folder in one, or a plain folder.")]
Origin = Annotated[Path, typer.Option("--from", metavar="PATH", help="A report, site, dataset or exported repository.")]
Repository = Annotated[Path, typer.Option("--from", metavar="PATH", help="The repository.")]
Json = Annotated[bool, typer.Option("--json", help="Print the envelope, as `query` does.")]
Output = Annotated[
    Path,
    typer.Option("--output", "-o", metavar="OUT", help="A report (.html), a dataset (.coresample) or a site folder."),
]
NoEngine = Annotated[bool, typer.Option("--no-engine", help="Write the first screen alone, with no scripts.")]
Source = Annotated[
    Literal["windows", "full", "none"],
    typer.Option(case_sensitive=False, help="Carry the source of findings and hotspots, all of it, or none."),
]
Authors = Annotated[
    Literal["names", "hidden"],
    typer.Option(case_sensitive=False, help="`hidden` numbers the authors and drops commit subjects."),
]
Rev = Annotated[
    str | None,
    typer.Option(metavar="REV", help="Analyse this commit, and not the working tree.", rich_help_panel=_ANALYSIS),
]
Base = Annotated[
    str | None,
    typer.Option(
        metavar="REV", help="Compare with the merge base with this revision, or with @NAME.", rich_help_panel=_ANALYSIS
    ),
]
History = Annotated[
    str,
    typer.Option(metavar="365d|all", help="How far back changed lines are counted.", rich_help_panel=_ANALYSIS),
]
Rules = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A JSON file of rules, in place of the config's.", rich_help_panel=_ANALYSIS),
]
Imports = Annotated[
    list[Path] | None,
    typer.Option(
        "--import",
        metavar="FILE",
        help="Another tool's findings, or trace links. Repeat it for more.",
        rich_help_panel=_ANALYSIS,
    ),
]
BaseImports = Annotated[
    list[Path] | None,
    typer.Option("--base-import", metavar="FILE", help="The same, for the baseline.", rich_help_panel=_ANALYSIS),
]
Map = Annotated[
    bool,
    typer.Option("--map", help="Place more calls by the map of `coresample map build`.", rich_help_panel=_ANALYSIS),
]
AsOf = Annotated[
    str | None,
    typer.Option(metavar="DATE", help="The snapshot's time, in place of its commit's.", rich_help_panel=_ANALYSIS),
]
Store = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where snapshots and the cache are kept.", rich_help_panel=_ANALYSIS),
]
