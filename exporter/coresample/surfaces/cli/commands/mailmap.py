"""Defines `coresample mailmap`."""

import sys
from pathlib import Path

import click

from coresample.support.plain_text import printable
from coresample.surfaces.cli import flags


@click.command("mailmap", epilog=flags.examples("mailmap", "mailmap >> .mailmap"))
@click.argument("path", type=flags.PATH, default=".", help="A repository, or a folder in one.")
def command(path: Path) -> None:
    """Print the identities that are taken for one person, as entries for .mailmap."""
    from coresample.operations.mailmap import inferred_mailmap

    if entries := inferred_mailmap(path):
        lines = ["# Inferred from shared addresses, GitHub logins and full names.", *entries]
        # git reads a mailmap as UTF-8, whatever the terminal's encoding is.
        sys.stdout.buffer.write("".join(f"{printable(line)}\n" for line in lines).encode())
    else:
        print("No identities are joined, other than by .mailmap.", file=sys.stderr)
