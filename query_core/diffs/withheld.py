"""Takes the files that a snapshot withholds out of a diff."""

from query_core.dataset.diff import ChangedFile, Diff
from query_core.model.snapshot import Snapshot


def without_withheld(diff: Diff, head: Snapshot, base: Snapshot) -> Diff:
    """A hunk shows both versions, so a file that either snapshot withholds has no lines."""

    def reason(file: ChangedFile) -> str | None:
        return _reason(head, file.new_id) or _reason(base, file.old_id)

    return diff.without(reason) if head.withheld or base.withheld else diff


def _reason(snapshot: Snapshot, file_id: str) -> str | None:
    return snapshot.withheld.get(snapshot.tree.file_rows.get(file_id, -1))
