"""Finds, for each node of the head, the node that it was in the baseline.

Each function returns a map from the head's rows to the baseline's rows. Files are matched first, and the matches of
folders and symbols build on them:

1. Files match by lineage (their identity through git renames), then by id, then by content.
2. Folders match by id, or else by where most of a deleted folder's files went.
3. Symbols match by name within matched files (`symbol_names.py`), and the rest by their bodies (`bodies.py`).

For example, after `git mv lib/a.py src/a.py`, the file matches by lineage, `src/` matches `lib/` because it received
that folder's only file, and `src/a.py#run` matches `lib/a.py#run` by name.
"""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from itertools import filterfalse
from typing import TypeVar

from query_core.comparison.bodies import Body, match_bodies
from query_core.comparison.symbol_names import match_symbol_names
from query_core.dataset.sections import Inputs, Lineages, Sketches
from query_core.model.nodes import FILE
from query_core.model.snapshot import Snapshot

Key = TypeVar("Key", str, bytes)


def match_files(head: Snapshot, base: Snapshot) -> dict[int, int]:
    """Match files by lineage, id and content. Lineage comes first, so a new file at a moved file's old path is new."""
    matched: dict[int, int] = {}
    if Lineages in head.sections and Lineages in base.sections:
        _match_by_key(matched, head.sections[Lineages].keys, base.sections[Lineages].keys)
    _match_by_key(matched, head.tree.files.ids, base.tree.files.ids)
    _match_by_key(matched, head.sections[Inputs].content_hashes, base.sections[Inputs].content_hashes)
    return matched


def match_externals(head: Snapshot, base: Snapshot) -> dict[int, int]:
    matched: dict[int, int] = {}
    _match_by_key(matched, head.tree.externals, base.tree.externals)
    return matched


def match_directories(head: Snapshot, base: Snapshot, files: dict[int, int]) -> dict[int, int]:
    """Match folders by id. A new folder also matches a deleted one whose files it mostly holds under the same names."""
    now, then = head.tree.directories, base.tree.directories
    matched = {0: 0}
    _match_by_key(matched, [folder.id for folder in now], [folder.id for folder in then])
    taken = set(matched.values())
    vanished = {folder.id: row for row, folder in enumerate(then) if row not in taken}
    for row, folder in enumerate(now):
        if row in matched or not vanished:
            continue
        moves = (
            (head.tree.files.ids[file][len(folder.id) :], base.tree.files.ids[files[file]])
            for file in range(folder.first_file, folder.end_file)
            if file in files
        )
        votes = Counter(old.removesuffix(rest) for rest, old in moves if old.endswith(rest))
        for old_id, count in votes.most_common(1):
            if old_id in vanished and 2 * count > (old := then[vanished[old_id]]).end_file - old.first_file:
                matched[row] = vanished.pop(old_id)
    return matched


def match_symbols(head: Snapshot, base: Snapshot, files: dict[int, int]) -> dict[int, int]:
    """Match symbols by name within matched files, and then match the remaining ones by their bodies, across files."""
    matched: dict[int, int] = {}
    first, base_first = head.tree.first_symbols, base.tree.first_symbols
    appeared, gone = _symbols_outside(head, files), _symbols_outside(base, set(files.values()))
    for file, base_file in files.items():
        rows, base_rows = range(first[file], first[file + 1]), range(base_first[base_file], base_first[base_file + 1])
        names = head.tree.symbols.names[rows.start : rows.stop]
        base_names = base.tree.symbols.names[base_rows.start : base_rows.stop]
        if names == base_names and (
            "~" not in "".join(names) or head.content_hash(file) == base.content_hash(base_file)
        ):
            matched.update(zip(rows, base_rows, strict=True))
        else:
            matched |= (by_name := match_symbol_names(head, rows, base, base_rows))
            # An export has no sketch of a symbol whose id both snapshots have. The store must answer alike, so such
            # symbols are never matched by their bodies.
            appeared += _with_other_names(rows, names, set(base_names)).difference(by_name)
            gone += _with_other_names(base_rows, base_names, set(names)).difference(by_name.values())
    if Sketches in head.sections and Sketches in base.sections:
        matched |= match_bodies(_bodies(head, appeared, files.get), _bodies(base, gone, int))
    return matched


def _symbols_outside(snapshot: Snapshot, files: Container[int]) -> list[int]:
    first = snapshot.tree.first_symbols
    others = filterfalse(files.__contains__, range(snapshot.tree.size(FILE)))
    return [row for file in others for row in range(first[file], first[file + 1])]


def _with_other_names(rows: range, names: list[str], other_names: set[str]) -> set[int]:
    return {row for row, name in zip(rows, names, strict=True) if name not in other_names}


def _match_by_key(matched: dict[int, int], keys: Sequence[Key], base_keys: Sequence[Key]) -> None:
    """Add the pairs of unmatched rows that share a key, if no other unmatched row on either side has that key."""
    unmatched = _unique_keys(keys, set(matched))
    base_unmatched = _unique_keys(base_keys, set(matched.values()))
    matched.update((row, base_unmatched[key]) for key, row in unmatched.items() if key in base_unmatched)


def _unique_keys(keys: Sequence[Key], taken: set[int]) -> dict[Key, int]:
    free = [(key, row) for row, key in enumerate(keys) if key and row not in taken]
    counts = Counter(key for key, _ in free)
    return {key: row for key, row in free if counts[key] == 1}


def _bodies(snapshot: Snapshot, rows: list[int], file_key: Callable[[int], int | None]) -> dict[int, Body]:
    tree, sections = snapshot.tree, snapshot.sections
    return {
        row: Body(file_key(tree.symbol_files[row]), tree.symbols.names[row], sections[Sketches].sketches[row])
        for row in sorted(rows)
    }
