"""Pairs the tokens of two pieces of code, in order, with a patience diff.

Each pass takes the gaps that are left, pairs their common ends, and splits them at the runs of tokens that occur
equally often on both sides. Later passes use shorter runs, and then compare shapes, which pairs a name with its
replacement. The number of passes is fixed, so the time is near linear.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from query_core.comparison.copies.lexer import Tokens
from query_core.support.grouping import grouped

_PASSES_ON_TEXT, _PASSES_ON_SHAPES = (16, 6, 4, 3), (8, 4, 2, 1, 1)


class Gap(NamedTuple):
    """The tokens that one side has in place of the other's. Either range may be empty."""

    old: range
    new: range


def align(old: Tokens, new: Tokens) -> dict[int, int]:
    """Map the index of each old token that has a counterpart to the index of that."""
    if old.shapes == new.shapes and (old.texts == new.texts or sorted(old.texts) != sorted(new.texts)):
        return {index: index for index in range(len(old.texts))}
    pairs: dict[int, int] = {}
    gaps = [Gap(range(len(old.texts)), range(len(new.texts)))]
    for a, b, sizes in ((old.texts, new.texts, _PASSES_ON_TEXT), (old.shapes, new.shapes, _PASSES_ON_SHAPES)):
        for size in sizes:
            gaps = [part for gap in gaps for part in _split(a, b, _trimmed(a, b, gap, pairs), size, pairs)]
            gaps = [part for gap in gaps if (part := _trimmed(a, b, gap, pairs)).old and part.new]
    return dict(sorted(pairs.items()))


def gaps_between(pairs: Sequence[tuple[int, int]], whole: Gap) -> Iterator[Gap]:
    """Yield what lies between the pairs, which must be in order."""
    i, j = whole.old.start, whole.new.start
    for next_i, next_j in (*pairs, (whole.old.stop, whole.new.stop)):
        if next_i > i or next_j > j:
            yield Gap(range(i, next_i), range(j, next_j))
        i, j = next_i + 1, next_j + 1


def runs(tokens: Sequence[str], size: int) -> Iterator[tuple[str, ...]]:
    """Yield every run of `size` tokens."""
    return zip(*(tokens[shift:] for shift in range(size)), strict=False)


def _trimmed(a: list[str], b: list[str], gap: Gap, pairs: dict[int, int]) -> Gap:
    i, j, end_i, end_j = gap.old.start, gap.new.start, gap.old.stop, gap.new.stop
    while i < end_i and j < end_j and a[i] == b[j]:
        pairs[i] = j
        i, j = i + 1, j + 1
    while i < end_i and j < end_j and a[end_i - 1] == b[end_j - 1]:
        end_i, end_j = end_i - 1, end_j - 1
        pairs[end_i] = end_j
    return Gap(range(i, end_i), range(j, end_j))


def _split(a: list[str], b: list[str], gap: Gap, size: int, pairs: dict[int, int]) -> Iterator[Gap]:
    old, new = (
        grouped(runs(tokens[side.start : side.stop], size), side[: max(0, len(side) - size + 1)])
        for tokens, side in zip((a, b), gap, strict=True)
    )
    alike = (zip(at, new[run], strict=True) for run, at in old.items() if len(new.get(run, ())) == len(at))
    anchors = _longest_rising(sorted(pair for found in alike for pair in found))
    pairs.update(anchors)
    return gaps_between(anchors, gap)


def _longest_rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Return the longest subsequence in which the second numbers rise too."""
    ends: list[int] = []
    lengths = []
    for _, j in pairs:
        lengths.append(length := bisect_left(ends, j))
        ends[length : length + 1] = [j]
    chosen: list[tuple[int, int]] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(ends) - len(chosen) - 1:
            chosen.append(pair)
    return chosen[::-1]
