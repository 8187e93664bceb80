"""Computes change coupling, which is how often two files are changed in the same commit."""

from collections import Counter, defaultdict
from itertools import chain, combinations
from typing import NamedTuple

from query_core.dataset.sections import Imports
from query_core.model.nodes import FILE
from query_core.model.snapshot import Snapshot
from query_core.support.memoization import memoized

MAX_FILES_IN_A_COMMIT = 50
MIN_SHARED_COMMITS = 2


class CoChanges(NamedTuple):
    files_by_commit: dict[int, list[int]]
    """The sorted files of each commit, without the commits that touched too many files."""
    commits_by_file: list[list[int]]
    skipped_commits: int


class Pair(NamedTuple):
    a: int
    b: int
    commits: int


@memoized
def co_changes(snapshot: Snapshot, window: str) -> CoChanges:
    history = snapshot.history
    if history is None:
        return CoChanges({}, [[] for _ in snapshot.tree.files.ids], 0)
    commits_by_file = history.commits_by_file(window)
    touched = defaultdict(list)
    for file, commits in enumerate(commits_by_file):
        for commit in commits:
            touched[commit].append(file)
    kept = {commit: files for commit, files in touched.items() if len(files) <= MAX_FILES_IN_A_COMMIT}
    return CoChanges(
        kept, [list(filter(kept.__contains__, commits)) for commits in commits_by_file], len(touched) - len(kept)
    )


@memoized
def coupled_pairs(snapshot: Snapshot, window: str) -> list[Pair]:
    """List the coupled pairs by falling number of shared commits, and then by path."""
    commits = co_changes(snapshot, window).files_by_commit.values()
    counts = Counter(chain.from_iterable(combinations(files, 2) for files in commits))
    ranked = sorted((-count, a, b) for (a, b), count in counts.items() if count >= MIN_SHARED_COMMITS)
    return [Pair(a, b, -count) for count, a, b in ranked]


def partners(snapshot: Snapshot, file: int, window: str) -> list[tuple[int, int]]:
    """List the files that change with a file, each with its number of shared commits, strongest first."""
    changes = co_changes(snapshot, window)
    counts = Counter(chain.from_iterable(map(changes.files_by_commit.__getitem__, changes.commits_by_file[file])))
    strong = [(other, count) for other, count in counts.items() if other != file and count >= MIN_SHARED_COMMITS]
    return sorted(strong, key=lambda partner: (-partner[1], partner[0]))


def is_hidden(snapshot: Snapshot, a: int, b: int) -> bool:
    """Return whether no import joins two files, although each imports or is imported by some file of the repository."""
    pairs, joined = _import_pairs(snapshot)
    return a in joined and b in joined and (a, b) not in pairs and (b, a) not in pairs


@memoized
def _import_pairs(snapshot: Snapshot) -> tuple[set[tuple[int, int]], set[int]]:
    """Return the pairs of an importing and an imported file, and the set of all files in those pairs."""
    imports, files = snapshot.sections[Imports], snapshot.tree.size(FILE)
    pairs = {pair for pair in zip(imports.sources, imports.targets, strict=True) if pair[1] < files}
    return pairs, set(chain.from_iterable(pairs))
