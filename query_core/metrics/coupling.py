"""Change coupling: files that are changed in the same commits."""

from collections import Counter, defaultdict
from itertools import chain, combinations
from typing import NamedTuple

from query_core.dataset.sections import Imports
from query_core.memory import remembered
from query_core.model.nodes import FILE
from query_core.model.snapshot import Snapshot

MOST_FILES_IN_A_COMMIT = 50
FEWEST_SHARED_COMMITS = 2


class CoChanges(NamedTuple):
    files_by_commit: dict[int, list[int]]
    """Of the commits that count. The files are sorted."""
    commits_by_file: list[list[int]]
    skipped_commits: int


class Pair(NamedTuple):
    a: int
    b: int
    commits: int


@remembered
def co_changes(snapshot: Snapshot, window: str) -> CoChanges:
    history = snapshot.history
    if history is None:
        return CoChanges({}, [[] for _ in snapshot.tree.files.ids], 0)
    commits_by_file = history.commits_by_file(window)
    touched = defaultdict(list)
    for file, commits in enumerate(commits_by_file):
        for commit in commits:
            touched[commit].append(file)
    kept = {commit: files for commit, files in touched.items() if len(files) <= MOST_FILES_IN_A_COMMIT}
    return CoChanges(
        kept, [list(filter(kept.__contains__, commits)) for commits in commits_by_file], len(touched) - len(kept)
    )


@remembered
def coupled_pairs(snapshot: Snapshot, window: str) -> list[Pair]:
    """The strongest first, then by paths."""
    commits = co_changes(snapshot, window).files_by_commit.values()
    counts = Counter(chain.from_iterable(combinations(files, 2) for files in commits))
    ranked = sorted((-count, a, b) for (a, b), count in counts.items() if count >= FEWEST_SHARED_COMMITS)
    return [Pair(a, b, -count) for count, a, b in ranked]


def partners(snapshot: Snapshot, file: int, window: str) -> list[tuple[int, int]]:
    """The files that change with one file, each with its count, the strongest first."""
    changes = co_changes(snapshot, window)
    counts = Counter(chain.from_iterable(map(changes.files_by_commit.__getitem__, changes.commits_by_file[file])))
    strong = [(other, count) for other, count in counts.items() if other != file and count >= FEWEST_SHARED_COMMITS]
    return sorted(strong, key=lambda partner: (-partner[1], partner[0]))


def is_hidden(snapshot: Snapshot, a: int, b: int) -> bool:
    """No import joins the two, though each has some import edge inside the repository."""
    pairs, joined = _import_pairs(snapshot)
    return a in joined and b in joined and (a, b) not in pairs and (b, a) not in pairs


@remembered
def _import_pairs(snapshot: Snapshot) -> tuple[set[tuple[int, int]], set[int]]:
    """Each importer with a file that it imports, and all of those files."""
    imports, files = snapshot.sections[Imports], snapshot.tree.size(FILE)
    pairs = {pair for pair in zip(imports.sources, imports.targets, strict=True) if pair[1] < files}
    return pairs, set(chain.from_iterable(pairs))
