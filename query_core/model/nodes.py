"""A node is a row in one of four tables."""

from typing import Final

from msgspec import Struct

DIRECTORY: Final = "directory"
FILE: Final = "file"
SYMBOL: Final = "symbol"
EXTERNAL: Final = "external"


class Node(Struct, frozen=True, order=True, gc=False, cache_hash=True):
    """A struct, as are the other records that are made in thousands: a named tuple costs five times as much."""

    table: str
    row: int

    @property
    def kind(self) -> str:
        return "repo" if self == REPO else self.table


REPO: Final = Node(DIRECTORY, 0)
