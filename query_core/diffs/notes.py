"""Places findings, changes in complexity and moved code at the lines of one file's diff."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Literal

from query_core.contract.results import Finding, NodeRef, Result, Span
from query_core.dataset.diff import ChangedFile, StoredHunk
from query_core.diffs.change import Change
from query_core.diffs.evidence import evidence_of
from query_core.findings.excerpts import flagged_lines
from query_core.review.leads import EditKind
from query_core.support.ids import shown_path

Side = Literal["old", "new"]


class Note(Result, kw_only=True):
    side: Side
    line: int | None
    """A line of the hunks, on that side. Null if the hunks show none of the lines that the note is about."""


class FindingNote(Note, kw_only=True):
    finding: Finding


class FunctionNote(Note, kw_only=True):
    change: EditKind
    node: NodeRef
    complexity: float | None
    complexity_before: float | None


class MovedLines(Span, kw_only=True):
    side: Side
    """`old` for deleted lines that went elsewhere, and `new` for added lines that came from elsewhere."""
    other_id: str
    other_path: str
    other_line: int
    """The first line of the block in the other file, on the other side."""


class Placement:
    """Knows which lines of each side the hunks show, and at which of them something changed."""

    def __init__(self, hunks: Iterable[StoredHunk]) -> None:
        self._shown: dict[Side, list[int]] = {"old": [], "new": []}
        self._changed: dict[Side, list[int]] = {"old": [], "new": []}
        self._gaps: list[int] = []
        """The lines of the new side before which lines were deleted."""
        for hunk in hunks:
            old, new = hunk.old_start, hunk.new_start
            self._shown["old"] += range(old, old + hunk.old_lines)
            self._shown["new"] += range(new, new + hunk.new_lines)
            for line in hunk.text.split("\n"):
                if line[0] == "+":
                    self._changed["new"].append(new)
                elif line[0] == "-":
                    self._changed["old"].append(old)
                    self._gaps.append(new)
                old, new = old + (line[0] != "+"), new + (line[0] != "-")

    def touches(self, side: Side, span: Span) -> bool:
        return self._first_change(side, span) is not None

    def line_for(self, side: Side, span: Span) -> int | None:
        """Return the span's first line if it is shown, or else the first that is shown of its first changed hunk."""
        shown, start = self._shown[side], span.start_line
        if _first_within(shown, start, start) or (line := self._first_change(side, span)) is None:
            return _first_within(shown, start, span.end_line)
        place = bisect_left(shown, line)
        while place and shown[place - 1] == line - 1:
            place, line = place - 1, line - 1
        return line

    def _first_change(self, side: Side, span: Span) -> int | None:
        changed = _first_within(self._changed[side], span.start_line, span.end_line)
        gap = _first_within(self._gaps, span.start_line + 1, span.end_line) if side == "new" else None
        return min(filter(None, (changed, gap)), default=None)


def _first_within(lines: list[int], first: int, last: int) -> int | None:
    place = bisect_left(lines, first)
    return lines[place] if place < len(lines) and lines[place] <= last else None


def finding_notes(change: Change, file: ChangedFile, placement: Placement) -> Iterator[FindingNote]:
    """A finding that the change left as it was is given only if the change edits its lines."""
    evidence = evidence_of(change.comparison)
    for found in (*evidence.findings.get(file.new_id, ()), *evidence.resolved.get(file.old_id, ())):
        side: Side = "old" if found.status == "resolved" else "new"
        spans = flagged_lines(found)
        touched = [span for span in spans if placement.touches(side, span)]
        if touched or found.status not in ("carryover", None):
            lines = (placement.line_for(side, span) for span in touched or spans)
            yield FindingNote(side=side, line=next(filter(None, lines), None), finding=found.present())


def function_notes(change: Change, file: ChangedFile, placement: Placement) -> Iterator[FunctionNote]:
    """List the functions whose own complexity changed. A test that is new or gone is left out."""
    evidence = evidence_of(change.comparison)
    for row in (*evidence.functions.get(file.new_id, ()), *evidence.removed_functions.get(file.old_id, ())):
        tree, node = (change.head.tree, row.node) if row.node else (change.base.tree, row.before)
        is_told = row.change == "changed" or not row.in_tests
        if node and is_told and (row.complexity or 0) != (row.complexity_before or 0):
            side: Side = "new" if row.node else "old"
            yield FunctionNote(
                side=side,
                line=placement.line_for(side, tree.span(node.row)),
                change=row.change,
                node=tree.ref(node),
                complexity=row.complexity,
                complexity_before=row.complexity_before,
            )


def moved_lines(change: Change, index: int) -> Iterator[MovedLines]:
    files = change.diff.files
    for move in change.diff.moves:
        ends: list[tuple[Side, int, int, int, int]] = [
            ("old", move.old_file, move.old_line, move.new_file, move.new_line),
            ("new", move.new_file, move.new_line, move.old_file, move.old_line),
        ]
        for side, own, line, other, other_line in ends:
            if own == index:
                yield MovedLines(
                    side=side,
                    start_line=line,
                    end_line=line + move.line_count - 1,
                    other_id=files[other].id,
                    other_path=shown_path(files[other].new_id if side == "old" else files[other].old_id),
                    other_line=other_line,
                )
