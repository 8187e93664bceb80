"""Pairs the symbols that appeared with those that went, where one is the other renamed or moved."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple, TypeVar

from query_core.comparison.sketches import hashes_of, overlapping
from query_core.names import own_name

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)

_ALIKE_UNDER_ONE_NAME = 0.5
_ALIKE_UNDER_TWO_NAMES = 0.6
# Shorter bodies are alike by chance.
_TELLING_LINES = 3


class Body(NamedTuple):
    file: Hashable
    """Equal for the two sides of one file."""
    name: str
    sketch: bytes


def match_bodies(appeared: Mapping[A, Body], gone: Mapping[B, Body]) -> dict[A, B]:
    """The most alike first. A tie goes to the same name, then the same file, then the order given."""
    new, old = list(appeared.items()), list(gone.items())
    new_hashes = {place: hashes_of(body.sketch) for place, (_, body) in enumerate(new)}
    old_hashes = {place: hashes_of(body.sketch) for place, (_, body) in enumerate(old)}
    candidates = []
    for now, then, likeness in overlapping(new_hashes, old_hashes):
        same_name = own_name(new[now][1].name) == own_name(old[then][1].name)
        same_file = new[now][1].file == old[then][1].file
        telling = same_name or same_file or len(new_hashes[now]) >= _TELLING_LINES
        if telling and likeness >= (_ALIKE_UNDER_ONE_NAME if same_name else _ALIKE_UNDER_TWO_NAMES):
            candidates.append((-likeness, not same_name, not same_file, now, then))
    matched = {}
    for *_, now, then in sorted(candidates):
        if now in new_hashes and then in old_hashes:
            matched[new[now][0]] = old[then][0]
            del new_hashes[now], old_hashes[then]
    return matched
