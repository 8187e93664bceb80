"""Ranks groups of copies by what they cost: their size, and how often they were edited together.

History does not follow single lines. It tells which commits changed the functions that hold the copies, and for most
files only which commits changed the files. So each count names its evidence, and the weaker evidence weighs less.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import chain
from math import log2
from typing import Literal, NamedTuple

from query_core.dataset.sections import INNER, CommitKinds, FunctionChanges
from query_core.metrics.columns import column
from query_core.metrics.duplicates import Copy, Group, duplicate_groups
from query_core.model.history import LIFETIME, History
from query_core.model.nodes import FILE, SYMBOL, Node
from query_core.model.selection import Selection
from query_core.model.snapshot import Snapshot
from query_core.priorities.rework import substantial_commits
from query_core.support.memoization import for_each, memoized

Evidence = Literal["function", "file", "none"]

_WEIGHTS: dict[Evidence, float] = {"function": 1, "file": 0.25, "none": 0}


class RankedGroup(NamedTuple):
    group: Group
    cost: float
    edited_together: int | None
    evidence: Evidence


@memoized
def ranked_groups(snapshot: Snapshot, selection: Selection) -> list[RankedGroup]:
    ranked = []
    for group in duplicate_groups(snapshot, selection):
        together, evidence = _edited_together(snapshot, group)
        cost = group.lines * (len(group.copies) - 1) * (1 + _WEIGHTS[evidence] * log2(1 + (together or 0)))
        ranked.append(RankedGroup(group, round(cost, 1), together, evidence))
    return sorted(ranked, key=lambda row: (-row.cost, -row.group.tokens, row.group.copies))


def _edited_together(snapshot: Snapshot, group: Group) -> tuple[int | None, Evidence]:
    history = snapshot.history
    if history is None or CommitKinds not in snapshot.sections:
        return None, "none"
    files, table = {copy.file for copy in group.copies}, snapshot.sections.get(FunctionChanges)
    if table and files.issubset(table.measured_files):
        holders = [_functions_of(snapshot, copy) for copy in group.copies]
        distinct = set(holders)
        if all(holders) and len(distinct) > 1 and sum(map(len, distinct)) == len(set(chain(*distinct))):
            return _shared(snapshot, [_function_commits(snapshot, own) for own in distinct]), "function"
    if len(files) > 1:
        return _shared(snapshot, [_file_commits(history, file) for file in files]), "file"
    return None, "none"


def _shared(snapshot: Snapshot, commits: list[set[int]]) -> int:
    """Count the commits that are in several of the sets, without mass edits and tidying."""
    counts = substantial_commits(snapshot)
    return sum(times > 1 and counts[commit] for commit, times in Counter(chain.from_iterable(commits)).items())


def _functions_of(snapshot: Snapshot, copy: Copy) -> tuple[int, ...]:
    firsts, lasts, rows = for_each(snapshot, _outermost_functions)(copy.file)
    return rows[bisect_left(lasts, copy.start_line) : bisect_right(firsts, copy.end_line)]


def _outermost_functions(snapshot: Snapshot, file: int) -> tuple[list[int], list[int], tuple[int, ...]]:
    """Return the first lines, the last lines and the rows of a file's outermost functions, in line order."""
    symbols, lengths = snapshot.tree.symbols, column(snapshot, "symbol_loc", SYMBOL)
    own = (
        row for row in snapshot.tree.symbol_range(Node(FILE, file)) if lengths[row] and not symbols.flags[row] & INNER
    )
    rows = tuple(sorted(own, key=symbols.start_lines.__getitem__))
    firsts = [symbols.start_lines[row] for row in rows]
    return firsts, [first + symbols.line_counts[row] - 1 for first, row in zip(firsts, rows, strict=True)], rows


def _function_commits(snapshot: Snapshot, functions: tuple[int, ...]) -> set[int]:
    table, arrivals = snapshot.sections[FunctionChanges], _arrivals(snapshot)
    ranges = (range(bisect_left(table.symbols, each), bisect_right(table.symbols, each)) for each in functions)
    return {table.commits[row] for row in chain.from_iterable(ranges) if row not in arrivals}


@memoized
def _arrivals(snapshot: Snapshot) -> set[int]:
    """Writing or moving a function is no edit of it."""
    table = snapshot.sections[FunctionChanges]
    return {*table.creating_rows, *table.moving_rows}


def _file_commits(history: History, file: int) -> set[int]:
    """Leave out the file's first commit, and those that only moved it."""
    changes, since = history.changes, history.changes.lines_since or 0
    rows = history.rows_in(LIFETIME)[file][changes.birth_times[file] is not None :]
    commits = ((changes.row_commits[row], history.row_lines[row]) for row in rows)
    return {commit for commit, lines in commits if lines or changes.commit_times[commit] < since}
