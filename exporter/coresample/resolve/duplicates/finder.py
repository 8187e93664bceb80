"""Finds the groups of copies among the stretches of a snapshot."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise

from coresample.extract.languages.facts.tokens import WINDOW
from coresample.resolve.duplicates.baseline import Baseline, Group
from coresample.resolve.duplicates.blocks import Block, blocks_of
from coresample.resolve.duplicates.judging import may_hold_logic, true_copies
from coresample.resolve.duplicates.repeats import BARRIER, maximal_repeats, repeated_values
from coresample.resolve.duplicates.stretch import Stretch

Verdict = list[tuple[list[int], int, int]]
"""The groups in a repeat, each as the indexes of its places, its start relative to them, and its length."""


class Finder:
    """An edit leaves most repeats untouched, so it keeps its work for the next snapshot and the next run."""

    def __init__(self, earlier: Mapping[int, Verdict], baseline: Baseline | None = None) -> None:
        self._earlier = earlier
        self.verdicts: dict[int, Verdict] = {}
        self.baseline = baseline

    def find(self, stretches: list[Stretch]) -> list[Block]:
        """Return the groups, in the order of their places. Some may lie within others."""
        barrier = array("q", [BARRIER]).tobytes()
        seeds = array("q", barrier.join([b"", *(stretch.tokens.seeds for stretch in stretches), b""]))
        if reused := self.baseline and self.baseline.reuse(stretches):
            groups, changed = reused
            groups += self._groups(stretches, seeds, changed)
        else:
            repeated = repeated_values(seeds)
            groups = list(self._groups(stretches, seeds, repeated))
            self.baseline = Baseline.of(stretches, repeated, groups)
        return [
            Block(tuple((stretches[index], start) for index, start in places), length)
            for places, length in sorted({group[:2] for group in groups})
        ]

    def _groups(self, stretches: list[Stretch], seeds: Sequence[int], starting_with: set[int]) -> Iterator[Group]:
        firsts = list(accumulate((len(stretch.anchors) + 1 for stretch in stretches), initial=1))
        for indexes, count in maximal_repeats(seeds, starting_with):
            owners = [bisect_right(firsts, index) - 1 for index in indexes]
            places = tuple(
                (stretches[owner], stretches[owner].anchors[index - firsts[owner]])
                for owner, index in zip(owners, indexes, strict=True)
            )
            stretch, start = places[0]
            repeat = Block(places, stretch.anchors[indexes[0] + count - 1 - firsts[owners[0]]] + WINDOW - start)
            for copies, shift, length in self._verdict(repeat):
                yield Group(
                    tuple((owners[copy], places[copy][1] + shift) for copy in copies), length, seeds[indexes[0]]
                )

    def _verdict(self, repeat: Block) -> Verdict:
        shared = (own is other for (own, _), (other, _) in pairwise(repeat.places))
        key = hash((repeat.length, *((stretch.checksum, start) for stretch, start in repeat.places), *shared))
        if key not in self.verdicts:
            self.verdicts[key] = self._earlier[key] if key in self._earlier else list(_judged(repeat))
        return self.verdicts[key]


def _judged(repeat: Block) -> Iterator[tuple[list[int], int, int]]:
    indexes = {place: index for index, place in enumerate(repeat.places)}
    for block in dict.fromkeys(blocks_of(repeat)) if may_hold_logic(repeat.shape) else ():
        for group in true_copies(block):
            yield [indexes[stretch, start - group.shift] for stretch, start in group.places], group.shift, group.length
