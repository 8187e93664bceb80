from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict

from query_core.comparison.subject import Subject
from query_core.contract.arguments import NodeId, Ref, Roles
from query_core.contract.bounds import Bounded, BoundedArguments, Bounds
from query_core.contract.results import NodeRef, Result
from query_core.coverage.changed import changed_lines, needs_tests
from query_core.coverage.lines import LineCoverage, State, line_coverage, lines_of
from query_core.coverage.results import (
    ChangedCoverage,
    Covered,
    UncoveredRange,
    UnmeasuredFile,
    changed_coverage,
    covered,
    lines_covered,
    unmeasured_files,
)
from query_core.dataset.coverage import NOT_IMPORTED, CoverageOrigin
from query_core.execution.command import command
from query_core.execution.context import Context
from query_core.metrics.parts import PartsArguments, parts_of
from query_core.model.nodes import DIRECTORY, Node
from query_core.model.selection import Selection, kept_files
from query_core.model.snapshot import Snapshot
from query_core.support.formatting import counted


class CoverageArguments(BoundedArguments, kw_only=True):
    id: NodeId = ""
    baseline: Annotated[Ref | None, Meta(description="Adds the coverage of the lines that changed since it.")] = None
    exclude_roles: Roles = []
    include_lines: Annotated[bool, Meta(description="For a file or symbol, gives the state of each line.")] = False


class PartlyCovered(Result, kw_only=True):
    line: int
    covered: int
    total: int


class LineStates(Result, kw_only=True):
    """Every line that can run, from a symbol's first line to its last."""

    covered: list[int]
    uncovered: list[int]
    partial: list[PartlyCovered]
    """The lines with branches of which some were not taken, other than the uncovered ones."""


class PartCovered(Result, kw_only=True):
    node: NodeRef
    lines: Covered


class NodeCoverage(Bounded, kw_only=True):
    baseline_snapshot_id: int | UnsetType = UNSET
    comparable: bool | UnsetType = UNSET
    node: NodeRef
    measured: bool
    state: State
    reason: str | None
    """Why it is not measured. Null if it is."""
    covered: int | None
    total: int | None
    """The lines that can run, or null if not measured. A function's leave out its header and its inner functions."""
    share: float | None
    branches: Covered | None
    """Null if the data has no branches for these files."""
    statements: Covered | None
    """For a file or folder that Go or Istanbul measured. It is the figure that those tools print first."""
    uncovered: list[UncoveredRange]
    lines: LineStates | UnsetType | None = UNSET
    changed: ChangedCoverage | UnsetType = UNSET
    before: Covered | UnsetType | None = UNSET
    """Its lines at the baseline. Null if they were not measured there."""
    parts: list[PartCovered]
    """A folder's measured parts, starting with the one that has the most uncovered lines."""
    not_measured: list[UnmeasuredFile]
    """The files whose data is stale, and then those with code of the product that the data does not mention."""
    unmatched_paths: list[str]
    """The paths in the data that match no analysed file. They are given only for the whole repository."""
    formats: list[str]


@command("coverage.get", "Which lines and branches the tests ran, and with a baseline which of the changed ones.")
def coverage_get(context: Context, args: CoverageArguments) -> NodeCoverage:
    subject, bounds, selection = context.compared(args.snapshot, args.baseline), Bounds(args), _selection(args)
    head, node = subject.head, subject.head.tree.require(args.id)
    coverage, origin = line_coverage(head), head.sections.get(CoverageOrigin) or CoverageOrigin([], [], [], [])
    parts = coverage.parts(node, selection) if coverage else []
    stale, unmentioned = _gaps(head, node, selection)
    statements = coverage.statements([part.file for part in parts]) if coverage and "#" not in args.id else None
    result = NodeCoverage(
        **subject.header(),
        node=subject.ref(node),
        measured=bool(parts),
        state="measured" if parts else "stale" if stale else "not_measured",
        reason=None if parts else _why_not_measured(coverage, node, stale),
        **asdict(lines_covered(head, parts or None, bounds)),
        statements=covered(statements) if statements else None,
        parts=bounds.first("parts", rows := _parts(head, node, args) if parts else [], len(rows)),
        not_measured=bounds.first("notMeasured", unmeasured_files(head, gaps := stale | unmentioned), len(gaps)),
        unmatched_paths=bounds.rows("unmatchedPaths", [] if args.id else origin.unmatched_paths, str),
        formats=origin.formats,
        cuts=[],
    )
    if stale and parts:
        context.warn(f"The coverage of {counted(len(stale), 'file')} is stale, and is left out of these figures.")
    if args.include_lines:
        result.lines = _line_states(coverage, node) if coverage and parts and node.table != DIRECTORY else None
    if args.baseline is not None:
        base = context.snapshot(args.baseline)
        result.before = _before(subject, node, selection)
        result.changed = changed_coverage(head, changed_lines(head, base), node, selection, bounds, "changed.")
    return bounds.fitted(result)


def _selection(args: CoverageArguments) -> Selection:
    return Selection.without(args.exclude_roles)


def _gaps(snapshot: Snapshot, node: Node, selection: Selection) -> tuple[dict[int, str], dict[int, str]]:
    """Return the stale files and the files that the data does not mention, each with the reason."""
    coverage, kept = line_coverage(snapshot), kept_files(snapshot, selection)
    if coverage is None:
        return {}, {}
    states = {file: coverage.state(file) for file in snapshot.tree.file_range(node) if kept[file]}
    unmentioned = (file for file, state in states.items() if state == "not_measured" and needs_tests(snapshot, file))
    return (
        {file: coverage.why_stale(file) for file, state in states.items() if state == "stale"},
        dict.fromkeys(unmentioned, "The coverage data does not mention it."),
    )


def _why_not_measured(coverage: LineCoverage | None, node: Node, stale: dict[int, str]) -> str:
    if coverage is None:
        return NOT_IMPORTED
    if stale:
        why = "" if node.table == DIRECTORY else f" {next(iter(stale.values()))}"
        return f"The coverage data is stale.{why} Run the tests again on this version of the code."
    return f"The coverage data does not mention {'any of these files' if node.table == DIRECTORY else 'this file'}."


def _parts(snapshot: Snapshot, node: Node, args: CoverageArguments) -> list[PartCovered]:
    if node.table != DIRECTORY:
        return []
    parts = parts_of(snapshot, PartsArguments(root=args.id, exclude_roles=args.exclude_roles)).files
    tallies = [(snapshot.tree.ref(part), lines_of(snapshot, part, _selection(args))) for part in parts]
    ordered = sorted(tallies, key=lambda row: (-row[1].missed, row[0].id))
    return [PartCovered(node=part, lines=covered(tally)) for part, tally in ordered if tally.total]


def _line_states(coverage: LineCoverage, node: Node) -> LineStates:
    part, table = coverage.around(node), coverage.table
    uncovered = {table.lines[row] for row in part.rows if not table.covered[row]}
    branching = (
        (table.branch_lines[row], table.covered_branches[row], table.branches[row]) for row in part.branch_rows
    )
    return LineStates(
        covered=[table.lines[row] for row in part.rows if table.covered[row]],
        uncovered=sorted(uncovered),
        partial=[
            PartlyCovered(line=line, covered=taken, total=total)
            for line, taken, total in branching
            if taken < total and line not in uncovered
        ],
    )


def _before(subject: Subject, node: Node, selection: Selection) -> Covered | None:
    was = subject.comparison.before(node) if subject.comparison else None
    tally = lines_of(subject.comparison.base, was, selection) if subject.comparison and was else None
    return covered(tally) if tally and tally.total else None
