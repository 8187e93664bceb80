"""Finds the copies that a change added.

A copy in the head is new if most of its tokens were inserted, and if the code does occur more often than it did. So
moved code is not new, and neither is an old copy that grew along with its twins.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

from query_core.comparison.copies.relevance import MOST_OTHERS, nearest
from query_core.comparison.copies.versions import Revision, Side, Versions, enclosing, run_keys
from query_core.dataset.copy_changes import Block, CopyChange
from query_core.model.nodes import Node
from query_core.support.grouping import grouped

_INSERTED_SHARE, _GROWN_SHARE = 0.7, 0.6
_LONGEST_GAP = 12
_SHORT_FUNCTION = 8
_BRANCHES = frozenset(("if", "unless", "guard", "for", "foreach", "while", "switch", "match", "when", "case", "try"))

_Origins = tuple[Revision, dict[int, int]]


def new_copies(versions: Versions, groups: Sequence[Sequence[Block]]) -> list[CopyChange]:
    """Take the head's groups that have a copy in a changed file."""
    origins = cache(partial(_origins, versions))
    found: list[CopyChange] = []
    for group in groups:
        inserted = [
            copy for copy in group if copy.file in versions.changed_now and _is_inserted(versions, copy, origins)
        ]
        if inserted and not _is_boilerplate(versions.head, inserted[0]):
            found += _added(versions, group, inserted)
    by_file = grouped((change.copy.file for change in found), found).values()
    return [change for changes in by_file for change in _joined(_longest(changes))]


def _is_boilerplate(head: Side, copy: Block) -> bool:
    """Return whether a block is a run of short functions without a branch, as an interface asks of each class."""
    starts = head.function_starts(copy.file)
    functions = bisect_right(starts, copy.end_line) - bisect_left(starts, copy.start_line)
    is_run = functions > 1 and copy.line_count <= _SHORT_FUNCTION * functions
    return is_run and _BRANCHES.isdisjoint(head.block(copy).texts)


def _longest(changes: list[CopyChange]) -> Iterator[CopyChange]:
    """Leave out each block of a file that lies mostly within longer ones."""
    taken: set[int] = set()
    for change in sorted(changes, key=lambda change: (-change.copy.line_count, change.copy)):
        lines = range(change.copy.start_line, change.copy.end_line + 1)
        if 2 * len(taken.intersection(lines)) < len(lines):
            taken.update(lines)
            yield change


def _joined(changes: Iterable[CopyChange]) -> list[CopyChange]:
    """Join the neighbouring pieces of one paste, which was cut wherever its author adapted it."""
    joined: list[CopyChange] = []
    for change in sorted(changes, key=lambda change: change.copy):
        if joined and _continues(last := joined[-1], change):
            last.copy = _around(last.copy, change.copy)
            last.others[0] = _around(last.others[0], change.others[0])
            last.others[1:] = [other for other in last.others[1:] if not other.shared_lines(last.others[0])]
        else:
            joined.append(change)
    return joined


def _continues(first: CopyChange, second: CopyChange) -> bool:
    """Return whether both the blocks and their originals are neighbours, and what they make up does not overlap."""
    pairs = ((first.copy, second.copy), (first.others[0], second.others[0]))
    return all(
        a.file == b.file and _around(a, b).line_count - a.line_count - b.line_count <= _LONGEST_GAP for a, b in pairs
    ) and not _around(*pairs[0]).shared_lines(_around(*pairs[1]))


def _around(a: Block, b: Block) -> Block:
    return Block(a.file, min(a.start_line, b.start_line), max(a.end_line, b.end_line))


def _origins(versions: Versions, node: Node) -> _Origins | None:
    """Return both versions of a node of the head, and the old index of each token that it kept."""
    if (old_node := versions.head.counterpart(node)) is None:
        return None
    revision = versions.revision(old_node, node)
    return revision, {new: old for old, new in revision.pairs.items()}


def _is_inserted(versions: Versions, copy: Block, origins: Callable[[Node], _Origins | None]) -> bool:
    if (known := origins(enclosing(versions.head.snapshot, copy))) is None:
        return True
    revision, old_indexes = known
    indexes = revision.new.on_lines(copy.start_line, copy.end_line)
    return sum(index not in old_indexes for index in indexes) >= _INSERTED_SHARE * len(indexes)


def _added(versions: Versions, group: Sequence[Block], inserted: list[Block]) -> Iterator[CopyChange]:
    """Share the growth among the inserted copies. If all of a group is new, its first copy counts as the original."""
    used, added = Counter[int](), []
    for copy in reversed(inserted[len(inserted) == len(group) :]):
        keys = list(run_keys(versions.head.block(copy)))
        if keys and sum(versions.growth[key] > used[key] for key in keys) >= _GROWN_SHARE * len(keys):
            used.update(keys)
            added.append(copy)
    originals = sorted(set(group).difference(added))
    for copy in added:
        yield CopyChange(copy, nearest(originals, copy), has_more=len(originals) > MOST_OTHERS)
