"""Defines `coresample diff`."""

from pathlib import Path
from typing import Any

import click

from coresample.inputs.options import AnalysisOptions
from coresample.surfaces.cli import flags
from coresample.surfaces.cli.terminal import print_lines, progress_display


@click.command("diff", epilog=flags.examples("diff", "diff --base main --depth 3"))
@flags.folder
@flags.depth(2)
@click.option(
    "--max-items", type=click.IntRange(0, 1_000_000), default=50, metavar="N", help="The most rows in a list."
)
@flags.as_json
@flags.analysis
def command(
    path: Path, depth: int, max_items: int, as_json: bool, rev: str | None, base: str | None, **analysis: Any
) -> None:
    """Show what a change touched and what to check again. The default is the uncommitted work, or the commit --rev."""
    from coresample.pipeline.run import analyse_repository
    from coresample.store.memory import MemorySource
    from coresample.surfaces.cli.diff_text import diff_lines
    from coresample.surfaces.cli.query_client import NO_BYTE_LIMIT, QueryClient

    if base is None:
        base = "HEAD" if rev is None or rev.startswith("@") else f"{rev}~1"
    options = AnalysisOptions(rev=rev, base=base, **analysis)
    with progress_display() as progress:
        index = analyse_repository(path, options, progress, functions=False)
    client = QueryClient(MemorySource(*index.snapshots), as_json=as_json)
    data = client.final("snapshot.diff", baseline="base", depth=depth, max_items=max_items, max_bytes=NO_BYTE_LIMIT)
    print_lines(*diff_lines(data, *(snapshot.about for snapshot in index.snapshots)))
