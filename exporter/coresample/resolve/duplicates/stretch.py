"""Gives access to the packed arrays of a stretch of tokens."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from zlib import adler32, crc32

from coresample.extract.languages.facts.tokens import Tokens


class Stretch:
    def __init__(self, file: int, tokens: Tokens) -> None:
        self.file, self.tokens = file, tokens
        self.line_starts = memoryview(tokens.line_starts).cast("I")
        self.line_numbers = memoryview(tokens.line_numbers).cast("I")
        self.anchors = memoryview(tokens.anchors).cast("I")

    @cached_property
    def shape(self) -> bytes:
        """The kind of each token."""
        return self.tokens.words[::4]

    @cached_property
    def checksum(self) -> int:
        """A hash of all that the search reads, which the lines' numbers are not."""
        tokens = self.tokens
        return hash((crc32(tokens.words), adler32(tokens.words), crc32(tokens.line_starts), *tokens.function_edges))

    def words(self, start: int, length: int) -> bytes:
        return self.tokens.words[4 * start : 4 * (start + length)]

    def starts_a_line(self, position: int) -> bool:
        index = bisect_left(self.line_starts, position)
        return position == len(self.shape) if index == len(self.line_starts) else self.line_starts[index] == position

    def lines(self, start: int, length: int) -> list[int]:
        """Return the numbers of the lines that hold some of these tokens."""
        starts = self.line_starts
        return self.line_numbers[bisect_right(starts, start) - 1 : bisect_left(starts, start + length)].tolist()

    def line_count(self, start: int, length: int) -> int:
        return bisect_left(self.line_starts, start + length) - bisect_right(self.line_starts, start) + 1

    def edges(self, start: int, end: int) -> list[int]:
        """Return where functions start and end, from `start` up to and including `end`."""
        edges = self.tokens.function_edges
        return edges[bisect_left(edges, start) : bisect_right(edges, end)]

    def is_edge(self, position: int) -> bool:
        return bool(self.edges(position, position))

    def is_in_function(self, position: int) -> bool:
        return bisect_right(self.tokens.function_edges, position) % 2 == 1


Place = tuple[Stretch, int]
"""A token of a stretch."""
