"""Defines `coresample init`."""

from pathlib import Path

import click

from coresample.surfaces.cli import flags
from coresample.surfaces.cli.terminal import print_lines, progress_display


@click.command("init", epilog=flags.examples("init", "init --workflow github --action OWNER/coresample@main"))
@flags.folder
@click.option(
    "--workflow",
    "workflows",
    multiple=True,
    metavar="NAME",
    help="Also write this workflow: github, pages, evidence or gitlab.",
)
@click.option("--action", metavar="OWNER/REPO@REF", help="Where GitHub finds your copy of coresample.")
@click.option("--package", metavar="URL", help="Where pip finds your copy of coresample, for GitLab.")
def command(path: Path, workflows: tuple[str, ...], action: str | None, package: str | None) -> None:
    """Propose a config from the code, and write workflows on request.

    The config has the vendored folders, the entry points and the layers that the repository shows, each with its
    evidence. A guess is commented out. No file is overwritten.
    """
    from coresample.surfaces.init.files import write_files

    with progress_display() as progress:
        lines = list(write_files(path, [name.lower() for name in workflows], action, package, progress))
    print_lines(*lines)
