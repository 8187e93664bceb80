"""Helps with tables whose rows are grouped in runs, one for each row of another table that stores the run's length.

For example, if three files have 2, 0 and 1 symbols, the starts are [0, 2, 2, 3] and the owners are [0, 0, 2].
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain, count, repeat
from typing import TypeVar

T = TypeVar("T")


def starts(lengths: list[int]) -> list[int]:
    """Return the first row of each run, followed by the end of the last run."""
    return [0, *accumulate(lengths)]


def owners(lengths: list[int]) -> list[int]:
    """Return, for each row, the number of its run."""
    return list(chain.from_iterable(map(repeat, count(), lengths)))


def starts_in(sorted_owners: list[int], runs: int) -> list[int]:
    """Return the same as `starts`, for a table that stores each row's owner instead of the lengths."""
    return [bisect_left(sorted_owners, owner) for owner in range(runs + 1)]


class FilledByRun(dict[int, T]):
    """Maps rows to values lazily. The first look-up of a row computes the values of its whole run."""

    def __init__(self, first_rows: Sequence[int], of_run: Callable[[int], Iterable[T]]) -> None:
        self._first_rows, self._of_run = first_rows, of_run

    def __missing__(self, row: int) -> T:
        run = bisect_right(self._first_rows, row) - 1
        self.update(enumerate(self._of_run(run), self._first_rows[run]))
        return self[row]
