"""Detects renamed and moved symbols, by pairing new symbols with deleted ones that have a similar body.

1. Find the pairs that share an uncommon line, and estimate their similarity from their sketches.
2. Keep the pairs that share 50% of their lines under one name, or 60% under two names.
3. Accept pairs greedily, starting with the most similar, so that each symbol is used once.

For example, if `a.py#load` is gone and the new `b.py#read` has 8 of its 10 lines, then `read` is `load`, renamed.
"""

from collections.abc import Hashable, Mapping
from typing import NamedTuple, TypeVar

from query_core.comparison.sketches import hashes_of, similar_pairs
from query_core.support.names import own_name

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)

_SIMILARITY_FOR_SAME_NAME = 0.5
_SIMILARITY_FOR_OTHER_NAME = 0.6
# Bodies with fewer distinct lines than this are often similar by chance.
_MIN_DISTINCT_LINES = 3


class Body(NamedTuple):
    file: Hashable
    """A key that is the same for both versions of one file."""
    name: str
    sketch: bytes


def match_bodies(appeared: Mapping[A, Body], gone: Mapping[B, Body]) -> dict[A, B]:
    """Map new symbols to the deleted ones that they were. Ties prefer the same name, the same file, then the order."""
    new, old = list(appeared.items()), list(gone.items())
    new_hashes = {index: hashes_of(body.sketch) for index, (_, body) in enumerate(new)}
    old_hashes = {index: hashes_of(body.sketch) for index, (_, body) in enumerate(old)}
    candidates = []
    for now, then, similarity in similar_pairs(new_hashes, old_hashes):
        same_name = own_name(new[now][1].name) == own_name(old[then][1].name)
        same_file = new[now][1].file == old[then][1].file
        is_distinctive = same_name or same_file or len(new_hashes[now]) >= _MIN_DISTINCT_LINES
        if is_distinctive and similarity >= (_SIMILARITY_FOR_SAME_NAME if same_name else _SIMILARITY_FOR_OTHER_NAME):
            candidates.append((-similarity, not same_name, not same_file, now, then))
    matched = {}
    for *_, now, then in sorted(candidates):
        if now in new_hashes and then in old_hashes:
            matched[new[now][0]] = old[then][0]
            del new_hashes[now], old_hashes[then]
    return matched
