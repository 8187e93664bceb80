"""Compares the diff that an export carries with the one that the repository gives."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from coresample.enrich.diff.reader import read_diff
from coresample.inputs.workspace import Workspace
from coresample.operations.verify.comparing import Compared
from coresample.support.credentials.masking import MASK, masked
from query_core.commands.snapshot_verify import Divergence
from query_core.dataset import columns
from query_core.dataset.diff import Diff, DiffIndex, FileLines
from query_core.dataset.manifest import Manifest
from query_core.dataset.record import SnapshotRecord
from query_core.dataset.source import NoText, Source
from query_core.errors import QueryError
from query_core.model.snapshot import Snapshot

_UNCOMMITTED = "the diff, which has uncommitted changes"
_UNAVAILABLE = "the diff, whose commits cannot be read"


def compare_diff(
    source: Source, manifest: Manifest, records: Sequence[SnapshotRecord], workspace: Workspace
) -> Compared:
    """The diff is verified along with the head. The caller must be inside `source.reading()`."""
    named = {name: record for record in manifest.snapshots for name, id_ in manifest.refs.items() if id_ == record.id}
    head, base = named.get("head"), named.get("base")
    if not (manifest.diff_index and head and base and head in records):
        return Compared()
    try:
        if columns.decode(source.section(manifest.diff_index), DiffIndex).uncommitted:
            return Compared(not_replayed=[_UNCOMMITTED])
        now, then = (Snapshot.load(source, record, []) for record in (head, base))
        found = list(_differences(source.diff(head, base), read_diff(workspace, now, then, lambda _: False, masked)))
    except NoText:
        return Compared(not_replayed=[_UNAVAILABLE])
    except QueryError as error:
        if error.reason != "corrupt_index":
            raise
        found = [("", error.message)]
    return Compared([Divergence(snapshot_id=head.id, section="diff", field=name, detail=why) for name, why in found])


def _differences(held: Diff, real: Diff) -> Iterator[tuple[str, str]]:
    if [(file.old_id, file.new_id) for file in held.files] != [(file.old_id, file.new_id) for file in real.files]:
        yield "", "its files are not those that differ between the commits"
        return
    for index, (file, true) in enumerate(zip(held.files, real.files, strict=True)):
        if "unreadable" in (file.missing, true.missing):
            continue
        if replace(file, missing="", only_whitespace=False) != replace(true, missing="", only_whitespace=False):
            yield file.id, "its modes or counts are not those of the commits"
        elif not (file.missing or file.same_content or _has_same_lines(held.lines(index), real.lines(index))):
            yield file.id, "its lines are not those of the commits"
    if not set(map(repr, held.moves)) <= set(map(repr, real.moves)):
        yield "", "its moved lines are not those of the commits"


def _has_same_lines(held: FileLines, real: FileLines) -> bool:
    """A line with a secret that a scanner flagged is masked whole, and only the scanner's report tells which."""
    shapes = [[replace(hunk, text="") for hunk in side.hunks] for side in (held, real)]
    ours, theirs = ([line for hunk in side.hunks for line in hunk.text.split("\n")] for side in (held, real))
    return (
        shapes[0] == shapes[1]
        and len(ours) == len(theirs)
        and all(line == true or line.rstrip("\r") == true[0] + MASK for line, true in zip(ours, theirs, strict=True))
    )
