"""Finds, for each node of a snapshot, the node that it was in a baseline. Each result maps rows to baseline rows."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import compress, filterfalse
from typing import TypeVar

from query_core.comparison.bodies import Body, match_bodies
from query_core.comparison.namesakes import match_namesakes
from query_core.dataset.sections import Inputs, Lineages, Sketches
from query_core.model.nodes import SYMBOL
from query_core.model.snapshot import Snapshot

Key = TypeVar("Key", str, bytes)


def match_files(head: Snapshot, base: Snapshot) -> dict[int, int]:
    """By history, so that a moved file is not taken for a new one at its old path; then by id; then by content."""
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
    """By id. A new folder was a vanished one if most of that one's files lie in it under the same names."""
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
    """By name inside matching files. What is left over is matched by its body, wherever it went."""
    matched: dict[int, int] = {}
    # An export has no sketch of a symbol whose id both sides have, so no source may match such a one by its body.
    named_alike: set[int] = set()
    base_named_alike: set[int] = set()
    first, base_first = head.tree.first_symbols, base.tree.first_symbols
    for file, base_file in files.items():
        rows, base_rows = range(first[file], first[file + 1]), range(base_first[base_file], base_first[base_file + 1])
        names = head.tree.symbols.names[rows.start : rows.stop]
        base_names = base.tree.symbols.names[base_rows.start : base_rows.stop]
        if names == base_names and (
            "~" not in "".join(names) or head.content_hash(file) == base.content_hash(base_file)
        ):
            matched.update(zip(rows, base_rows, strict=True))
        else:
            matched.update(match_namesakes(head, rows, base, base_rows))
            shared = set(names).intersection(base_names).__contains__
            named_alike.update(compress(rows, map(shared, names)))
            base_named_alike.update(compress(base_rows, map(shared, base_names)))
    if Sketches in head.sections and Sketches in base.sections:
        appeared = _bodies(head, named_alike.union(matched), files.get)
        matched |= match_bodies(appeared, _bodies(base, base_named_alike.union(matched.values()), int))
    return matched


def _match_by_key(matched: dict[int, int], keys: Sequence[Key], base_keys: Sequence[Key]) -> None:
    """Adds the rows not yet matched whose key is in one such row on each side."""
    unmatched = _unique_keys(keys, set(matched))
    base_unmatched = _unique_keys(base_keys, set(matched.values()))
    matched.update((row, base_unmatched[key]) for key, row in unmatched.items() if key in base_unmatched)


def _unique_keys(keys: Sequence[Key], taken: set[int]) -> dict[Key, int]:
    free = [(key, row) for row, key in enumerate(keys) if key and row not in taken]
    counts = Counter(key for key, _ in free)
    return {key: row for key, row in free if counts[key] == 1}


def _bodies(snapshot: Snapshot, taken: set[int], file_key: Callable[[int], int | None]) -> dict[int, Body]:
    tree, rows = snapshot.tree, filterfalse(taken.__contains__, range(snapshot.tree.size(SYMBOL)))
    return {
        row: Body(
            file_key(tree.symbol_files[row]),
            tree.symbols.names[row],
            snapshot.sections[Sketches].sketches[row],
        )
        for row in rows
    }
