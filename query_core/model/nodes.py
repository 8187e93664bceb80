"""Defines a node, which is a row in the table of folders, files, symbols or externals."""

from typing import Final

from msgspec import Struct

DIRECTORY: Final = "directory"
FILE: Final = "file"
SYMBOL: Final = "symbol"
EXTERNAL: Final = "external"


class Node(Struct, frozen=True, order=True, gc=False, cache_hash=True):
    """A row in one table. Like other records made in bulk, it is a struct: a named tuple costs five times as much."""

    table: str
    row: int

    @property
    def kind(self) -> str:
        return "repo" if self == REPO else self.table


REPO: Final = Node(DIRECTORY, 0)
