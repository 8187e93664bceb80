"""Defines `coresample verify`."""

import sys
from pathlib import Path

import click

from coresample.surfaces.cli import flags
from coresample.surfaces.cli.terminal import print_envelope, print_lines, progress_display

_STATUSES = {"matched": 0, "diverged": 1, "not_attempted": 69}


@click.command("verify", epilog=flags.examples("verify", "verify coresample.html"))
@click.argument("target", required=False, metavar="[SNAPSHOT|REPORT]", help="By default, the store's head.")
@flags.repository
@flags.as_json
@flags.store
def command(target: str | None, origin: Path, as_json: bool, store: Path | None) -> None:
    """Analyse a snapshot or a report again, with no cache. Exits 0 if it matches, 1 if not, 69 if not tried."""
    import msgspec

    from coresample.operations.verify_target import verify_target

    with progress_display() as progress:
        result = verify_target(target, origin, store, progress)
    if as_json:
        print_envelope({"ok": True, "data": msgspec.to_builtins(result)}, _STATUSES[result.verdict])
    print_lines(
        f"{result.verdict}{f' ({result.reason})' if result.reason else ''}: {result.message}",
        *(
            f"  snapshot {row.snapshot_id}, {'.'.join(filter(None, [row.section, row.field]))}: {row.detail}"
            for row in result.differences
        ),
        *(f"Not replayed: {part}" for part in result.not_replayed),
    )
    sys.exit(_STATUSES[result.verdict])
