"""Presents coverage in answers."""

from collections.abc import Iterator, Mapping, Sequence

from query_core.contract.bounds import Bounds
from query_core.contract.results import NodeRef, Result, Span
from query_core.coverage.changed import ChangedLines, changed_parts, unmeasured_changes
from query_core.coverage.lines import LineCoverage, Part, Tally, line_coverage
from query_core.model.nodes import Node
from query_core.model.selection import Selection, kept_files
from query_core.model.snapshot import Snapshot
from query_core.support.ids import shown_path

_NAMED_RANGES = 4


class Covered(Result, kw_only=True):
    covered: int
    total: int
    share: float | None
    """Null if there is nothing to cover."""


class UncoveredRange(Span, kw_only=True):
    """No line in it ran. It may include lines that cannot run, such as comments."""

    id: str
    """The file's id."""
    path: str


class LinesCovered(Result, kw_only=True):
    covered: int | None
    total: int | None
    """The lines that can run. It and `covered` are null if nothing was measured."""
    share: float | None
    branches: Covered | None
    """Null if the data has no branches for these files."""
    uncovered: list[UncoveredRange]


class FileCovered(Covered, kw_only=True):
    node: NodeRef
    uncovered: list[Span]


class UnmeasuredFile(Result, kw_only=True):
    node: NodeRef
    stale: bool
    reason: str


class ChangedCoverage(LinesCovered, kw_only=True):
    """The coverage of the lines that were added or edited since the baseline."""

    complete: bool
    """False if `notMeasured` has files. The figures then cover only a part of the change."""
    files: list[FileCovered]
    """The files with changed lines that can run, starting with the one that has the most uncovered."""
    not_measured: list[UnmeasuredFile]
    """The changed files whose data is stale, and those with code of the product that the data does not mention."""


def covered(tally: Tally) -> Covered:
    return Covered(covered=tally.covered, total=tally.total, share=tally.share)


def spans(coverage: LineCoverage, part: Part) -> list[Span]:
    return [Span(start_line=first, end_line=last) for first, last in coverage.uncovered(part)]


def named_lines(ranges: Sequence[Span], most: int = _NAMED_RANGES) -> str:
    """Write ranges as in "lines 3, 7–9 and 2 more ranges"."""
    each = [f"{r.start_line}–{r.end_line}" if r.end_line > r.start_line else str(r.start_line) for r in ranges[:most]]
    noun = "line" if len(ranges) == 1 and each[0].isdecimal() else "lines"
    return f"{noun} {', '.join(each)}" + f" and {len(ranges) - most:,} more" * (len(ranges) > most)


def lines_covered(snapshot: Snapshot, parts: Sequence[Part] | None, bounds: Bounds, field: str = "") -> LinesCovered:
    """Present the parts. They are None if nothing was measured."""
    coverage = line_coverage(snapshot)
    if coverage is None or parts is None:
        return LinesCovered(covered=None, total=None, share=None, branches=None, uncovered=[])
    ids, lines = snapshot.tree.files.ids, coverage.lines(*parts)
    ranges = [(ids[part.file], *ends) for part in parts for ends in coverage.uncovered(part)]
    has_branches = any(coverage.table.branch_counts[part.file] for part in parts)
    return LinesCovered(
        covered=lines.covered,
        total=lines.total,
        share=lines.share,
        branches=covered(coverage.branches(*parts)) if has_branches else None,
        uncovered=bounds.rows(
            f"{field}uncovered",
            ranges,
            lambda row: UncoveredRange(id=row[0], path=shown_path(row[0]), start_line=row[1], end_line=row[2]),
        ),
    )


def unmeasured_files(snapshot: Snapshot, reasons: Mapping[int, str]) -> Iterator[UnmeasuredFile]:
    coverage = line_coverage(snapshot)
    for file, reason in reasons.items():
        is_stale = coverage is not None and coverage.state(file) == "stale"
        yield UnmeasuredFile(node=snapshot.tree.file_ref(file), stale=is_stale, reason=reason)


def changed_coverage(
    head: Snapshot, changes: ChangedLines, node: Node, selection: Selection, bounds: Bounds, field: str
) -> ChangedCoverage:
    """`field` is where the result stands in the answer, with a final dot."""
    coverage, inside, kept = line_coverage(head), head.tree.file_range(node), kept_files(head, selection)
    changes = {file: lines for file, lines in changes.items() if file in inside and kept[file]}
    missing = unmeasured_changes(head, changes)
    parts = changed_parts(coverage, changes, coverage.parts(node, selection)) if coverage else []
    lines = lines_covered(head, None if missing and not parts else parts, bounds, field)
    files = [
        FileCovered(
            node=head.tree.file_ref(part.file),
            covered=tally.covered,
            total=tally.total,
            share=tally.share,
            uncovered=spans(coverage, part),
        )
        for part in parts
        if coverage and (tally := coverage.lines(part)).total
    ]
    return ChangedCoverage(
        covered=lines.covered,
        total=lines.total,
        share=lines.share,
        branches=lines.branches,
        uncovered=lines.uncovered,
        complete=not missing,
        files=bounds.first(f"{field}files", sorted(files, key=lambda row: row.covered - row.total), len(files)),
        not_measured=bounds.first(f"{field}notMeasured", unmeasured_files(head, missing), len(missing)),
    )
