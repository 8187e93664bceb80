"""Limits the size of one section. Writers apply the same limits as readers, so all that is written can be read."""

from query_core.errors import QueryError

LARGEST_SECTION = 250_000_000
MOST_VALUES = 50_000_000


def check_size(unpacked_bytes: int) -> None:
    if unpacked_bytes > LARGEST_SECTION:
        raise _over(f"{LARGEST_SECTION // 1_000_000} MB, unpacked")


class ValueCount:
    """Limits the number of values in a section's packed columns, because each packed byte can become an object."""

    def __init__(self) -> None:
        self._count = 0

    def add(self, count: int) -> None:
        self._count += count
        if self._count > MOST_VALUES:
            raise _over(f"{MOST_VALUES:,} values")


def _over(limit: str) -> QueryError:
    return QueryError("invalid_input", f"A part of the data is over the limit of {limit}. Export fewer files.")
