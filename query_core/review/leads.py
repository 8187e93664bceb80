"""Finds what a reviewer should look at besides the findings."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from query_core.comparison.nodes import Comparison
from query_core.dataset.sections import INNER
from query_core.difference.combined import Difference
from query_core.metrics.columns import column
from query_core.metrics.coupling import co_changes, partners
from query_core.metrics.hotspots import Hotspot, hotspots
from query_core.metrics.inner_functions import OWN_COMPLEXITY, WHOLE_COMPLEXITY
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.rules.function_complexity import lacks_own_complexity
from query_core.support.roles import NON_PRODUCTION_ROLES

TOP_HOTSPOTS = 10
_NOTABLE_FALL = 5
# With lower thresholds, a review fills up with changelogs and unrelated files.
USUAL_SHARE, USUAL_COUNT = 0.6, 4


EditKind = Literal["added", "changed", "removed"]


class Edited(NamedTuple):
    change: EditKind
    node: Node | None
    before: Node | None
    complexity: float | None
    complexity_before: float | None
    in_tests: bool
    docs_only: bool


class LeftOut(NamedTuple):
    file: Node
    partner: Node
    """The changed file. It has `commits` commits, of which `together` also changed `file`."""
    together: int
    commits: int


def edited_functions(comparison: Comparison, diff: Difference) -> list[Edited]:
    """List the edited functions by rise in own complexity, and then by own complexity. Tests come last.

    If either side is from before own complexity was measured, the outermost functions are listed with their whole one.
    """
    head, base = comparison.head, comparison.base
    metric = WHOLE_COMPLEXITY if lacks_own_complexity(head) or lacks_own_complexity(base) else OWN_COMPLEXITY
    docs_only = {match.node for match in diff.symbols.changed if match.docs_only}
    rows = []
    for change, node, before in _symbol_edits(comparison, diff):
        now, then = _complexity(head, node, metric), _complexity(base, before, metric)
        role = head.tree.role(node) if node else before and base.tree.role(before)
        if (now is not None or then is not None) and role != "generated":
            rows.append(Edited(change, node, before, now, then, role in NON_PRODUCTION_ROLES, node in docs_only))
    return sorted(rows, key=_review_order)


def simplified_functions(functions: list[Edited]) -> list[Edited]:
    def fall(row: Edited) -> float:
        return 0 if row.complexity is None else (row.complexity_before or 0) - row.complexity

    return sorted((row for row in functions if not row.in_tests and fall(row) >= _NOTABLE_FALL), key=fall, reverse=True)


def _symbol_edits(comparison: Comparison, diff: Difference) -> Iterator[tuple[EditKind, Node | None, Node | None]]:
    """Yield each kind of edit with the symbol in the head and in the baseline.

    Files that one side did not read are skipped, because a function that a syntax error hides was not added or removed.
    """
    head, base = comparison.head.tree, comparison.base.tree
    unread_now = {then for _, then in comparison.unread.in_head}
    unread_before = {now for now, _ in comparison.unread.in_base}
    for match in diff.symbols.changed:
        if base.file_of(match.before) not in unread_now and head.file_of(match.node) not in unread_before:
            yield "changed", match.node, match.before
    yield from (("added", node, None) for node in diff.symbols.added if head.file_of(node) not in unread_before)
    yield from (("removed", None, node) for node in diff.symbols.removed if base.file_of(node) not in unread_now)


def _review_order(row: Edited) -> tuple[bool, bool, bool, float, float]:
    rise = max(0, (row.complexity or 0) - (row.complexity_before or 0))
    return row.in_tests, row.docs_only, row.node is None, -rise, -(row.complexity or row.complexity_before or 0)


def _complexity(snapshot: Snapshot, node: Node | None, metric: str) -> float | None:
    if node is None or (metric == WHOLE_COMPLEXITY and snapshot.tree.symbols.flags[node.row] & INNER):
        return None
    return column(snapshot, metric, SYMBOL)[node.row]


def touched_hotspots(comparison: Comparison, diff: Difference, window: str) -> list[tuple[Node, int, Hotspot]]:
    """List the changed files that were top hotspots of production code at the baseline, each with its rank then."""
    base, changed = comparison.base, {match.before: match.node for match in diff.files.changed}
    own = (
        row
        for row in hotspots(base, "file", window)
        if row.score and not base.tree.has_role(row.node, NON_PRODUCTION_ROLES)
    )
    ranked = zip(range(1, TOP_HOTSPOTS + 1), own, strict=False)
    return [(changed[row.node], rank, row) for rank, row in ranked if row.node in changed]


def left_out_files(comparison: Comparison, diff: Difference, window: str) -> list[LeftOut]:
    """List the unchanged files that usually change with a changed one, according to the baseline's history.

    A test often changes by itself, so it implies no other file. Nobody edits a generated file, such as a lock file.
    """
    base, changed = comparison.base, {match.before: match.node for match in diff.files.changed}
    commits = co_changes(base, window).commits_by_file
    rows = [
        LeftOut(other, changed[file], count, len(commits[file.row]))
        for file in changed
        if not base.tree.has_role(file, NON_PRODUCTION_ROLES)
        for row, count in partners(base, file.row, window)
        if count >= max(USUAL_COUNT, USUAL_SHARE * len(commits[file.row]))
        and Node(FILE, row) not in changed
        and base.tree.files.roles[row] != "generated"
        and (other := comparison.after(Node(FILE, row)))
    ]
    strongest: dict[Node, LeftOut] = {}
    for row in sorted(rows, key=lambda row: (-row.together / row.commits, -row.together, row)):
        strongest.setdefault(row.file, row)
    return list(strongest.values())
