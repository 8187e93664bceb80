"""`coresample diff`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from exporter.options import AnalysisOptions
from exporter.surfaces import flags
from exporter.surfaces.terminal import say, shown_progress


def diff(
    path: flags.Folder = Path(),
    depth: Annotated[int, typer.Option(min=1, max=8, help="How many calls away to look for callers.")] = 2,
    max_items: Annotated[int, typer.Option(min=0, max=1_000_000, metavar="N", help="For each list.")] = 50,
    output_format: Annotated[Literal["text", "json"], typer.Option("--format", case_sensitive=False)] = "text",
    as_json: flags.Json = False,
    rev: flags.Rev = None,
    base: flags.Base = None,
    history: flags.History = "365d",
    rules: flags.Rules = None,
    imports: flags.Imports = None,
    base_imports: flags.BaseImports = None,
    use_map: flags.Map = False,
    as_of: flags.AsOf = None,
    store: flags.Store = None,
) -> None:
    """Say what a change touched, and what to check again. By default: the uncommitted work, or --rev's change."""
    from exporter.dataset.memory import MemorySource
    from exporter.indexing import build_index
    from exporter.surfaces.asking import NO_BYTE_LIMIT, Asker
    from exporter.surfaces.diff_text import diff_lines

    if base is None:
        base = "HEAD" if rev is None or rev.startswith("@") else f"{rev}~1"
    options = AnalysisOptions(
        rev,
        base,
        0,
        history,
        rules,
        as_of,
        store,
        imports=imports or (),
        base_imports=base_imports or (),
        use_map=use_map,
    )
    with shown_progress() as progress:
        index = build_index(path, options, progress, functions=False)
    asker = Asker(MemorySource(*index.snapshots), as_json=as_json or output_format == "json")
    data = asker.final("snapshot.diff", baseline="base", depth=depth, max_items=max_items, max_bytes=NO_BYTE_LIMIT)
    say(*diff_lines(data, *(snapshot.about for snapshot in index.snapshots)))
