"""Defines `coresample init`."""

from pathlib import Path

import click

from coresample.surfaces.cli import flags
from coresample.surfaces.cli.terminal import print_lines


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
    """Write a commented config, and workflows on request. No file is overwritten."""
    from coresample.surfaces.init.files import write_files

    for line in write_files(path, [name.lower() for name in workflows], action, package):
        print_lines(line)
