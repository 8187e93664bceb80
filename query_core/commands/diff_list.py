from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict

from query_core.contract.arguments import Offset, Ref, SnapshotArguments
from query_core.contract.optional import unless_none
from query_core.contract.results import Result
from query_core.diffs.change import Change
from query_core.diffs.order import Group, Mechanical, Ranked, review_order
from query_core.diffs.results import DiffFile, present_file, why_missing
from query_core.execution.command import command
from query_core.execution.context import Context


class DiffListArguments(SnapshotArguments, kw_only=True):
    baseline: Annotated[Ref, Meta(description="The snapshot to compare with.")]
    offset: Offset = 0
    limit: Annotated[Annotated[int, Meta(ge=0)] | None, Meta(description="The most files. By default, all.")] = None


class ListedFile(DiffFile, kw_only=True):
    role: str | None
    """Null for a file that neither snapshot lists, such as a symbolic link or an excluded file."""
    group: Group
    """`flagged` holds the files with a new or worse error. A test has the group of its `subject`."""
    reasons: list[str]
    """Sentences that say what puts the file where it is."""
    errors: int
    other_findings: int
    """The numbers of new and worse findings, without those that rest on history or are within their tolerance."""
    moved: int
    """How many of the added and deleted lines only moved."""
    mechanical: Mechanical | UnsetType = UNSET
    subject: str | UnsetType = UNSET
    """For a test, the id of the changed file that it is named after or imports, and that it follows."""


class DiffList(Result, kw_only=True):
    snapshot_id: int
    baseline_snapshot_id: int
    comparable: bool
    """False if the two index versions differ. The order then takes no account of findings or complexity."""
    total: int
    added: int | None
    deleted: int | None
    """The sums over the files that have counts. Null if the diff is not available."""
    rows: list[ListedFile]
    missing: str | UnsetType = UNSET
    """A code for the reason why the diff is not available. `rows` are then those in which the snapshots differ."""
    why_missing: str | UnsetType = UNSET


@command("diff.list", "The files that changed since a baseline, with their line counts, in the order to review them.")
def diff_list(context: Context, args: DiffListArguments) -> DiffList:
    change = Change.between(context, args.snapshot, args.baseline)
    files = change.diff.files

    def listed(row: Ranked) -> ListedFile:
        return ListedFile(
            **asdict(present_file(row.file)),
            role=change.role(row.file),
            group=row.group,
            reasons=row.reasons,
            errors=row.errors,
            other_findings=row.other_findings,
            moved=row.moved,
            mechanical=unless_none(row.mechanical),
            subject=unless_none(row.subject),
        )

    return DiffList(
        snapshot_id=change.head.record.id,
        baseline_snapshot_id=change.base.record.id,
        comparable=change.comparison is not None,
        total=len(files),
        added=None if change.missing else sum(file.added or 0 for file in files),
        deleted=None if change.missing else sum(file.deleted or 0 for file in files),
        rows=list(map(listed, review_order(change)[args.offset :][: args.limit])),
        missing=unless_none(change.missing),
        why_missing=why_missing(change.missing),
    )
