"""How much one section may hold. What a reader would refuse is not written either."""

from query_core.errors import QueryError

LARGEST_SECTION = 250_000_000
MOST_VALUES = 50_000_000


def check_size(unpacked_bytes: int) -> None:
    if unpacked_bytes > LARGEST_SECTION:
        raise _over(f"{LARGEST_SECTION // 1_000_000} MB, unpacked")


class ValueCount:
    """Of one section's packed columns, where a value of one byte becomes an object in memory."""

    def __init__(self) -> None:
        self._count = 0

    def add(self, count: int) -> None:
        self._count += count
        if self._count > MOST_VALUES:
            raise _over(f"{MOST_VALUES:,} values")


def _over(limit: str) -> QueryError:
    return QueryError("invalid_input", f"A part of the data is over the limit of {limit}. Export fewer files.")
