"""Reads the groups of copied code, and the share of lines that are in them."""

from bisect import bisect_right
from itertools import compress, pairwise
from typing import NamedTuple

from query_core.dataset.copy_changes import Block
from query_core.dataset.duplicates import DuplicatedLines, Duplicates
from query_core.graph.distinct_groups import Span, distinct_groups
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.runs import starts
from query_core.model.selection import Selection, kept_files
from query_core.model.snapshot import Snapshot
from query_core.support.memoization import for_each, memoized
from query_core.support.rounding import share

NOT_MEASURED = "Copied code was not measured in this snapshot, which an earlier version made. Export it again."


class Copy(NamedTuple):
    file: int
    start_line: int
    end_line: int
    code_lines: int
    is_inline_test: bool
    variant: int
    value_variant: int

    def overlap(self, start_line: int, end_line: int) -> int:
        """Count the copy's lines within a range of its file."""
        return max(0, min(self.end_line, end_line) - max(self.start_line, start_line) + 1)


class Group(NamedTuple):
    tokens: int
    copies: tuple[Copy, ...]

    @property
    def lines(self) -> int:
        return min(copy.code_lines for copy in self.copies)

    @property
    def is_exact(self) -> bool:
        return len({copy.variant for copy in self.copies}) == 1

    @property
    def values_differ(self) -> bool:
        return len({copy.value_variant for copy in self.copies}) > 1


@memoized
def duplicate_groups(snapshot: Snapshot, selection: Selection) -> list[Group]:
    """List the groups that have several selected copies, with only those. An older snapshot has none."""
    if (table := snapshot.sections.get(Duplicates)) is None:
        return []
    ends = (start + count - 1 for start, count in zip(table.start_lines, table.line_counts, strict=True))
    columns = (table.code_lines, table.inline_tests, table.variants, table.value_variants)
    copies = list(map(Copy, table.files, table.start_lines, ends, *columns))
    files, with_tests = kept_files(snapshot, selection), "test" not in selection.exclude_roles
    kept = [files[copy.file] and (with_tests or not copy.is_inline_test) for copy in copies]
    groups = [tuple(compress(copies[first:end], kept[first:end])) for first, end in pairwise(starts(table.counts))]
    spans = [[Span(copy.file, copy.start_line, copy.end_line) for copy in group] for group in groups]
    return [Group(table.tokens[index], groups[index]) for index in distinct_groups(spans, table.tokens)]


@memoized
def copies_by_file(snapshot: Snapshot, selection: Selection) -> dict[int, list[tuple[Copy, Group]]]:
    found: dict[int, list[tuple[Copy, Group]]] = {}
    for group in duplicate_groups(snapshot, selection):
        for copy in group.copies:
            found.setdefault(copy.file, []).append((copy, group))
    return found


def file_shares(snapshot: Snapshot) -> list[float | None]:
    table = snapshot.sections[DuplicatedLines]
    return list(map(_share, table.duplicated, table.code_lines))


def duplicated_share(snapshot: Snapshot, node: Node, selection: Selection) -> float | None:
    """Measure a file, or a folder from the lines of its selected files."""
    table, files = snapshot.sections[DuplicatedLines], snapshot.tree.file_range(node)
    rows = slice(files.start, files.stop)
    kept = kept_files(snapshot, selection)[rows]
    return _share(sum(compress(table.duplicated[rows], kept)), sum(compress(table.code_lines[rows], kept)))


def _share(duplicated: int, lines: int) -> float | None:
    return share(duplicated, lines) if lines else None


def enclosing_symbol(snapshot: Snapshot, copy: Copy | Block) -> Node | None:
    """Return the innermost symbol around all of a copy."""
    tree = snapshot.tree
    firsts, rows = for_each(snapshot, _symbols_by_line)(copy.file)
    index = bisect_right(firsts, copy.start_line)
    node = Node(SYMBOL, rows[index - 1]) if index else None
    while node and node.table == SYMBOL:
        span = tree.span(node.row)
        if span.start_line <= copy.start_line and copy.end_line <= span.end_line:
            return node
        node = tree.parent(node)
    return None


def _symbols_by_line(snapshot: Snapshot, file: int) -> tuple[list[int], list[int]]:
    firsts, lengths = snapshot.tree.symbols.start_lines, snapshot.tree.symbols.line_counts
    rows = sorted(snapshot.tree.symbol_range(Node(FILE, file)), key=lambda row: (firsts[row], -lengths[row]))
    return [firsts[row] for row in rows], rows
