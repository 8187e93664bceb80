"""Decides whether coverage can answer for a changed file or a symbol, and at which lines it is to be asked."""

from query_core.coverage.by_test import has_per_test_coverage
from query_core.dataset.coverage import STALE, Coverage
from query_core.dataset.sections import SourceGaps
from query_core.diffs.change import Change
from query_core.model.nodes import SYMBOL, Node
from query_core.model.snapshot import Snapshot
from query_core.selection.by_coverage import CannotNarrow
from query_core.selection.edits import Site, bodies_of, sites_of
from query_core.support.memoization import memoized

Version = tuple[Snapshot, int]
"""A file in one snapshot."""
Sites = dict[Version, list[Site]]


def sites_of_change(change: Change, index: int, versions: list[Version]) -> Sites:
    """Return where a changed file's edits lie in each version that has coverage, or raise `CannotNarrow`."""
    file = change.diff.files[index]
    if file.old_id != file.new_id or len(versions) < 2:
        raise CannotNarrow("it was added, moved or deleted")
    measured = _measured(versions)
    if file.missing or file.same_content:
        raise CannotNarrow("its changed lines are not known")
    after, before = versions
    if after[1] in change.head.sections[SourceGaps].error_files:
        raise CannotNarrow("we could not parse it")
    sites = sites_of(change.diff.lines(index).hunks, bodies_of(*before), bodies_of(*after))
    if not sites:
        raise CannotNarrow("it changed outside the bodies of its functions")
    return {version: [new if version is after else old for old, new in sites] for version in measured}


def sites_of_node(snapshot: Snapshot, node: Node) -> Sites:
    """Return a function's body, or raise `CannotNarrow`."""
    tree = snapshot.tree
    if node.table != SYMBOL or tree.symbols.kinds[node.row] not in ("function", "method"):
        raise CannotNarrow("coverage answers only for a function")
    [version], span = _measured([(snapshot, tree.file_of(node))]), tree.span(node.row)
    for body, _ in bodies_of(*version):
        if span.start_line < body.start and body.stop in (span.end_line, span.end_line + 1):
            return {version: [Site(body, body, in_place=False)]}
    raise CannotNarrow("its body shares a line with its header")


def _measured(versions: list[Version]) -> list[Version]:
    measured = [version for version in versions if has_per_test_coverage(*version) and not _is_stale(version[0])]
    if measured:
        return measured
    is_stale = any(_is_stale(snapshot) for snapshot, _ in versions)
    raise CannotNarrow("the coverage is of another version of the code" if is_stale else "the coverage lacks it")


@memoized
def _is_stale(snapshot: Snapshot) -> bool:
    """One stale file is enough, because a test may since have come to call any other file through it."""
    table = snapshot.sections.get(Coverage)
    return table is not None and STALE in table.states
