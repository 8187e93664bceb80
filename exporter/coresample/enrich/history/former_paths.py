"""Lists the paths that each file has had, so that `no_source` still covers a file after a rename.

A missed rename would publish a withheld file. So where a missing blob keeps git from detecting a commit's renames, each
file that the commit added is taken to have had every path that it deleted, and all earlier paths of those. If a
blobless clone shows that a commit deleted `keys/k.py` and `old.py` and added `z.py`, both are former paths of `z.py`.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from coresample.enrich.history.lives import Life
from coresample.enrich.history.rows import History, SnapshotHistory
from coresample.resolve.analysis import AnalysedFile
from coresample.support.paths import decode_path
from query_core.dataset.sections import FormerPaths
from query_core.support.ids import file_id


def former_paths(
    history: History, own: SnapshotHistory, files: Sequence[AnalysedFile], moved_from: Mapping[str, str]
) -> FormerPaths:
    """Build the section. `moved_from` has the committed path of each file that was moved in the working tree."""
    possible = _possible_paths(history, own.commits)
    id_of = cache(lambda path: file_id(decode_path(path)))
    section = FormerPaths([], [])
    for row, (file, lives) in enumerate(zip(files, own.lives, strict=True)):
        if len(lives) > 1 or moved_from.get(file.path) or any(life.number in possible for life in lives):
            ids = sorted(map(id_of, _paths_of(lives, possible)))
            section.files.extend([row] * len(ids))
            section.ids.extend(ids)
    return section


def _possible_paths(history: History, commits: Iterable[str]) -> dict[int, set[bytes]]:
    """Map each life that may have begun with an undetected rename to the paths that its file may have had before.

    `commits` lists parents first, so that a chain of such renames is followed.
    """
    possible: dict[int, set[bytes]] = {}
    for commit in filter(history.undecided.__contains__, commits):
        deleted, added = history.undecided[commit]
        changes = [(history.lives.all[number], change) for number, change in history.changes_by_life(commit)]
        # A rename belongs to the life that it begins, and a deletion to the life that it ends.
        ended = [
            source
            for life, change in changes
            if change.before in deleted
            for source in (life.renamed_from if change.after else [life])
        ]
        paths = _paths_of({earlier for life in ended for earlier in life.with_earlier()}, possible)
        possible |= {life.number: paths for life, change in changes if change.after in added}
    return possible


def _paths_of(lives: Iterable[Life], possible: Mapping[int, set[bytes]]) -> set[bytes]:
    """Return the known and the possible paths of these lives."""
    paths: set[bytes] = set()
    # The lives that one commit began share one set, which is added only once.
    shared: dict[int, set[bytes]] = {}
    for life in lives:
        paths.add(life.path)
        if life.number in possible:
            shared[id(possible[life.number])] = possible[life.number]
    return paths.union(*shared.values())
