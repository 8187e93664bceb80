"""Finds the maximal repeats in a sequence, by splitting the places of each value as they diverge.

All the places of a repeat move together, so a block with 5,000 copies costs 5,000 steps for each seed, and no pair is
ever formed.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, compress, count, pairwise

BARRIER = 0
"""No repeat reaches across this value. The sequence must start and end with it."""


def repeated_values(values: Iterable[int]) -> set[int]:
    return {value for value, times in Counter(values).items() if times > 1} - {BARRIER}


def maximal_repeats(values: Sequence[int], starting_with: set[int] | None = None) -> Iterator[tuple[list[int], int]]:
    """Yield the sorted places and the length of each repeat, or of each that starts with one of these values."""
    repeated = repeated_values(values) if starting_with is None else starting_with - {BARRIER}
    by_value = defaultdict(list)
    for place in compress(count(), map(repeated.__contains__, values)):
        by_value[values[place]].append(place)
    pending = [(places, 1, dict[int, int]()) for places in by_value.values() if len(places) > 1]
    while pending:
        places, length, runs = pending.pop()
        if runs and runs[places[0]] == runs[places[-1]]:
            continue  # The two ends of a run have only its period in common.
        if not runs and _agree(values, places, -1):
            continue  # The repeat that starts one place earlier covers this one.
        period = min((max(b - a, c - b) for a, b, c in zip(places, places[1:], places[2:], strict=False)), default=0)
        while not 0 < period <= length and _agree(values, places, length):
            length += 1
        yield places, length
        if 0 < period <= length:
            places = list(runs := _ends_of_runs(places, length))
        by_value = defaultdict(list)
        for place in places:
            by_value[values[place + length]].append(place)
        by_value.pop(BARRIER, None)
        pending += [(same, length + 1, runs) for same in by_value.values() if len(same) > 1]


def _agree(values: Sequence[int], places: list[int], offset: int) -> bool:
    first = values[places[0] + offset]
    if first == BARRIER or values[places[-1] + offset] != first:
        return False
    return len(places) == 2 or all(values[place + offset] == first for place in places)


def _ends_of_runs(places: list[int], length: int) -> dict[int, int]:
    """Map the first and the last place of each run of touching repeats to the run's number.

    The places between them are dropped, since a run of n repeats would otherwise take n² steps.
    """
    apart = [True, *(later - earlier > length for earlier, later in pairwise(places)), True]
    rows = zip(places, accumulate(apart), pairwise(apart), strict=False)
    return {place: run for place, run, sides in rows if any(sides)}
