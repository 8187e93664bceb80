"""Tables whose rows stand in runs, one run for each row of another table, which says only how long it is."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain, count, repeat
from typing import TypeVar

T = TypeVar("T")


def starts(lengths: list[int]) -> list[int]:
    """Where each run starts, and where the last one ends."""
    return [0, *accumulate(lengths)]


def owners(lengths: list[int]) -> list[int]:
    """For each row, the number of its run."""
    return list(chain.from_iterable(map(repeat, count(), lengths)))


def starts_in(sorted_owners: list[int], runs: int) -> list[int]:
    """`starts`, for a table that names each row's owner."""
    return [bisect_left(sorted_owners, owner) for owner in range(runs + 1)]


class FilledByRun(dict[int, T]):
    """A value for each row, worked out for a whole run when one of its rows is first asked for."""

    def __init__(self, first_rows: Sequence[int], of_run: Callable[[int], Iterable[T]]) -> None:
        self._first_rows, self._of_run = first_rows, of_run

    def __missing__(self, row: int) -> T:
        run = bisect_right(self._first_rows, row) - 1
        self.update(enumerate(self._of_run(run), self._first_rows[run]))
        return self[row]
