from typing import Annotated

from msgspec import Meta

from query_core.contract.arguments import Arguments, Name
from query_core.contract.results import Result, Snapshot
from query_core.execution.command import command
from query_core.execution.context import Context


class SnapshotListArguments(Arguments, kw_only=True):
    ref: Name | None = None
    limit: Annotated[int, Meta(ge=1, le=500)] = 50


class SnapshotList(Result, kw_only=True):
    snapshots: list[Snapshot]
    total: int


@command("snapshot.list", "The snapshots that this source holds, newest first.")
def snapshot_list(context: Context, args: SnapshotListArguments) -> SnapshotList:
    described = map(context.describe, reversed(context.manifest.snapshots))
    snapshots = [snapshot for snapshot in described if args.ref in (None, snapshot.ref, *snapshot.refs)]
    return SnapshotList(snapshots=snapshots[: args.limit], total=len(snapshots))
