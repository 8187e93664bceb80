"""Finds what `verify` is asked about: an export, or a snapshot in the store."""

from pathlib import Path

from coresample.inputs.files.own_output import INDEX, is_site
from coresample.inputs.workspace import Workspace
from coresample.operations.host import Host
from coresample.operations.open_source import SourceAt
from coresample.operations.verify.verification import verify
from coresample.publish.output import is_output_name
from coresample.store.location import default_store
from coresample.support.progress import Progress
from query_core.commands.snapshot_verify import Verification
from query_core.contract.bounds import BoundedArguments
from query_core.execution.context import find_snapshot


def verify_target(target: str | Path | None, path: Path, store: Path | None, progress: Progress) -> Verification:
    """Verify all the snapshots of an export, or one snapshot in the store."""
    if target and is_site(Path(target)):
        target = Path(target, INDEX)
    is_export = isinstance(target, Path) or (target and (Path(target).is_file() or is_output_name(Path(target))))
    if not (target and is_export):
        snapshot = str(target).removeprefix("@") if target else None
        return Host(SourceAt(path, store), progress).verify(BoundedArguments(snapshot=snapshot))
    workspace, export = Workspace.at(path), SourceAt(Path(target))
    with export.reading() as manifest:
        find_snapshot(manifest, None)
        folder = store or default_store(workspace)
        return verify(export, manifest, manifest.snapshots, workspace, folder, progress, BoundedArguments())
