"""`coresample snapshot`."""

from pathlib import Path
from typing import Any

import click

from exporter.errors import bad_input
from exporter.options import AnalysisOptions
from exporter.plain_text import columns
from exporter.surfaces import flags
from exporter.surfaces.terminal import say, shown_progress
from query_core.prose import counted

_snapshot = click.argument("snapshot", default="", help="An id, a name, or 8 or more of a digest.")


@click.group("snapshot", epilog=flags.examples("snapshot save --rev v2.0 --ref release", "export --base @release"))
def command() -> None:
    """Keep snapshots in the store, to compare with later."""


@command.command()
@flags.folder
@click.option("--ref", "name", metavar="NAME", help="Pin it, so that @NAME names it.")
@flags.indexing
def save(path: Path, name: str | None, **analysis: Any) -> None:
    """Analyse the working tree or a revision, and keep the result. With --base, the baseline is kept too."""
    from exporter import snapshots

    options = AnalysisOptions(**analysis)
    with shown_progress() as progress:
        *baselines, record = snapshots.save(path, options, name, progress)
    for baseline in baselines:
        say(f"Saved the baseline as snapshot {baseline.id} ({baseline.digest[:12]})")
    say(f"Saved snapshot {record.id} ({record.digest[:12]})" + (f" as @{name}" if name else ""))


@command.command("list")
@flags.origin
@flags.as_json
@flags.store
def list_(origin: Path, as_json: bool, store: Path | None) -> None:
    """List the snapshots of a repository's store, or of a report."""
    from exporter.opening import SourceAt
    from exporter.surfaces.asking import Asker

    listed = Asker(SourceAt(origin, store), as_json=as_json).final("snapshot.list", limit=500)
    rows = [
        [str(row["id"]), _names(row), _commit(row), (row["takenAt"] or "")[:10], row["digest"][:12]]
        for row in listed["snapshots"]
    ]
    say(*(columns([["ID", "NAME", "COMMIT", "DATE", "DIGEST"], *rows]) if rows else ["There are no snapshots yet."]))


@command.command()
@_snapshot
@flags.origin
@flags.as_json
@flags.store
def show(snapshot: str, origin: Path, as_json: bool, store: Path | None) -> None:
    """Describe one snapshot: what it is of, its size, and how complete it is."""
    from exporter.opening import SourceAt
    from exporter.surfaces.asking import Asker

    overview = Asker(SourceAt(origin, store), as_json=as_json).final(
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
        *([part.title(), _coverage(completeness[part])] for part in ("source", "history")),
    ]
    say(*columns(rows))


@command.command()
@click.argument("name", help="It starts with a letter.")
@_snapshot
@click.option("--delete", "-d", is_flag=True, help="Remove the pin, and not the snapshot.")
@flags.repository
@flags.store
def ref(name: str, snapshot: str, delete: bool, origin: Path, store: Path | None) -> None:
    """Pin a snapshot under a name. @NAME then stands for it in --base and --rev, and prune spares it."""
    from exporter import snapshots

    name = name.removeprefix("@")
    if delete == bool(snapshot):
        raise bad_input("Give either a snapshot to pin, such as `head`, or --delete.")
    if delete:
        snapshots.unpin(_folder(origin, store), name)
        say(f"Removed the pin @{name}")
    else:
        say(f"@{name} is snapshot {snapshots.pin(_folder(origin, store), name, snapshot)}")


@command.command()
@click.argument("named", nargs=-1, metavar="[SNAPSHOT]...", help="Remove just these, even if they were saved.")
@click.option("--cache", is_flag=True, help="Empty the cache of parsed files and commits too.")
@flags.repository
@flags.store
def prune(named: tuple[str, ...], cache: bool, origin: Path, store: Path | None) -> None:
    """Remove what earlier exports and agents left. What you saved or pinned stays, as does the last export."""
    from exporter import snapshots

    removed, kept = snapshots.prune(_folder(origin, store), list(named), cache=cache)
    listed = f" ({', '.join(map(str, removed))})" if removed else ""
    say(f"Removed {counted(len(removed), 'snapshot')}{listed}, and kept {kept:,}")


def _folder(origin: Path, store: Path | None) -> Path:
    from exporter.workspace import Workspace

    return store or Workspace.at(origin).default_store()


def _names(snapshot: dict[str, Any]) -> str:
    pins = [f"@{name}" for name in snapshot["refs"]]
    return " ".join(pins) or {"head": "earlier export", "base": "earlier base"}.get(snapshot["ref"], snapshot["ref"])


def _commit(snapshot: dict[str, Any], length: int = 10) -> str:
    return str(snapshot["commit"] or "none")[:length] + (" + edits" if snapshot["dirty"] and snapshot["commit"] else "")


def _coverage(coverage: dict[str, Any]) -> str:
    return " ".join([f"{coverage['state']}.", *(reason["message"] for reason in coverage["reasons"])])
