"""What a reviewer should look at besides the findings."""

from typing import Literal, NamedTuple

from query_core.comparison.nodes import Comparison
from query_core.dataset.sections import INNER
from query_core.difference.whole import Difference
from query_core.metrics.columns import column
from query_core.metrics.coupling import co_changes, partners
from query_core.metrics.hotspots import Hotspot, hotspots
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.selection import SET_ASIDE
from query_core.model.snapshot import Snapshot

TOP_HOTSPOTS = 10
# Lower bounds fill a review with changelogs and bystanders.
USUAL_SHARE, USUAL_COUNT = 0.6, 4


class Edited(NamedTuple):
    change: Literal["added", "changed", "removed"]
    node: Node | None
    before: Node | None
    complexity: float | None
    complexity_before: float | None
    in_tests: bool
    docs_only: bool


class LeftOut(NamedTuple):
    file: Node
    partner: Node
    """A changed file, of whose `commits` the ones `together` changed the other too."""
    together: int
    commits: int


def edited_functions(comparison: Comparison, found: Difference) -> list[Edited]:
    """The outermost ones. Tests come last; then the largest rise in complexity first, then the most complex."""
    head, base = comparison.head, comparison.base
    pairs: list[tuple[Node | None, Node | None]] = [(match.node, match.before) for match in found.symbols.changed]
    pairs += [(node, None) for node in found.symbols.added]
    pairs += [(None, node) for node in found.symbols.removed]
    documented = {match.node for match in found.symbols.changed if match.docs_only}
    rows = []
    for node, before in pairs:
        now, then = _complexity(head, node), _complexity(base, before)
        role = head.tree.role(node) if node else before and base.tree.role(before)
        if (now is not None or then is not None) and role != "generated":
            change: Literal["added", "changed", "removed"] = (
                "changed" if node and before else "added" if node else "removed"
            )
            rows.append(Edited(change, node, before, now, then, role in SET_ASIDE, node in documented))

    def order(row: Edited) -> tuple[bool, bool, bool, float, float]:
        rise = max(0, (row.complexity or 0) - (row.complexity_before or 0))
        return row.in_tests, row.docs_only, row.node is None, -rise, -(row.complexity or row.complexity_before or 0)

    return sorted(rows, key=order)


def _complexity(snapshot: Snapshot, node: Node | None) -> float | None:
    if node is None or snapshot.tree.symbols.flags[node.row] & INNER:
        return None
    return column(snapshot, "symbol_cognitive", SYMBOL)[node.row]


def touched_hotspots(comparison: Comparison, found: Difference, window: str) -> list[tuple[Node, int, Hotspot]]:
    """The changed files that were top hotspots before the change, with their rank then, outside tests."""
    base, changed = comparison.base, {match.before: match.node for match in found.files.changed}
    own = (row for row in hotspots(base, "file", window) if row.score and not base.tree.has_role(row.node, SET_ASIDE))
    ranked = zip(range(1, TOP_HOTSPOTS + 1), own, strict=False)
    return [(changed[row.node], rank, row) for rank, row in ranked if row.node in changed]


def left_out_files(comparison: Comparison, found: Difference, window: str) -> list[LeftOut]:
    """The files that usually change with a changed one, and did not. The baseline's history says what is usual."""
    base, changed = comparison.base, {match.before: match.node for match in found.files.changed}
    commits = co_changes(base, window).commits_by_file
    rows = [
        LeftOut(other, changed[file], count, len(commits[file.row]))
        for file in changed
        for row, count in partners(base, file.row, window)
        if count >= max(USUAL_COUNT, USUAL_SHARE * len(commits[file.row]))
        and Node(FILE, row) not in changed
        and (other := comparison.after(Node(FILE, row)))
    ]
    strongest: dict[Node, LeftOut] = {}
    for row in sorted(rows, key=lambda row: (-row.together / row.commits, -row.together, row)):
        strongest.setdefault(row.file, row)
    return list(strongest.values())
