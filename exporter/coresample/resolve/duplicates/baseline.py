"""Keeps the groups of a whole search, so that a later search need only start from the seeds of the edited files.

The repeats that start with a seed depend only on the stretches that hold this seed, and on their order. So the groups
of a seed stay as they are while no stretch that holds it comes or goes.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from coresample.resolve.duplicates.stretch import Stretch

# If a larger share of the seeds is in changed stretches, a whole search is about as fast, and makes a new baseline.
_LARGEST_CHANGE = 0.15


class Group(NamedTuple):
    places: tuple[tuple[int, int], ...]
    """The index of each copy's stretch, and its first token."""
    length: int
    seed: int
    """The first seed of the repeat that the group came from."""


class Baseline(Struct, array_like=True):
    identities: list[tuple[int, str, int]]
    repeated_seeds: list[bytes]
    """For each stretch, a packed array of those of its seeds that have another place."""
    groups: list[Group]

    @classmethod
    def of(cls, stretches: list[Stretch], repeated: set[int], groups: list[Group]) -> "Baseline":
        seeds = [array("q", repeated.intersection(_unpacked(each.tokens.seeds))).tobytes() for each in stretches]
        return cls(list(_identities(stretches)), seeds, groups)

    def reuse(self, stretches: list[Stretch]) -> tuple[list[Group], set[int]] | None:
        """Return the groups that still hold and the seeds to search from, or None if too much has changed."""
        now = {identity: index for index, identity in enumerate(_identities(stretches))}
        moved = {index: now.pop(identity) for index, identity in enumerate(self.identities) if identity in now}
        changed = [stretches[index].tokens.seeds for index in now.values()]
        changed += [seeds for index, seeds in enumerate(self.repeated_seeds) if index not in moved]
        is_large = sum(map(len, changed)) > _LARGEST_CHANGE * sum(len(each.tokens.seeds) for each in stretches)
        if is_large or any(earlier > later for earlier, later in pairwise(moved.values())):
            return None
        seeds = set(_unpacked(b"".join(changed)))
        kept = (group for group in self.groups if group.seed not in seeds)
        return [each._replace(places=tuple((moved[at], start) for at, start in each.places)) for each in kept], seeds


def _identities(stretches: list[Stretch]) -> Iterator[tuple[int, str, int]]:
    """Equal stretches are told apart by their number."""
    seen = Counter[tuple[int, str]]()
    for each in stretches:
        seen[each.checksum, each.tokens.family] += 1
        yield each.checksum, each.tokens.family, seen[each.checksum, each.tokens.family]


def _unpacked(seeds: bytes) -> Iterable[int]:
    return array("q", seeds)
