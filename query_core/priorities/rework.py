"""Measures rework: how often people came back to a file or function after it was written, and how often to fix it."""

from collections import Counter, defaultdict
from itertools import chain, compress
from math import fsum
from typing import NamedTuple

from msgspec import Struct

from query_core.dataset.sections import FIX, TIDYING, CommitKinds, FunctionChanges
from query_core.metrics.columns import file_lengths
from query_core.model.history import DAY, LIFETIME, History
from query_core.model.selection import PRODUCTION, kept_files
from query_core.model.snapshot import Snapshot
from query_core.support.memoization import memoized

RECENT_DAYS = 365
HALF_LIFE_DAYS = 365
FIX_WEIGHT = 3
# A commit that touches more files than this is a mass edit, which says little about any one of them.
MASS_EDIT_FILES = 50
# A commit to this many files of the product only passes through those in which it changes a line or two, as when
# it renames something that they use.
_WIDE_COMMIT_FILES, _PASSING_EDIT_LINES = 8, 5
# Commits from when the code was this many times as long were mostly about code that has since left it.
_SHRINKAGE = 3


class Rework(Struct, frozen=True, gc=False):
    weight: float
    """The sum of the commits' weights. A fix weighs more than another commit, and an old commit less than a new one."""
    recent_weight: float
    """The part of the weight that comes from the last `RECENT_DAYS`."""
    commits: int
    """The number of commits in that time, of which `fixes` were fixes."""
    fixes: int
    last_time: int | None
    age_days: float | None
    """None if the code is older than the history that was read."""
    has_shrunk: bool
    """Whether some of its recent commits were left out because most of its code has gone since."""


class _Edit(NamedTuple):
    commit: int
    growth: int
    """The lines added, less those deleted."""
    lines: int | None
    """The lines of rework, or None if they were not counted. Writing, moving or renaming the code is not rework."""


@memoized
def file_rework(snapshot: Snapshot, history: History) -> list[Rework]:
    changes, lines_since = history.changes, history.changes.lines_since or 0

    def edit(row: int, *, creates: bool) -> _Edit:
        commit = changes.row_commits[row]
        is_counted = changes.commit_times[commit] >= lines_since and row not in history.uncounted_rows
        lines = 0 if creates else history.row_lines[row] if is_counted else None
        return _Edit(commit, changes.row_added[row] - changes.row_deleted[row], lines)

    reworks = []
    files = zip(history.rows_in(LIFETIME), changes.birth_times, file_lengths(snapshot), strict=True)
    for language, (rows, birth, length) in zip(snapshot.tree.files.languages, files, strict=True):
        edits = [edit(row, creates=birth is not None and row == rows[0]) for row in rows] if language else []
        reworks.append(_rework(snapshot, history, edits, birth, length or 0))
    return reworks


@memoized
def function_rework(snapshot: Snapshot, history: History) -> dict[int, Rework]:
    """Return the rework of each symbol that has a change of its own."""
    table, times = snapshot.sections[FunctionChanges], history.changes.commit_times
    births = {table.symbols[row]: times[table.commits[row]] for row in reversed(table.creating_rows)}
    arrivals, own_lines = {*table.creating_rows, *table.moving_rows}, _own_lines(snapshot, table)
    edits: dict[int, list[_Edit]] = defaultdict(list)
    for row, (symbol, commit) in enumerate(zip(table.symbols, table.commits, strict=True)):
        lines = 0 if row in arrivals else max(0, own_lines[symbol, commit])
        edits[symbol].append(_Edit(commit, table.added[row] - table.deleted[row], lines))
    lengths = snapshot.tree.symbols.line_counts
    return {
        symbol: _rework(snapshot, history, own, births.get(symbol), lengths[symbol]) for symbol, own in edits.items()
    }


def _own_lines(snapshot: Snapshot, table: FunctionChanges) -> Counter[tuple[int, int]]:
    """Count the lines that each commit changed in each symbol, outside the functions and classes nested in it."""
    parent_steps, lines = snapshot.tree.symbols.parent_steps, Counter[tuple[int, int]]()
    for symbol, commit, added, deleted in zip(table.symbols, table.commits, table.added, table.deleted, strict=True):
        lines[symbol, commit] += added + deleted
        if step := parent_steps[symbol]:
            lines[symbol - step, commit] -= added + deleted
    return lines


def _rework(snapshot: Snapshot, history: History, edits: list[_Edit], birth: int | None, length: float) -> Rework:
    """Sum up the edits, oldest first, of code that has `length` lines today."""
    weights, table = _commit_weights(snapshot, history), snapshot.sections[CommitKinds]
    times, recent_since = history.changes.commit_times, history.now - RECENT_DAYS * DAY
    wide = _wide_commits(snapshot, history)
    counted, has_shrunk, earlier_length = [], False, length
    for commit, growth, lines in reversed(edits):
        earlier_length -= growth
        is_in_passing = lines and lines <= _PASSING_EDIT_LINES and commit in wide
        if lines == 0 or is_in_passing or not weights[commit]:
            continue
        if earlier_length <= _SHRINKAGE * length:
            counted.append(commit)
        elif times[commit] >= recent_since:
            has_shrunk = True
    recent = [commit for commit in counted if times[commit] >= recent_since]
    return Rework(
        weight=fsum(weights[commit] for commit in counted),
        recent_weight=fsum(weights[commit] for commit in recent),
        commits=len(recent),
        fixes=sum(table.kinds[commit] == FIX for commit in recent),
        last_time=max((times[commit] for commit in counted), default=None),
        age_days=None if birth is None else max(0, history.now - birth) / DAY,
        has_shrunk=has_shrunk,
    )


@memoized
def _wide_commits(snapshot: Snapshot, history: History) -> set[int]:
    kept = kept_files(snapshot, PRODUCTION)
    counts = Counter(chain.from_iterable(compress(history.commits_by_file(LIFETIME), kept)))
    return {commit for commit, files in counts.items() if files >= _WIDE_COMMIT_FILES}


@memoized
def substantial_commits(snapshot: Snapshot) -> list[bool]:
    """Tell for each commit whether it is neither tidying nor a mass edit."""
    table = snapshot.sections[CommitKinds]
    commits = zip(table.kinds, table.file_counts, strict=True)
    return [kind != TIDYING and files <= MASS_EDIT_FILES for kind, files in commits]


@memoized
def _commit_weights(snapshot: Snapshot, history: History) -> list[float]:
    """Return each commit's weight, which is 0 for mass edits, tidying and the commits of bots other than agents."""
    changes, table, bots = history.changes, snapshot.sections[CommitKinds], history.authors.bots
    agents = history.credits.agents
    commits = zip(changes.commit_times, changes.commit_authors, table.kinds, substantial_commits(snapshot), strict=True)
    return [
        0
        if (bots[author] and author not in agents) or not is_substantial or time > history.now
        else (FIX_WEIGHT if kind == FIX else 1) * 0.5 ** ((history.now - time) / DAY / HALF_LIFE_DAYS)
        for time, author, kind, is_substantial in commits
    ]
