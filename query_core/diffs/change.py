"""Joins the diff of two snapshots to what the snapshots know about its files."""

from dataclasses import dataclass
from functools import cached_property

from query_core.comparison.matching import match_files
from query_core.comparison.nodes import Comparison
from query_core.contract.arguments import Ref
from query_core.dataset.diff import ChangedFile, Diff, FileLines
from query_core.dataset.source import NoText
from query_core.diffs.withheld import without_withheld
from query_core.execution.context import Context
from query_core.model.snapshot import Snapshot


@dataclass
class Change:
    head: Snapshot
    base: Snapshot
    comparison: Comparison | None
    """None if the snapshots' figures cannot be compared. Their lines still can."""
    diff: Diff
    missing: str | None = None
    """Why git's diff is not available. The files are then those in which the snapshots differ, with no lines."""

    @classmethod
    def between(cls, context: Context, ref: Ref | None, baseline: Ref) -> "Change":
        subject = context.compared(ref, baseline)
        head, comparison = subject.head, subject.comparison
        base = comparison.base if comparison else context.snapshot(baseline)
        if head.record.id == base.record.id:
            return cls(head, base, comparison, Diff([], [], lambda _: FileLines()))
        try:
            diff = context.source.diff(head.record, base.record)
        except NoText as missing:
            return cls(head, base, comparison, _from_snapshots(head, base, missing.reason), missing.reason)
        return cls(head, base, comparison, without_withheld(diff, head, base))

    @cached_property
    def indexes(self) -> dict[str, int]:
        """Map each id that a changed file has or had to the file's index. A present id outweighs a former one."""
        files = list(enumerate(self.diff.files))
        return {file.old_id: index for index, file in files if file.old_id} | {file.id: index for index, file in files}

    def row_in_head(self, file: ChangedFile) -> int | None:
        return self.head.tree.file_rows.get(file.new_id)

    def is_code(self, file: ChangedFile) -> bool:
        sides = ((self.head.tree, file.new_id), (self.base.tree, file.old_id))
        return any(tree.files.languages[tree.file_rows[each]] for tree, each in sides if each in tree.file_rows)

    def role(self, file: ChangedFile) -> str | None:
        """Return None for what neither snapshot lists, such as a symbolic link."""
        for snapshot, file_id in ((self.head, file.new_id), (self.base, file.old_id)):
            if (row := snapshot.tree.file_rows.get(file_id)) is not None:
                return snapshot.tree.files.roles[row]
        return None


def _from_snapshots(head: Snapshot, base: Snapshot, reason: str) -> Diff:
    """Snapshots record no modes, so these are left empty."""
    now, then, matched = head.tree.files.ids, base.tree.files.ids, match_files(head, base)
    files = [ChangedFile(then[row], "", "", "", missing=reason) for row in set(range(len(then))) - {*matched.values()}]
    for row, file_id in enumerate(now):
        old = matched.get(row)
        if old is None or head.content_hash(row) != base.content_hash(old):
            files.append(ChangedFile("" if old is None else then[old], file_id, "", "", missing=reason))
        elif then[old] != file_id:
            files.append(ChangedFile(then[old], file_id, "", "", same_content=True, added=0, deleted=0))
    return Diff(sorted(files, key=lambda file: (file.id, file.old_id)), [], lambda _: FileLines())
