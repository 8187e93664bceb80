"""Finds what `verify` is asked about: an export, or a snapshot in the store."""

from pathlib import Path

from exporter.evidence.verification import verify
from exporter.files.own_output import is_site
from exporter.host import Host
from exporter.opening import SourceAt
from exporter.output import is_output_name
from exporter.progress import Progress
from exporter.report.site import INDEX
from exporter.workspace import Workspace
from query_core.commands.snapshot_verify import Verification
from query_core.context import find_snapshot
from query_core.contract.bounds import BoundedArguments


def verify_target(target: str | Path | None, path: Path, store: Path | None, progress: Progress) -> Verification:
    """`target` is an export, all of whose snapshots are verified, or a snapshot in the store."""
    if target and is_site(Path(target)):
        target = Path(target, INDEX)
    is_export = isinstance(target, Path) or (target and (Path(target).is_file() or is_output_name(Path(target))))
    if not (target and is_export):
        snapshot = str(target).removeprefix("@") if target else None
        return Host(SourceAt(path, store), progress).verify(BoundedArguments(snapshot=snapshot))
    workspace, export = Workspace.at(path), SourceAt(Path(target))
    with export.reading() as manifest:
        find_snapshot(manifest, None)
        folder = store or workspace.default_store()
        return verify(export, manifest, manifest.snapshots, workspace, folder, progress, BoundedArguments())
