"""Chooses the files whose functions are traced through history."""

from itertools import islice

from query_core.metrics.columns import column
from query_core.metrics.hotspots import hotspots
from query_core.model.history import LIFETIME, STANDARD_WINDOWS
from query_core.model.nodes import FILE
from query_core.model.snapshot import Snapshot
from query_core.priorities.ranking import priorities, usable_history
from query_core.support.roles import NON_PRODUCTION_ROLES

MEASURED_FILES = 30
_TOP_PRIORITIES = 20


def top_ranked_files(snapshot: Snapshot) -> set[int]:
    """Return the rows of the files that `priorities.list` ranks highest, and of those that hold its top functions.

    No function has been traced yet, so the functions are ranked by estimates from their files' history.
    """
    if usable_history(snapshot) is None:
        return set()
    top = [*priorities(snapshot, "file")[:_TOP_PRIORITIES], *priorities(snapshot, "function")[:_TOP_PRIORITIES]]
    return {snapshot.tree.file_of(row.node) for row in top if row.score}


def hottest_files(snapshot: Snapshot) -> set[int]:
    """Return the rows of the top hotspots in each standard window, and of the last year's top ones outside tests.

    A new file ranks low even if hot code was moved into it, so the last year is also ranked without the recency factor.
    If that gives too few files, those with the most churn are added.
    """
    files = snapshot.tree.files
    rankings = [[row.node.row for row in hotspots(snapshot, "file", window)] for window in STANDARD_WINDOWS]
    by_weight = sorted(hotspots(snapshot, "file", "365d"), key=lambda row: -row.churn * row.complexity)
    rankings.append([row.node.row for row in by_weight if files.roles[row.node.row] not in NON_PRODUCTION_ROLES])
    chosen = {file for ranking in rankings for file in ranking[:MEASURED_FILES]}

    churn = column(snapshot, f"churn_{LIFETIME}", FILE)
    others = (
        file
        for file in sorted(range(len(churn)), key=lambda file: -(churn[file] or 0))
        if snapshot.tree.symbols.counts[file] and files.roles[file] != "generated" and file not in chosen
    )
    return chosen.union(list(islice(others, max(0, MEASURED_FILES - len(chosen)))))
