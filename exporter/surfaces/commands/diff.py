"""`coresample diff`."""

from pathlib import Path
from typing import Any

import click

from exporter.options import AnalysisOptions
from exporter.surfaces import flags
from exporter.surfaces.terminal import say, shown_progress


@click.command("diff", epilog=flags.examples("diff", "diff --base main --depth 3"))
@flags.folder
@flags.depth(2)
@click.option("--max-items", type=click.IntRange(0, 1_000_000), default=50, metavar="N", help="Rows for each list.")
@flags.as_json
@flags.analysis
def command(
    path: Path, depth: int, max_items: int, as_json: bool, rev: str | None, base: str | None, **analysis: Any
) -> None:
    """Say what a change touched, and what to check again. By default: the uncommitted work, or --rev's change."""
    from exporter.dataset.memory import MemorySource
    from exporter.indexing import build_index
    from exporter.surfaces.asking import NO_BYTE_LIMIT, Asker
    from exporter.surfaces.diff_text import diff_lines

    if base is None:
        base = "HEAD" if rev is None or rev.startswith("@") else f"{rev}~1"
    options = AnalysisOptions(rev=rev, base=base, **analysis)
    with shown_progress() as progress:
        index = build_index(path, options, progress, functions=False)
    asker = Asker(MemorySource(*index.snapshots), as_json=as_json)
    data = asker.final("snapshot.diff", baseline="base", depth=depth, max_items=max_items, max_bytes=NO_BYTE_LIMIT)
    say(*diff_lines(data, *(snapshot.about for snapshot in index.snapshots)))
