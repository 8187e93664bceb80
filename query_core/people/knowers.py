"""Decides who knows each file. Fixing a typo in a file, or sweeping over it, is not knowing it.

A person knows a file if they created it, changed as many lines as a fifth of its length, or made five commits to it.
Among commits too old to have their lines counted, two that make up a quarter of the file's commits are enough. Tidying
and mass edits do not count, and a co-author counts as an author does.
"""

from collections import Counter
from typing import NamedTuple

from query_core.dataset.sections import CommitKinds
from query_core.metrics.columns import column
from query_core.model.history import LIFETIME, History
from query_core.model.nodes import FILE
from query_core.model.snapshot import Snapshot
from query_core.priorities.rework import substantial_commits
from query_core.support.memoization import memoized

METHOD = (
    "A person knows a file if they created it, changed as many lines as a fifth of its length, or made five commits to "
    "it (or, where lines were not counted, a quarter of its commits and at least two). Tidying and mass edits do not "
    "count. Reviews leave no trace in commits, so a reviewer may know more than this shows."
)
_LINE_SHARE = 0.2
_MANY_COMMITS = 5
_FEW_COMMITS, _COMMIT_SHARE = 2, 0.25


class FileKnowledge(NamedTuple):
    knowers: frozenset[int]
    commits: Counter[int]
    """The commits of each person that count, whether or not they know the file."""


@memoized
def file_knowledge(snapshot: Snapshot, history: History) -> list[FileKnowledge]:
    reader, lengths = _Reader(snapshot, history), column(snapshot, "loc", FILE)
    return [reader.knowledge(file, length or 0) for file, length in enumerate(lengths)]


class _Reader:
    def __init__(self, snapshot: Snapshot, history: History) -> None:
        self._history, bots = history, history.authors.bots
        teams = [() if bots[team[0]] else team for team in history.credits.teams]
        self._people = list(map(teams.__getitem__, history.credits.commit_teams))
        has_kinds = CommitKinds in snapshot.sections
        self._counts = substantial_commits(snapshot) if has_kinds else [True] * len(self._people)

    def knowledge(self, file: int, length: float) -> FileKnowledge:
        history, changes = self._history, self._history.changes
        rows, counted_since = history.rows_in(LIFETIME)[file], changes.lines_since or 0
        commits, lines, uncounted, total = Counter[int](), Counter[int](), Counter[int](), 0
        creators: tuple[int, ...] = ()
        for row in rows:
            commit = changes.row_commits[row]
            if row == rows[0] and changes.commit_times[commit] == changes.birth_times[file]:
                creators = self._people[commit]
            elif not self._counts[commit]:
                continue
            total += 1
            is_uncounted = changes.commit_times[commit] < counted_since or row in history.uncounted_rows
            for person in self._people[commit]:
                commits[person] += 1
                uncounted[person] += is_uncounted
                # An edited line is both added and deleted, and counts once.
                lines[person] += max(changes.row_added[row], changes.row_deleted[row])
        knowers = (
            person
            for person, count in commits.items()
            if count >= _MANY_COMMITS
            or lines[person] >= max(1, _LINE_SHARE * length)
            or uncounted[person] >= max(_FEW_COMMITS, _COMMIT_SHARE * total)
        )
        return FileKnowledge(frozenset(knowers).union(creators), commits)
