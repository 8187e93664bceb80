"""Reaches the verdict of `verify` on one snapshot or a whole report. A replay that did not run is never a match."""

from collections.abc import Sequence
from pathlib import Path

from coresample.inputs.workspace import Workspace
from coresample.operations.verify.comparing import Compared, compare
from coresample.operations.verify.diff_replay import compare_diff
from coresample.operations.verify.replay import NotAttempted, replay
from coresample.pipeline.snapshot_builder import digest_of
from coresample.support.progress import Cancelled, Progress
from query_core.commands.snapshot_verify import Divergence, Verdict, Verification
from query_core.contract.bounds import BoundedArguments, Bounds
from query_core.dataset.manifest import Manifest
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.sections import Inputs
from query_core.dataset.source import Source
from query_core.errors import QueryError
from query_core.model.snapshot import Snapshot
from query_core.support.formatting import counted

_AROUND_THE_DATA = "the export's rules and title, and a report's page, scripts and first screen"


def verify(
    source: Source,
    manifest: Manifest,
    records: Sequence[SnapshotRecord],
    workspace: Workspace,
    store: Path,
    progress: Progress,
    args: BoundedArguments,
) -> Verification:
    """Verify these snapshots. The caller must be inside `source.reading()`."""
    found, bounds = compare_diff(source, manifest, records, workspace), Bounds(args)
    obstacles: list[tuple[SnapshotRecord, NotAttempted]] = []
    commits = list(dict.fromkeys(record.commit for record in reversed(manifest.snapshots)))
    for record in reversed(records):
        try:
            own = _check(Snapshot.load(source, record, []), workspace, store, progress, commits)
        except NotAttempted as obstacle:
            obstacles.append((record, obstacle))
        except Cancelled:
            obstacles.insert(0, (record, NotAttempted("cancelled")))
            break
        else:
            found.differences += own.differences
            found.not_replayed += own.not_replayed
    verdict: Verdict = "diverged" if found.differences else "not_attempted" if obstacles else "matched"
    if verdict == "diverged":
        message = f"The recorded data differs from what its inputs give, in {counted(len(found.differences), 'field')}."
    elif verdict == "matched":
        message = f"{counted(len(records), 'snapshot')} analysed again with no cache, and every field is equal."
    else:
        message = f"Snapshot {obstacles[0][0].id} was not replayed. {obstacles[0][1]}"
    skipped = [f"snapshot {record.id} ({obstacle.code})" for record, obstacle in obstacles]
    result = Verification(
        snapshot_id=records[-1].id,
        verdict=verdict,
        reason=obstacles[0][1].code if verdict == "not_attempted" else None,
        message=message,
        differences=bounds.first("differences", found.differences, len(found.differences)),
        not_replayed=[*skipped, *dict.fromkeys(found.not_replayed), *([] if source.live else [_AROUND_THE_DATA])],
        cuts=[],
    )
    return bounds.fitted(result)


def _check(
    recorded: Snapshot, workspace: Workspace, store: Path, progress: Progress, beside: list[str | None]
) -> Compared:
    """Verify one snapshot. One that is inconsistent in itself has diverged, even if its inputs are gone."""
    record = recorded.record

    def broken(section: str, field: str, detail: str) -> Compared:
        return Compared([Divergence(snapshot_id=record.id, section=section, field=field, detail=detail)])

    section = ""
    try:
        for section in record.sections:
            recorded.source.section(record.sections[section])
        section = Inputs.name
        if digest_of(recorded.tree.files.ids, recorded.sections[Inputs]) != record.digest:
            return broken("snapshot", "digest", "it is not the hash of the recorded inputs")
    except QueryError as error:
        if error.reason not in ("corrupt_index", "not_computed"):
            raise
        return broken(section, "", error.message)
    return compare(
        recorded, replay(recorded, workspace, store, progress, beside), workspace, exported=not recorded.source.live
    )
