from itertools import takewhile
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from query_core.contract.arguments import Offset, Ref, SnapshotArguments
from query_core.contract.results import Result
from query_core.dataset.diff import ChangedFile, FileLines, StoredHunk
from query_core.diffs.change import Change
from query_core.diffs.notes import (
    FindingNote,
    FunctionNote,
    MovedLines,
    Placement,
    finding_notes,
    function_notes,
    moved_lines,
)
from query_core.diffs.results import DiffFile, present_file
from query_core.errors import invalid_arguments
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.model.nodes import FILE, SYMBOL


class FileDiffArguments(SnapshotArguments, kw_only=True):
    id: Annotated[str, Meta(description="A file's id. A deleted or renamed file is also found by its former one.")]
    baseline: Annotated[Ref, Meta(description="The snapshot to compare with.")]
    offset: Annotated[Offset, Meta(description="How many hunks to skip.")] = 0
    limit: Annotated[Annotated[int, Meta(ge=0)] | None, Meta(description="The most hunks. By default, all.")] = None


class Hunk(Result, kw_only=True):
    """The numbers are those of a unified diff with three lines of context."""

    old_start: int
    old_lines: int
    new_start: int
    new_lines: int
    lines: list[str]
    """Each starts with `+`, `-` or a space, and has no line feed. A carriage return and a byte order mark stay."""
    within: str | None
    """The name of the symbol that holds the hunk's first change and begins above it."""


class FileDiff(DiffFile, kw_only=True):
    snapshot_id: int
    baseline_snapshot_id: int
    comparable: bool
    """False if the two index versions differ. The answer then has no findings or functions."""
    hunks: list[Hunk]
    total: int
    """The number of hunks before `offset` and `limit` are applied."""
    old_line_count: int | None
    new_line_count: int | None
    """The length of each version. Null if the file has no hunks."""
    old_lacks_final_newline: bool
    new_lacks_final_newline: bool
    masked_lines: int
    """How many lines have a marker in place of a credential. If any do, the hunks do not give the head exactly."""
    moves: list[MovedLines]
    findings: list[FindingNote]
    """The new, worse, better and resolved findings, and the others whose lines were edited."""
    functions: list[FunctionNote]
    """The functions whose own complexity changed."""


@command("diff.get", "One file's diff from a baseline, with findings, changes in complexity and moves at its lines.")
def diff_get(context: Context, args: FileDiffArguments) -> FileDiff:
    change = Change.between(context, args.snapshot, args.baseline)
    index = change.indexes.get(args.id)
    file = _unchanged(change, args.id) if index is None else change.diff.files[index]
    lines = FileLines() if index is None or file.missing or file.same_content else change.diff.lines(index)
    placement = Placement(lines.hunks)
    return FileDiff(
        **asdict(present_file(file)),
        snapshot_id=change.head.record.id,
        baseline_snapshot_id=change.base.record.id,
        comparable=change.comparison is not None,
        hunks=[_hunk(change, file, hunk) for hunk in lines.hunks[args.offset :][: args.limit]],
        total=len(lines.hunks),
        old_line_count=lines.old_line_count if lines.hunks else None,
        new_line_count=lines.new_line_count if lines.hunks else None,
        old_lacks_final_newline=lines.old_lacks_newline,
        new_lacks_final_newline=lines.new_lacks_newline,
        masked_lines=lines.masked,
        moves=[] if index is None else list(moved_lines(change, index)),
        findings=list(finding_notes(change, file, placement)),
        functions=list(function_notes(change, file, placement)),
    )


def _unchanged(change: Change, file_id: str) -> ChangedFile:
    if change.head.tree.require(file_id).table != FILE:
        raise invalid_arguments("id: only a file has a diff; `diff.list` gives the changed ones")
    return ChangedFile(file_id, file_id, "", "", same_content=True, added=0, deleted=0)


def _hunk(change: Change, file: ChangedFile, hunk: StoredHunk) -> Hunk:
    tree, row = change.head.tree, change.row_in_head(file)
    lines = hunk.text.split("\n")
    changed = hunk.new_start + sum(1 for _ in takewhile(lambda line: line[0] == " ", lines))
    symbol = None if row is None else tree.innermost_symbol(row, changed)
    while symbol and symbol.table == SYMBOL and tree.span(symbol.row).start_line >= changed:
        symbol = tree.parent(symbol)
    return Hunk(
        old_start=hunk.old_start,
        old_lines=hunk.old_lines,
        new_start=hunk.new_start,
        new_lines=hunk.new_lines,
        lines=lines,
        within=tree.symbols.names[symbol.row] if symbol and symbol.table == SYMBOL else None,
    )
