"""Tables whose rows stand in runs, one run for each row of another table, which says only how long it is."""

from bisect import bisect_left
from itertools import accumulate, chain, count, repeat


def starts(lengths: list[int]) -> list[int]:
    """Where each run starts, and where the last one ends."""
    return [0, *accumulate(lengths)]


def owners(lengths: list[int]) -> list[int]:
    """For each row, the number of its run."""
    return list(chain.from_iterable(map(repeat, count(), lengths)))


def starts_in(sorted_owners: list[int], runs: int) -> list[int]:
    """`starts`, for a table that names each row's owner."""
    return [bisect_left(sorted_owners, owner) for owner in range(runs + 1)]
