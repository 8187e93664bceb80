"""Defines `coresample snapshot` and its subcommands."""

from pathlib import Path
from typing import Any

import click

from coresample.inputs.options import AnalysisOptions
from coresample.support.errors import bad_input
from coresample.support.plain_text import columns
from coresample.surfaces.cli import flags
from coresample.surfaces.cli.terminal import print_lines, progress_display
from query_core.support.formatting import counted

_snapshot = click.argument("snapshot", default="", help="An id, a name, or 8 or more characters of a digest.")


@click.group("snapshot", epilog=flags.examples("snapshot save --rev v2.0 --ref release", "export --base @release"))
def command() -> None:
    """Keep snapshots in the store, to compare with later."""


@command.command()
@flags.folder
@click.option("--ref", "name", metavar="NAME", help="Pin the snapshot as @NAME.")
@flags.indexing
def save(path: Path, name: str | None, **analysis: Any) -> None:
    """Analyse the working tree or a revision, and keep the result. With --base, the baseline is kept too."""
    from coresample.operations import snapshots

    options = AnalysisOptions(**analysis)
    with progress_display() as progress:
        *baselines, record = snapshots.save(path, options, name, progress)
    for baseline in baselines:
        print_lines(f"Saved the baseline as snapshot {baseline.id} ({baseline.digest[:12]})")
    print_lines(f"Saved snapshot {record.id} ({record.digest[:12]})" + (f" as @{name}" if name else ""))


@command.command("list")
@flags.origin
@flags.as_json
@flags.store
def list_(origin: Path, as_json: bool, store: Path | None) -> None:
    """List the snapshots of a repository's store, or of a report."""
    from coresample.operations.open_source import SourceAt
    from coresample.surfaces.cli.query_client import QueryClient

    listed = QueryClient(SourceAt(origin, store), as_json=as_json).final("snapshot.list", limit=500)
    rows = [
        [str(row["id"]), _names(row), _commit(row), (row["takenAt"] or "")[:10], row["digest"][:12]]
        for row in listed["snapshots"]
    ]
    print_lines(
        *(columns([["ID", "NAME", "COMMIT", "DATE", "DIGEST"], *rows]) if rows else ["There are no snapshots yet."])
    )


@command.command()
@_snapshot
@flags.origin
@flags.as_json
@flags.store
def show(snapshot: str, origin: Path, as_json: bool, store: Path | None) -> None:
    """Describe one snapshot: its commit, its size, and how complete it is."""
    from coresample.operations.open_source import SourceAt
    from coresample.surfaces.cli.query_client import QueryClient

    overview = QueryClient(SourceAt(origin, store), as_json=as_json).final(
        "overview.get", snapshot=snapshot.removeprefix("@") or None
    )
    about, totals, completeness = overview["snapshot"], overview["totals"], overview["completeness"]
    languages = ", ".join(f"{row['files']:,} {row['name']}" for row in totals["languages"]) or "no code"
    rows = [
        ["Snapshot", f"{about['id']} ({_names(about)})"],
        ["Commit", _commit(about, length=64)],
        ["Date", about["takenAt"] or "none"],
        ["Digest", about["digest"]],
        ["Files", f"{totals['files']:,} ({languages})"],
        ["Findings", f"{overview['kpis']['findings']['open']:,}"],
        *([part.title(), _completeness_text(completeness[part])] for part in ("source", "history")),
    ]
    print_lines(*columns(rows))


@command.command()
@click.argument("name", help="It starts with a letter.")
@_snapshot
@click.option("--delete", "-d", is_flag=True, help="Remove the pin, and not the snapshot.")
@flags.repository
@flags.store
def ref(name: str, snapshot: str, delete: bool, origin: Path, store: Path | None) -> None:
    """Pin a snapshot under a name. --base and --rev then accept @NAME, and prune keeps the snapshot."""
    from coresample.operations import snapshots

    name = name.removeprefix("@")
    if delete == bool(snapshot):
        raise bad_input("Give either a snapshot to pin, such as `head`, or --delete.")
    if delete:
        snapshots.unpin(_folder(origin, store), name)
        print_lines(f"Removed the pin @{name}")
    else:
        print_lines(f"@{name} is snapshot {snapshots.pin(_folder(origin, store), name, snapshot)}")


@command.command()
@click.argument("named", nargs=-1, metavar="[SNAPSHOT]...", help="Remove just these, even if they were saved.")
@click.option("--cache", is_flag=True, help="Empty the cache of parsed files and commits too.")
@flags.repository
@flags.store
def prune(named: tuple[str, ...], cache: bool, origin: Path, store: Path | None) -> None:
    """Remove the snapshots of earlier exports and of agents. Saved and pinned ones stay, as does the last export."""
    from coresample.operations import snapshots

    removed, kept = snapshots.prune(_folder(origin, store), list(named), cache=cache)
    listed = f" ({', '.join(map(str, removed))})" if removed else ""
    print_lines(f"Removed {counted(len(removed), 'snapshot')}{listed}, and kept {kept:,}")


def _folder(origin: Path, store: Path | None) -> Path:
    from coresample.inputs.workspace import Workspace
    from coresample.store.location import default_store

    return store or default_store(Workspace.at(origin))


def _names(snapshot: dict[str, Any]) -> str:
    pins = [f"@{name}" for name in snapshot["refs"]]
    return " ".join(pins) or {"head": "earlier export", "base": "earlier base"}.get(snapshot["ref"], snapshot["ref"])


def _commit(snapshot: dict[str, Any], length: int = 10) -> str:
    return str(snapshot["commit"] or "none")[:length] + (" + edits" if snapshot["dirty"] and snapshot["commit"] else "")


def _completeness_text(completeness: dict[str, Any]) -> str:
    return " ".join([f"{completeness['state']}.", *(reason["message"] for reason in completeness["reasons"])])
